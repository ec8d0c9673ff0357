import { isAbsolute, relative } from "node:path";
import type { Lineage, ResultTable } from "../../../analysis/engine.ts";
import { tableOf } from "../../../analysis/results/cells.ts";
import { highlights } from "../../../analysis/results/highlights.ts";
import { inLanguage } from "../../../core/language.ts";
import type { LabelledEvidence, SourceRef } from "../../../core/passage.ts";
import { isOpenChoice, notesOn } from "../../../tables/messages.ts";
import { escapeMarkdown } from "../../../text/markdown.ts";
import { splitStatements } from "../../../verify/statements/statements.ts";
import type { Part } from "../../grounding/assemble.ts";
import { groundsOf } from "../../grounding/ground.ts";
import { toParts } from "../../grounding/parts.ts";
import { checkByRules } from "../../grounding/rules.ts";
import type { TableJob } from "../../kit/table-session.ts";
import { wholeCode } from "../script.ts";
import type { AnalyzeState, Computed } from "../state.ts";
import { dataLines, fence, methodLines, profileText } from "./method.ts";

interface Shown {
  result: Computed;
  table: ResultTable;
  lineage: Lineage;
}

/** A longer result is left to its chart and its CSV file. */
const MOST_ROWS = 25;
const MOST_COLUMNS = 8;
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

/** The parts of the report that code writes. They go through the same rules as a model's, and become claims too. */
export class Body {
  /** The run's evidence, and after it what these parts rest on. */
  readonly hashes: string[];
  readonly shown: Shown[];
  readonly #state: AnalyzeState;
  readonly #job: TableJob;
  readonly #lang: string;

  private constructor(state: AnalyzeState, job: TableJob, shown: Shown[]) {
    this.hashes = [...state.evidence];
    this.shown = shown;
    this.#state = state;
    this.#job = job;
    this.#lang = job.run.request.lang;
  }

  static async of(state: AnalyzeState, job: TableJob): Promise<Body> {
    const shown = state.results.map(async (result) => {
      const { tables, lineage } = await job.session.recall(job.run, result);
      const table = tables[result.index];
      return table ? [{ result, table, lineage }] : [];
    });
    return new Body(state, job, (await Promise.all(shown)).flat());
  }

  evidence(): LabelledEvidence[] {
    return this.#job.run.ledger.label(this.hashes);
  }

  /** Stands in for a model's findings. */
  summary(): Part[] {
    return this.shown.flatMap(({ result, table }) =>
      this.#checked(`${highlights(table, this.#lang).join("\n\n")}\n\n`, result.evidence),
    );
  }

  /** Each result's charts, table and method. `method` is the last as text, for the writer. */
  async results(): Promise<{ parts: Part[]; method: string }> {
    const { run, session } = this.#job;
    const { tables } = await session.list(run);
    const parts: Part[] = [];
    const methods: string[] = [];
    for (const shown of this.shown) {
      const { result, lineage } = shown;
      // The tables of one Python cell share a title and a method.
      const ofCell = this.shown.filter((other) => other.result.step === result.step);
      if (ofCell[0] !== shown) continue;
      parts.push(`\n\n## ${escapeMarkdown(result.title)}`, ...ofCell.flatMap((each) => this.#display(each)));
      const columns = ofCell.flatMap(({ table }) => table.columns.map(({ name }) => name));

      parts.push(`\n\n### ${inLanguage(this.#lang, { en: "Method", ja: "計算方法" })}\n\n`);
      for (const read of lineage.tables) {
        const whole = tables.find(({ name }) => name === read.name);
        const used = [wholeCode(result.analysis), ...columns].join("\n");
        const info = whole && { ...whole, notes: notesOn(whole.notes, used) };
        for (const notice of info?.notes ?? []) run[isOpenChoice(notice) ? "gap" : "warn"](notice);
        parts.push(
          ...(await this.#recorded(dataLines(read, info, this.#lang), read.source, { locator: info?.locator })),
        );
      }
      for (const { message } of lineage.assumptions) run.warn({ code: "assumption", message });
      const files = ofCell
        .flatMap((each) => each.result.files.map(({ name }) => name))
        .filter((name) => !name.startsWith("charts/"));
      const { notes = [], filters = [] } = result.analysis;
      const method = methodLines(
        { ...lineage, filters: [...lineage.filters, ...filters] },
        { notes, files },
        this.#lang,
      );
      // Kept apart from the result, so that a literal in a filter can never confirm a figure in the prose.
      const [own] = run.ledger.label([result.evidence]);
      if (own) parts.push(...(await this.#recorded(method, own.source, { derivation: own.derivation })));
      methods.push(`${result.title}\n${method}`);
    }
    return { parts, method: methods.join("\n") };
  }

  /** The columns of the tables that were used, or with no result of those that there are. */
  async profile(): Promise<Part[]> {
    const { run, session } = this.#job;
    const used = this.shown.flatMap(({ lineage }) => lineage.tables.map(({ name }) => name));
    const tables = (await session.describe(run)).tables.filter(({ name }) => used.length === 0 || used.includes(name));
    const code = this.shown.map(({ result }) => result.analysis.code).join("\n");
    const parts: Part[] = [];
    for (const table of tables.slice(0, MOST_PROFILES)) {
      parts.push(
        "\n\n",
        ...(await this.#recorded(profileText(table, code, this.#lang), table.source, { locator: table.locator })),
      );
    }
    return parts.length > 0
      ? [`\n\n## ${inLanguage(this.#lang, { en: "The data", ja: "データの概要" })}`, ...parts]
      : [];
  }

  /** Where the request was not fully matched: a command that runs as it is, to be adapted. */
  async command(): Promise<Part[]> {
    const { run } = this.#job;
    const { inputs, missing } = this.#state;
    const [first] = this.shown;
    if (!first || missing.length === 0) return [];
    const { data = [], read } = run.request.options;
    const paths = data.flatMap((location) => nearby(location) ?? []);
    const isAll = !read && paths.length === data.length && paths.length === inputs.length;
    const from = isAll ? paths.flatMap((path) => ["--data", path]) : ["--after", run.id];
    const words = [
      "uratori",
      "analyze",
      first.result.title,
      ...from,
      "--sql",
      first.result.analysis.code.replace(/\n\s*/g, " "),
    ];
    const command = words.map(shellWord).join(" ");
    const heading = inLanguage(this.#lang, { en: "Run your own query", ja: "クエリを指定して実行する" });
    const [own] = run.ledger.label([first.result.evidence]);
    const block = `${fence(command, 3)}sh\n${command}\n${fence(command, 3)}`;
    return own
      ? [`\n\n## ${heading}\n\n`, ...(await this.#recorded(block, own.source, { derivation: own.derivation }))]
      : [];
  }

  #display({ result, table }: Shown): Part[] {
    const images = result.charts.map(({ name, title }) => `\n\n![${escapeMarkdown(title)}](${name}.png)`);
    const isShort = table.rows.length <= MOST_ROWS && table.columns.length <= MOST_COLUMNS;
    return isShort ? [...images, "\n\n", ...this.#checked(tableOf(table, table.rows), result.evidence)] : images;
  }

  /** Enters what code found in the ledger, and states it. */
  async #recorded(text: string, source: SourceRef, more: { locator?: string; derivation?: string }): Promise<Part[]> {
    const [hash = ""] = await this.#job.run.ledger.add([{ kind: "table", source, text, ...more }]);
    if (!this.hashes.includes(hash)) this.hashes.push(hash);
    return this.#checked(text, hash);
  }

  #checked(markdown: string, hash: string): Part[] {
    const evidence = this.evidence().filter((item) => item.hash === hash);
    const grounds = groundsOf(this.#job.run, { evidence });
    const cites = evidence.map(({ label }) => label);
    const claims = splitStatements(markdown).map((statement) => checkByRules({ ...statement, cites }, grounds));
    return toParts(markdown, claims, false);
  }
}
