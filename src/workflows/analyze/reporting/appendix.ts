// How each result was made: its data, its method and its code. It follows what a manager reads.
import { isAbsolute, relative } from "node:path";
import type { Analysis, TableInfo } from "../../../analysis/engine.ts";
import { assumedConstant } from "../../../analysis/messages.ts";
import { inLanguage } from "../../../core/language.ts";
import type { SourceRef } from "../../../core/passage.ts";
import { isOpenChoice, notesOn } from "../../../tables/messages.ts";
import { escapeMarkdown } from "../../../text/markdown.ts";
import type { TextPart } from "../../grounding/assemble.ts";
import type { TableJob } from "../../kit/table-session.ts";
import { filesUnused } from "../messages.ts";
import { wholeCode } from "../script.ts";
import type { AnalyzeState } from "../state.ts";
import type { Exhibit } from "./exhibits.ts";
import { codeBlock, dataLine, methodLines, profileText } from "./method.ts";

const MOST_PROFILES = 3;

function shellWord(text: string): string {
  if (/^[\w./:-]+$/.test(text)) return text;
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", `'\\''`)}'` : `"${text}"`;
}

/** A source as the command names it. A report travels, so it shows no path outside the working folder. */
function nearby(location: string): string | undefined {
  if (/^https?:/i.test(location)) return location;
  const path = relative("", location);
  return path.startsWith("..") || isAbsolute(path) ? undefined : path;
}

/** The tables that the results read, with those that a stack of files stands for. */
export function tablesRead(exhibits: readonly Exhibit[], tables: readonly TableInfo[]): string[] {
  const read = exhibits.flatMap(({ lineage }) => lineage.tables.map(({ name }) => name));
  return [...read, ...tables.flatMap(({ name, stacked }) => (stacked && read.includes(name) ? stacked.tables : []))];
}

export class Appendix {
  /** The run's evidence, and after it a record of each source that was read. */
  readonly hashes: string[];
  readonly #state: AnalyzeState;
  readonly #job: TableJob;
  readonly #exhibits: readonly Exhibit[];
  readonly #lang: string;

  constructor(state: AnalyzeState, job: TableJob, exhibits: readonly Exhibit[]) {
    this.hashes = [...state.evidence];
    this.#state = state;
    this.#job = job;
    this.#exhibits = exhibits;
    this.#lang = job.run.request.lang;
  }

  /** Each result's method and code, and the files that none of them used. */
  async methods(): Promise<TextPart[]> {
    const { run, session } = this.#job;
    const { tables } = await session.list(run);
    const parts = this.#heading("##", { en: "Appendix: method", ja: "付録: 計算方法" });
    for (const exhibit of this.#exhibits) {
      // The tables of one Python cell share a method.
      const ofCell = this.#exhibits.filter(({ result }) => result.step === exhibit.result.step);
      if (ofCell[0] === exhibit) parts.push(...(await this.#method(exhibit, ofCell, tables)));
    }
    const read = tablesRead(this.#exhibits, tables);
    const isUsed = (uri: string): boolean =>
      tables.some(({ name, source, stacked }) => !stacked && source.uri === uri && read.includes(name));
    const stored = this.#state.inputs.flatMap((input) => ("stored" in input ? input.stored : []));
    const given = tables.filter(({ name, stacked }) => !stacked && !stored.includes(`tables/${name}.json`));
    const idle = given.filter(({ source }) => !isUsed(source.uri));
    // A file and its corrected version may have the same name.
    const isReplaced = ({ source, carried }: TableInfo): boolean =>
      Boolean(carried) && given.some((other) => other.source.title === source.title && !idle.includes(other));
    const names = [...new Set(idle.filter((table) => !isReplaced(table)).map(({ source }) => source.title))];
    if (names.length === 0) return parts;
    const unused = filesUnused.notice(this.#lang, { names });
    // Code cannot tell whether the file that came with a follow-up was meant to replace the one that it used.
    const usesOnlyCarried = given.every((table) => table.carried || idle.includes(table));
    const ignoresNewFile =
      this.#job.earlier && this.#state.byCode && usesOnlyCarried && idle.some(({ carried }) => !carried);
    run[ignoresNewFile ? "gap" : "warn"](unused);
    return [...parts, { computed: escapeMarkdown(unused.message) }];
  }

  /** The columns of the tables that were used, or with no result of those that there are. */
  async profile(): Promise<TextPart[]> {
    const { run, session } = this.#job;
    const used = this.#exhibits.flatMap(({ lineage }) => lineage.tables.map(({ name }) => name));
    const tables = (await session.describe(run)).tables.filter(({ name }) => used.length === 0 || used.includes(name));
    const code = this.#exhibits.map(({ result }) => result.analysis.code).join("\n");
    const parts = tables
      .slice(0, MOST_PROFILES)
      .flatMap((table): TextPart[] => [{ computed: profileText(table, code, this.#lang) }, "\n\n"]);
    return parts.length > 0 ? [...this.#heading("##", { en: "The data", ja: "データの概要" }), ...parts] : [];
  }

  /** A command that runs as it is, for the user to adapt. */
  command({ title, code }: Analysis): TextPart[] {
    const { run } = this.#job;
    const { data = [], read } = run.request.options;
    const paths = data.flatMap((location) => nearby(location) ?? []);
    const isAll = !read && paths.length === data.length && paths.length === this.#state.inputs.length;
    const from = isAll ? paths.flatMap((path) => ["--data", path]) : ["--after", run.id];
    const words = ["uratori", "analyze", title, ...from, "--sql", code.replace(/\n\s*/g, " ")];
    const heading = this.#heading("##", { en: "Run your own query", ja: "クエリを指定して実行する" });
    return [...heading, { computed: codeBlock(words.map(shellWord).join(" "), "sh") }];
  }

  #heading(marks: string, words: { en: string; ja: string }): TextPart[] {
    return [`\n\n${marks} ${inLanguage(this.#lang, words)}\n\n`];
  }

  async #method(
    { result, lineage }: Exhibit,
    ofCell: readonly Exhibit[],
    tables: readonly TableInfo[],
  ): Promise<TextPart[]> {
    const { run } = this.#job;
    const { analysis, title } = result;
    const code = wholeCode(analysis);
    const used = [code, ...ofCell.flatMap(({ table }) => table.columns.map(({ name }) => name))].join("\n");
    const parts: TextPart[] = [{ computed: `### ${escapeMarkdown(title)}` }, "\n\n"];
    const notes: string[] = [];
    for (const read of lineage.tables) {
      const info = tables.find(({ name }) => name === read.name);
      const line = dataLine(read, info, this.#lang);
      const origins = info?.stacked ? tables.filter(({ name }) => info.stacked?.tables.includes(name)) : [info ?? read];
      const cites = [];
      for (const origin of origins) cites.push(await this.#record(line, origin));
      parts.push({ computed: `- ${line}`, cites }, "\n");
      for (const notice of notesOn(info?.notes ?? [], used)) {
        run[isOpenChoice(notice) ? "gap" : "warn"](notice);
        notes.push(notice.message);
      }
    }
    for (const { value } of lineage.assumptions) run.warn(assumedConstant.notice(this.#lang, { value }));
    const filters = [...lineage.filters, ...(analysis.filters ?? [])];
    const method = methodLines({ ...lineage, filters }, [...notes, ...(analysis.notes ?? [])], this.#lang);
    return [...parts, { computed: method }, "\n\n", { computed: codeBlock(code, analysis.engine) }, "\n\n"];
  }

  /** Enters a source in the ledger, so that it can be cited, and gives its label. */
  async #record(text: string, { source, locator }: { source: SourceRef; locator?: string }): Promise<string> {
    const { ledger } = this.#job.run;
    const [hash = ""] = await ledger.add([{ kind: "table", source, text, locator }]);
    if (!this.hashes.includes(hash)) this.hashes.push(hash);
    return ledger.label(this.hashes)[this.hashes.indexOf(hash)]?.label ?? "";
  }
}
