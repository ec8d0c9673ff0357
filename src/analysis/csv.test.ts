import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Cell, Column } from "../core/table.ts";
import { toCsv } from "./csv.ts";

const column = (name: string, type: Column["type"], unit: string | null = null): Column => ({ name, type, unit });
const written = (cell: Cell, type: Column["type"] = "text") =>
  parse(toCsv({ columns: [column("a", type), column("b", "text")], rows: [[cell, "x"]] }), { bom: true })[1]![0];

test("Excel gets a byte order mark, CRLF and the units", () => {
  const csv = toCsv({ columns: [column("地域", "text"), column("売上", "integer", "円")], rows: [["東京", 255]] });
  expect(csv).toBe("\uFEFF地域,売上（円）\r\n東京,255\r\n");
});

test.each(["=1+2", "+SUM(A1)", "-2+3", "@cmd", "\t=1", " =1", "＝1＋2"])(
  "the text %j does not become a formula",
  (text) => {
    expect(written(text)).toBe(`'${text}`);
  },
);

test("a header that looks like a formula stays text too", () => {
  expect(toCsv({ columns: [column("=A1", "integer")], rows: [] })).toContain("'=A1");
});

test("numbers stay numbers, without the noise of binary fractions", () => {
  expect([-5, 0.1 + 0.2, 9007199254740991].map((value) => written(value, "number"))).toEqual([
    "-5",
    "0.3",
    "9007199254740991",
  ]);
});

test("a time is written as Excel reads it, and a missing value is empty", () => {
  expect([written("2024-01-05T09:30:00", "datetime"), written(null)]).toEqual(["2024-01-05 09:30:00", ""]);
});

test("any text comes back from a CSV parser as itself, behind at most one apostrophe", () => {
  const text = fc.string({ unit: fc.constantFrom(...'a,"\n\r =-円') });
  fc.assert(
    fc.property(text, (cell) => [cell, `'${cell}`].includes(written(cell)!)),
    { seed: 1 },
  );
});
