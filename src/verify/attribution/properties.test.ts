import fc from "fast-check";
import { expect, test } from "vitest";
import { evidenceOf, rule } from "../../../test/support/verify.ts";
import { documentFromText } from "../../readers/document.ts";

const SEEDED = { seed: 20250114, numRuns: 60 };

// Some labels are parts of others, and some are numbers.
const WORDINGS = [
  {
    stub: "Branch",
    rows: ["Virginia", "West Virginia", "Smokers", "Non-smokers", "Class 1", "Class 12", "0-9", "10-19", "York"],
    columns: ["Sales", "Online sales", "Returns", "Net income", "Income", "Headcount"],
    say: [
      (row, column, value) => `${column} for ${row} was ${value}.`,
      (row, column, value) => `${row} recorded ${column.toLowerCase()} of ${value}.`,
    ],
  },
  {
    stub: "Town",
    rows: ["Aston", "Brook", "Brookfield", "New Aston", "Calder"],
    columns: ["2019", "2020", "2021", "2022", "2023"],
    say: [
      (row, year, value) => `${row} had ${value} in ${year}.`,
      (row, year, value) => `In ${year}, ${row} stood at ${value}.`,
    ],
  },
  {
    stub: "地域",
    rows: ["東京都", "京都府", "大阪市", "東大阪市", "20代", "30代", "さいたま市"],
    columns: ["売上高", "営業利益", "利益", "パン", "食パン", "みかん", "来店客"],
    say: [
      (row, column, value) => `${row}の${column}は${value}だった。`,
      (row, column, value) => `${column}は、${row}で${value}でした。`,
    ],
  },
  {
    stub: "年月",
    rows: ["2023年1月", "2023年11月", "2023年12月", "2024年1月", "2024年2月"],
    columns: ["2年", "5年", "10年", "20年"],
    say: [(month, column, value) => `${month}の${column}は${value}だった。`],
  },
];

const cases = fc.constantFrom(...WORDINGS).chain(({ stub, rows, columns, say }) =>
  fc.record({
    stub: fc.constant(stub),
    rows: fc.shuffledSubarray(rows, { minLength: 2 }),
    columns: fc.shuffledSubarray(columns, { minLength: 2 }),
    say: fc.constantFrom(...say),
    // All end in 1, so that none is another's rounding.
    values: fc.uniqueArray(fc.integer({ min: 300, max: 99_999 }), { minLength: 63, maxLength: 63 }),
    picks: fc.tuple(fc.nat(), fc.nat()),
    // Enough of it cuts the table into several passages.
    padding: fc.constantFrom(0, 400),
  }),
);

function arrange({ stub, rows, columns, say, values, picks, padding }) {
  const valueAt = (row, column) => (values[row * columns.length + column] * 10 + 1).toLocaleString("en");
  const line = (cells) => `| ${cells.join(" | ")} |${" ".repeat(padding)}`;
  const body = rows.map((label, row) => line([label, ...columns.map((_, column) => valueAt(row, column))]));
  const text = [`| ${[stub, ...columns].join(" | ")} |`, `|${"---|".repeat(columns.length + 1)}`, ...body].join("\n");
  const { passages, tables } = documentFromText({ title: "Notes", text, uri: "text:notes" });
  const evidence = [evidenceOf("", passages[0])];
  const [row, column] = [picks[0] % rows.length, picks[1] % columns.length];
  return {
    right: valueAt(row, column),
    all: rows.flatMap((_, at) => columns.map((_, other) => valueAt(at, other))),
    ruleWith: (value) => rule(say(rows[row], columns[column], value), evidence, { tables: () => tables[0] }),
  };
}

test("a sentence about a cell passes by code alone, whichever passage of its table is cited", () => {
  fc.assert(
    fc.property(cases, (drawn) => {
      const { right, ruleWith } = arrange(drawn);
      expect(ruleWith(right)).toMatchObject({ status: "supported", meaning: { readBy: "cells" } });
    }),
    SEEDED,
  );
});

test("with any other cell's value it is refuted, and the reason gives the right one", () => {
  fc.assert(
    fc.property(cases, (drawn) => {
      const { right, all, ruleWith } = arrange(drawn);
      for (const value of all.filter((other) => other !== right)) {
        const { status, problems } = ruleWith(value);
        expect([status, problems[0]?.values?.stated]).toEqual(["unsupported", right]);
      }
    }),
    { ...SEEDED, numRuns: 25 },
  );
});
