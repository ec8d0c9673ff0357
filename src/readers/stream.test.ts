import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { folder } from "../../test/support/files.ts";
import { sourceFile } from "../../test/support/source-file.ts";
import { openDelimited } from "./stream.ts";
import { readTables } from "./tables.ts";

const ROWS = 40_000;
const MIDDLE = ROWS / 2;

function lines(middle = "2024-01-05,Kobe,7") {
  return ["day,shop,n", ...Array.from({ length: ROWS }, (_, at) => (at === MIDDLE ? middle : `2024-01-05,Naha,${at}`))];
}

function save(content) {
  return join(folder({ "big.csv": content }), "big.csv");
}

async function allStreamed(path) {
  const tables = [];
  for await (const table of (await openDelimited(path)).scan()) {
    const batches = [];
    for await (const batch of table.batches) batches.push(batch);
    tables.push({ ...table.outline(), batchCount: batches.length, rows: batches.flat() });
  }
  return tables;
}

const streamed = async (path) => (await allStreamed(path))[0];

test("a plain file is clean, with the types of its ends", async () => {
  const file = await openDelimited(save(`${lines().join("\r\n")}\r\n`));
  expect([file.clean, file.outline.columns.map(({ type }) => type)]).toEqual([true, ["date", "text", "integer"]]);
});

test.each([
  ["a title", (all) => ["Sales", ...all]],
  ["a footnote", (all) => [...all, "Source: the shops"]],
  ["a total", (all) => [...all, "Total,,1"]],
  ["a triangle for minus", (all) => [...all, "2024-01-05,Naha,▲30"]],
  ["an era date", (all) => [...all, "R6.1.5,Naha,1"]],
  ["a padded cell", (all) => [...all, "2024-01-05, Naha ,1"]],
])("one with %s is not clean", async (_, change) => {
  expect((await openDelimited(save(change(lines()).join("\n")))).clean).toBe(false);
});

test.each([
  ["1.5", "number", 1.5],
  ["007", "text", "007"],
  ["10-20", "text", "10-20"],
])("a late %s changes the column's type", async (cell, type, value) => {
  const { columns, rows } = await streamed(save(lines(`2024-01-05,Kobe,${cell}`).join("\n")));
  expect([columns[2].type, rows[MIDDLE][2], rows.length]).toEqual([type, value, ROWS]);
});

test("Japanese that first appears in the middle is decoded", async () => {
  const { rows, reading } = await streamed(save(iconv.encode(lines("2024-01-05,神戸,7").join("\n"), "shift_jis")));
  expect([rows[MIDDLE][1], reading.encoding]).toEqual(["神戸", "shift_jis"]);
});

test.each(["shift_jis", "utf-16"])(
  "a messy file in %s streams to the same table as when it is read whole",
  async (encoding) => {
    const body = Array.from(
      { length: 15_000 },
      (_, at) => `R6.1.${(at % 28) + 1},"東京\r\n第${at}店","▲1,${100 + (at % 900)}"`,
    );
    const path = save(
      iconv.encode(["売上,,(単位:円)", "日付,店,売上", ...body, "", "注：速報値。"].join("\r\n"), encoding),
    );
    const [whole] = await readTables(sourceFile("big.csv", readFileSync(path)));
    const { columns, rows, notes, batchCount } = await streamed(path);
    expect({ columns, notes }).toEqual({ columns: whole.columns, notes: whole.notes });
    expect(JSON.stringify(rows)).toBe(JSON.stringify(whole.rows));
    expect([rows.length, batchCount > 2]).toEqual([15_000, true]);
  },
);

const many = (line) =>
  Array.from({ length: 6000 }, (_, at) => line(at, "a remark that makes the file long enough to be cut"));

test.each([
  [
    "totals among its dates",
    1,
    ["day,memo,n", ...many((at, memo) => (at % 2500 === 9 ? "Total,,999" : `2024-01-05,${memo},${at}`))],
  ],
  [
    "labels written once",
    1,
    ["area,shop,n,memo", ...many((at, memo) => `${at % 3 ? "" : `Area ${at}`},${"ABC"[at % 3]},${at},${memo}`)],
  ],
  ["an unnamed last row that is their sum", 1, ["shop,memo,n", ...many((at, memo) => `S${at},${memo},2`), ",,12000"]],
  [
    "another table below",
    2,
    [
      "shop,memo,n",
      ...many((at, memo) => `S${at},${memo},${at}`),
      "Note: net.",
      "",
      "Staff",
      "team,men,women",
      ...many((at) => `T${at},3,${at}`),
    ],
  ],
  [
    "another table beside",
    2,
    ["shop,memo,n,,team,men", ...many((at, memo) => `S${at},${memo},${at},,${at < 40 ? `T${at},3` : ","}`)],
  ],
])("a file with %s streams to the same tables as when it is read whole", async (_, count, all) => {
  const path = save(all.join("\n"));
  const summary = ({ title, columns, notes, reading, rows }) => ({
    title,
    columns,
    notes,
    reading,
    rows: JSON.stringify(rows),
  });
  const whole = await readTables(sourceFile("big.csv", readFileSync(path)));
  expect((await allStreamed(path)).map(summary)).toEqual(whole.map(summary));
  expect([whole.length, whole[0].notes.length > 0]).toEqual([count, true]);
});

test("a quote left open in the middle is refused by line", async () => {
  await expect(streamed(save(lines('2024-01-05,"Kobe,7').join("\n")))).rejects.toThrow(`line ${MIDDLE + 2}`);
});

test("a file past the limit is refused unread", async () => {
  const path = save("a,b\n");
  truncateSync(path, 9 * 1024 ** 3);
  await expect(openDelimited(path)).rejects.toMatchObject({ code: "file_too_large" });
});
