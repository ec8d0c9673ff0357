// Reading against the bare work under it, in CPU time: npx tsx bench/readers.ts [rows]
import { appendFileSync, createReadStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import iconv from "iconv-lite";
import Papa from "papaparse";
import { readDocument } from "../src/readers/document.ts";
import { openDelimited } from "../src/readers/stream.ts";
import { parseMarkdown } from "../src/text/markdown.ts";

const ROWS = Number(process.argv[2] ?? 1_000_000);
const ROWS_PER_WRITE = 10_000;
const MB = 1024 * 1024;

async function cpuSeconds(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

function writeShiftJis(path: string): void {
  const row = (at: number): string =>
    `R6.${(at % 12) + 1}.${(at % 28) + 1},第${at % 500}支店,"${(at * 37).toLocaleString("en")}",${at % 97 ? (at % 1000) / 100 : "-"}\r\n`;
  appendFileSync(path, iconv.encode("日付,支店,売上,利率\r\n", "shift_jis"));
  for (let first = 0; first < ROWS; first += ROWS_PER_WRITE) {
    const rows = Array.from({ length: ROWS_PER_WRITE }, (_, at) => row(first + at));
    appendFileSync(path, iconv.encode(rows.join(""), "shift_jis"));
  }
}

async function benchStream(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "uratori-bench-"));
  const path = join(folder, "sales.csv");
  writeShiftJis(path);
  let rows = 0;
  const ours = await cpuSeconds(async () => {
    for await (const table of (await openDelimited(path)).scan()) {
      for await (const batch of table.batches) rows += batch.length;
    }
  });
  const peak = process.resourceUsage().maxRSS / 1024;
  const text = createReadStream(path).pipe(iconv.decodeStream("shift_jis"));
  const bare = await cpuSeconds(() => new Promise((complete) => Papa.parse(text, { chunk: () => {}, complete })));
  console.log(
    `Shift_JIS CSV, ${rows} rows, ${(statSync(path).size / MB).toFixed(0)} MB: ${ours.toFixed(1)} s to scan and type`,
  );
  console.log(`  ${(ours / bare).toFixed(1)} times one untyped pass; peak memory ${peak.toFixed(0)} MB`);
  rmSync(folder, { recursive: true });
}

async function benchMarkdown(): Promise<void> {
  const english = "The harbour handled more cargo last year than in any year\nsince it opened. Trade rose by 3.5%. ";
  const japanese = "港の取扱量は昨年、開港以来で最も多くなった。貿易額は3.5%増えた。";
  const text = `## Cargo\n\n${english.repeat(5)}\n\n${japanese.repeat(8)}\n\n- one\n- two\n\n`.repeat(150);
  const file = { bytes: Buffer.from(text), name: "cargo.md", uri: "text:cargo" };
  const copies = Math.ceil((50 * MB) / file.bytes.length);
  const ours = await cpuSeconds(async () => {
    for (let copy = 0; copy < copies; copy++) await readDocument(file);
  });
  const tree = (await cpuSeconds(() => Array.from({ length: 10 }, () => parseMarkdown(text)))) * (copies / 10);
  console.log(
    `Markdown, 50 MB: ${ours.toFixed(2)} s, ${(tree / ours).toFixed(0)} times as fast as building its syntax tree`,
  );
}

await benchStream();
await benchMarkdown();
