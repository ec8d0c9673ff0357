// Indexing against bare FTS5: npm run build && npx tsx bench/index.ts [megabytes]
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { fileURLToPath } from "node:url";
import Database from "libsql";
import { documentFromText } from "../src/readers/document.ts";
import { Collection } from "../src/search/local/collection.ts";
import { queryTerms, termLine } from "../src/text/terms.ts";

const FILE_BYTES = 200_000;
const PARTICLES = ["の", "は", "を", "に", "が", "と", "で", "である", "した", "、"];
const STOP_WORDS = ["the", "of", "and", "in", "to", "a", "was", "for"];

let seed = 1;
function below(limit: number): number {
  seed = (seed * 48271) % 2147483647;
  return Math.floor((seed / 2147483647) * limit);
}

/** Favours the start of the list, as languages favour some words. */
function common(items: readonly string[]): string {
  return items[Math.floor(items.length ** (below(1e6) / 1e6)) - 1] as string;
}

function repeat(count: number, make: () => string): string[] {
  return Array.from({ length: count }, make);
}

function writeCorpus(folder: string, megabytes: number): string {
  const letters = (first: number, range: number, count: number): string =>
    repeat(count, () => String.fromCharCode(first + below(range))).join("");
  const english = repeat(60_000, () => letters(0x61, 26, 3 + below(7)));
  const japanese = repeat(40_000, () => (below(5) ? letters(0x4e00, 2000, 2) : letters(0x30a2, 80, 3 + below(4))));
  const sentences = [
    (): string => `${repeat(8 + below(16), () => common(below(3) ? english : STOP_WORDS)).join(" ")} ${below(3000)}. `,
    (): string => `${repeat(5 + below(8), () => common(japanese) + common(PARTICLES)).join("")}${below(3000)}。`,
  ];
  mkdirSync(folder);
  for (let file = 0; file * FILE_BYTES < megabytes * 1e6; file++) {
    const paragraphs = [`# ${common(file % 2 ? japanese : english)}`];
    for (let bytes = 0; bytes < FILE_BYTES; bytes += Buffer.byteLength(paragraphs.at(-1) as string) + 2) {
      paragraphs.push(repeat(3 + below(5), sentences[file % 2] as () => string).join(""));
    }
    writeFileSync(join(folder, `${file}.md`), paragraphs.join("\n\n"));
  }
  return [...repeat(5, () => common(english)), ...repeat(3, () => common(japanese))].join(" ");
}

interface Time {
  ms: number;
  cpuMs: number;
}

async function timed(work: () => unknown): Promise<Time> {
  const [began, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  return { ms: performance.now() - began, cpuMs: (user + system) / 1000 };
}

/** The same terms into a contentless table with FTS5's default settings, in one transaction. No text is stored. */
async function measureBareInsert(root: string): Promise<Time> {
  const rows = readdirSync(join(root, "docs")).flatMap((name) => {
    const text = readFileSync(join(root, "docs", name), "utf8");
    return documentFromText({ title: name, text, uri: name }).passages.map((passage) => termLine(passage.text));
  });
  const db = new Database(join(root, "bare.db"));
  db.exec("CREATE VIRTUAL TABLE terms USING fts5(body, content='', tokenize='ascii')");
  const insert = db.prepare("INSERT INTO terms (body) VALUES (?)");
  return timed(
    db.transaction(() => {
      for (const row of rows) insert.run(row);
    }),
  );
}

async function measureIndex(root: string, query: string): Promise<Record<string, number>> {
  const { signal } = new AbortController();
  const open = (): Collection => new Collection([join(root, "docs")], join(root, "home"));
  const [first, second, delays] = [open(), open(), monitorEventLoopDelay()];
  delays.enable();
  const built = await timed(() => first.refresh(signal).then(() => first.close()));
  delays.disable();
  const reopened = await timed(() => second.refresh(signal));
  const searched = await timed(() => second.use(signal, (index) => index.candidates(queryTerms(query), 60)));
  await second.close();
  const peakMb = process.resourceUsage().maxRSS / 1024;
  return { ...built, reopenMs: reopened.ms, searchMs: searched.ms, stallMs: delays.max / 1e6, peakMb };
}

/** Each side has a process of its own, so that the peak of memory is that side's alone. */
function inChild(...args: string[]): Record<"ms" | "cpuMs" | "reopenMs" | "searchMs" | "stallMs" | "peakMb", number> {
  const script = [...process.execArgv, fileURLToPath(import.meta.url), ...args];
  return JSON.parse(execFileSync(process.execPath, script, { encoding: "utf8" }));
}

const [task = "100", folder = "", query = ""] = process.argv.slice(2);
if (task === "bare") {
  console.log(JSON.stringify(await measureBareInsert(folder)));
} else if (task === "index") {
  console.log(JSON.stringify(await measureIndex(folder, query)));
} else {
  const root = mkdtempSync(join(tmpdir(), "uratori-bench-"));
  try {
    const ours = inChild("index", root, writeCorpus(join(root, "docs"), Number(task)));
    const bare = inChild("bare", root);
    const shown = ({ ms, cpuMs }: Time): string => `${ms.toFixed(0)} ms (${cpuMs.toFixed(0)} ms of CPU)`;
    console.log(`${task} MB of generated text, half Japanese and half English`);
    console.log(`bare FTS5 insert  ${shown(bare)}`);
    console.log(`indexing          ${shown(ours)}: ${(ours.ms / bare.ms).toFixed(2)}× (target 1.2×)`);
    console.log(`peak memory       ${ours.peakMb.toFixed(0)} MB (target 400 MB)`);
    console.log(`reopening         ${((100 * ours.reopenMs) / ours.ms).toFixed(2)}% of indexing (target 5%)`);
    console.log(`longest stall     ${ours.stallMs.toFixed(0)} ms`);
    console.log(`one search        ${ours.searchMs.toFixed(0)} ms`);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
