import { expect, test } from "vitest";
import { quoteNames } from "./quote.ts";

const NAMES = ["sales-2024", "No. of stores", "No. of stores (max)", "売上(円)", "region", "2024"];

test.each([
  ["SELECT No. of stores FROM sales-2024", 'SELECT "No. of stores" FROM "sales-2024"'],
  ["SELECT max(No. of stores (max)), t.売上(円)", 'SELECT max("No. of stores (max)"), t."売上(円)"'],
  ["SELECT `No. of stores`, [売上(円)]", 'SELECT "No. of stores", "売上(円)"'],
])("%s gets its quotes", (query, quoted) => {
  expect(quoteNames(query, NAMES)).toBe(quoted);
});

test.each([
  `SELECT "No. of stores", 'it''s No. of stores' FROM "sales-2024" -- sales-2024`,
  "SELECT region, presales-2024 FROM t WHERE year = 2024",
])("%s stays as it is", (query) => {
  expect(quoteNames(query, NAMES)).toBe(query);
});
