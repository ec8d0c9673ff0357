// Each format of documents and workbooks at one size and at ten times that, a process each: npx tsx bench/documents.ts [paragraphs]
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readDocument } from "../src/readers/document.ts";
import { doc } from "../test/support/office.ts";
import { ods, type Sheet, xls, xlsx } from "../test/support/workbook.ts";
import { type Cell, FORMATS, write } from "../test/support/writers.ts";
import { scratch } from "./support/timing.ts";

interface Cost {
  seconds: number;
  megabytes: number;
}

const [, script = "", first = "1000", path] = process.argv;

const WORKBOOKS: Record<string, (sheets: Sheet[]) => Uint8Array> = { xlsx, xls, ods };

/** So many rows, each with a correction, a date and an amount in thousands. */
function sheetOf(size: number): Sheet {
  const rows = Array.from({ length: size }, (_, at): Sheet["rows"][number] => [
    `Hut ${at}`,
    {
      runs: [
        ["12", "struck"],
        [`${at % 90}`, "plain"],
      ],
    },
    { value: 45_000 + (at % 365), format: "yyyy-mm-dd" },
    { value: at * 1370, format: "#,##0," },
  ]);
  return { rows: [["Hut", "Beds", "Opened", "Takings"], ...rows] };
}

/** So many paragraphs, each with a correction, and a table of as many rows. */
function documentOf(format: string, size: number): [name: string, content: string | Uint8Array] {
  const places = [...Array(size).keys()];
  const paragraphs = places.map((at): Parameters<typeof write>[1][number] => [
    `Hut ${at} had `,
    ["struck", "12"],
    ` ${at % 90} beds in the last season, and stayed open until October.`,
  ]);
  const table: Cell[][] = [["Hut", "Beds", "Stoves"], ...places.map((at) => [`Hut ${at}`, `${at % 90}`, `${at % 7}`])];
  // The writer of Word 97 files knows neither tables nor more than a few runs.
  const plain = places.map(
    (at) => `Hut ${at} had ${at % 90} beds in the last season, and stayed open until October.\r`,
  );
  return write(format, paragraphs, table) ?? ["a.doc", doc([[plain.join("")]])];
}

function sample(format: string, size: number): string {
  const save = WORKBOOKS[format];
  const [name, content] = save ? [`a.${format}`, save([sheetOf(size)])] : documentOf(format, size);
  const file = join(scratch, `${size}${name}`);
  writeFileSync(file, content);
  return file;
}

async function read(file: string): Promise<void> {
  await readDocument({ bytes: readFileSync(file), name: basename(file), uri: "text:sample" });
}

/** What reading a file adds to a process that has loaded its reader. */
async function measure(warmUp: string, file: string): Promise<Cost> {
  await read(warmUp);
  const [time, memory] = [process.cpuUsage(), process.memoryUsage.rss()];
  await read(file);
  const { user, system } = process.cpuUsage(time);
  return { seconds: (user + system) / 1e6, megabytes: (process.resourceUsage().maxRSS * 1024 - memory) / 2 ** 20 };
}

function costOf(format: string, size: number): Cost {
  const args = ["--import", "tsx", script, sample(format, 3), sample(format, size)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
}

if (path) console.log(JSON.stringify(await measure(first, path)));
else {
  const size = Number(first);
  console.log(`CPU time and peak memory for ${size} paragraphs and rows, and for ten times as many`);
  for (const format of [...FORMATS, ...Object.keys(WORKBOOKS)]) {
    const [small, large] = [costOf(format, size), costOf(format, 10 * size)];
    const growth = (key: keyof Cost, digits: number, unit: string): string =>
      `${small[key].toFixed(digits)} → ${large[key].toFixed(digits)} ${unit} (× ${(large[key] / small[key]).toFixed(1)})`;
    console.log(`${format.padEnd(9)}${growth("seconds", 2, "s").padEnd(28)}${growth("megabytes", 0, "MB")}`);
  }
}
