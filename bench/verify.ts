// How the CPU time of `check` grows with claims, sources and a table's rows: npx tsx bench/verify.ts [claims]
// It needs a build, for the indexing thread. 1,000 claims go with 10 MB of sources, or 20,000 rows.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Uratori } from "../src/index.ts";

const CLAIMS = Number(process.argv[2] ?? 1000);
const ROWS_PER_CLAIM = 20;
const PARAGRAPHS_PER_FILE = 25;
const SYLLABLES = "ka ri mo ten sa lu vi do ne por ha zu".split(" ");

function nameOf(id: number): string {
  const name = [...(id + 12 ** 4).toString(12)].map((digit) => SYLLABLES[Number.parseInt(digit, 12)]).join("");
  return name.replace(/^./, (letter) => letter.toUpperCase());
}

const staffOf = (id: number): number => 1001 + ((id * 7919) % 8000) * 10;

function paragraph(id: number): string {
  const [name, staff, year] = [nameOf(id), staffOf(id).toLocaleString("en"), 1950 + (id % 70)];
  return id % 2 === 0
    ? `${name} Mill was founded in ${year} beside the river. ${name} Mill employed ${staff} people in 2023. Its revenue rose ${id % 19}.5% to $${100 + (id % 800)} million, while costs fell 3%. The board expects steady demand, and plans to renew the older of its two workshops before the winter floods return to the valley.`
    : `${name}社は${year}年に川沿いで創業した。${name}社の2023年の従業員は${staff}人だった。売上高は前年比${id % 19}.5%増の${100 + (id % 800)}億円で、費用は3%減った。取締役会は需要が安定すると見ており、冬の増水に備えて古い方の作業場を改修する計画である。`;
}

function claim(id: number, isTrue: boolean): string {
  const staff = (staffOf(id) + (isTrue ? 0 : 2)).toLocaleString("en");
  return id % 2 === 0
    ? `In 2023, ${nameOf(id)} Mill employed ${staff} people.`
    : `${nameOf(id)}社の2023年の従業員は${staff}人でした。`;
}

interface Case {
  files: Record<string, string>;
  /** Every fourth is false. */
  claims: string[];
}

function prose(claims: number, files: number): Case {
  const text = (file: number): string =>
    Array.from({ length: PARAGRAPHS_PER_FILE }, (_, at) => paragraph(file * PARAGRAPHS_PER_FILE + at)).join("\n\n");
  const step = Math.floor((files * PARAGRAPHS_PER_FILE) / claims);
  return {
    files: Object.fromEntries(Array.from({ length: files }, (_, file) => [`${file}.md`, text(file)])),
    claims: Array.from({ length: claims }, (_, at) => claim(at * step, at % 4 !== 0)),
  };
}

function table(claims: number, rows: number): Case {
  const lines = Array.from({ length: rows }, (_, id) => `${nameOf(id)},${staffOf(id)},${100 + (id % 800)},${id % 97}`);
  const step = Math.floor(rows / claims);
  return {
    files: { "mills.csv": ["Mill,Staff,Revenue,Workshops", ...lines].join("\n") },
    claims: Array.from({ length: claims }, (_, at) => {
      return `${nameOf(at * step)} had ${(staffOf(at * step) + (at % 4 === 0 ? 2 : 0)).toLocaleString("en")} staff.`;
    }),
  };
}

async function measure({ files, claims }: Case): Promise<{ seconds: number; right: string }> {
  const folder = mkdtempSync(join(tmpdir(), "uratori-bench-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const agent = new Uratori({ home: ":memory:", model: "none", encoders: "off", docs: [folder] });
  const start = process.cpuUsage();
  const result = await agent.check(claims.join("\n\n")).result;
  const { user, system } = process.cpuUsage(start);
  await agent.close();
  rmSync(folder, { recursive: true });
  const right = result.claims.filter(({ status }, at) => (status === "unsupported") === (at % 4 === 0));
  return { seconds: Math.round((user + system) / 1e4) / 100, right: `${right.length} of ${claims.length}` };
}

const [FEW, ROWS] = [CLAIMS / 10, CLAIMS * ROWS_PER_CLAIM];
const GROWTH: Record<string, [Case, Case]> = {
  claims: [prose(FEW, FEW), prose(CLAIMS, FEW)],
  sources: [prose(FEW, FEW), prose(FEW, CLAIMS)],
  "claims and sources": [prose(FEW, FEW), prose(CLAIMS, CLAIMS)],
  "a table's rows": [table(FEW, ROWS / 10), table(FEW, ROWS)],
  "claims and rows": [table(FEW, ROWS / 10), table(CLAIMS, ROWS)],
};

await measure(prose(20, 20));
await measure(table(20, 200));
const rows = [];
for (const [tenTimes, [small, large]] of Object.entries(GROWTH)) {
  const [before, after] = [await measure(small), await measure(large)];
  const ratio = Math.round((10 * after.seconds) / before.seconds) / 10;
  rows.push({ tenTimes, before: before.seconds, after: after.seconds, ratio, right: after.right });
}
console.log("CPU seconds, indexing included");
console.table(rows);
