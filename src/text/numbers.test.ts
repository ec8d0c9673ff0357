import { expect, test } from "vitest";
import { parseNumber } from "./numbers.ts";
import { scanNumerals, toNumber } from "./numerals.ts";

test.each([
  ["1,234.5", 1234.5, null],
  ["１２，３４５", 12345, null],
  ["1 234 567", 1234567, null],
  ["12,34,567", 1234567, null],
  [".5", 0.5, null],
  ["1.5e-3", 0.0015, null],
  ["▲3.2%", -3.2, "%"],
  ["△ 84", -84, null],
  ["−7", -7, null],
  ["(123)", -123, null],
  ["$(1,200.50)", -1200.5, "$"],
  ["-$5", -5, "$"],
  ["123-", -123, null],
  ["￥1,200", 1200, "¥"],
  ["1兆2,345億円", 1.2345e12, "円"],
  ["1,250百万円", 1.25e9, "円"],
  ["1.1万", 11000, null],
  ["$4.62 billion", 4.62e9, "$"],
])("reads the cell %s", (text, value, unit) => {
  expect(parseNumber(text)).toEqual({ value, unit });
});

test.each(["", "-", "1,5", "0,123", "1.2.3", "12 apples", "2024-01", "03-1234-5678", "--5", "一", "1e999"])(
  "the cell %j is no number",
  (text) => expect(parseNumber(text)).toBeUndefined(),
);

test("reads decimal commas when told to", () => {
  const read = (text) => parseNumber(text, { decimal: "," })?.value;
  expect(["1,5", "1.234,56 €", "1 234,5", "1.234", "1.5"].map(read)).toEqual([1.5, 1234.56, 1234.5, 1234, undefined]);
});

test.each([
  ["1410万5098人と三百二十人", [14105098, 320]],
  ["二〇二四年に5千万円、1万2千人", [2024, 5e7, 12000]],
  ["3万4万", [30000, 40000]],
  ["two hundred and five, twenty-one and half a million", [205, 21, 500000]],
  ["between two and three million, a dozen", [2, 3e6, 12]],
  ["1,2,3 and 4.6bn", [1, 2, 3, 4.6e9]],
])("finds the numbers in %s", (text, values) => {
  expect(scanNumerals(text).map(toNumber)).toEqual(values);
});
