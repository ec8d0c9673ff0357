import { expect, test } from "vitest";
import { printedTablesOf, segmentsOf, sentencesOf } from "./segments.ts";

test("each segment is the passage's own text at its offsets, under its headings", () => {
  const text =
    "It opened in May. It closed.\n\n## Fares\n- Adults pay $4.Children ride free.\n\n| A | B |\n|---|---|\n| x | 1 |";
  const segments = segmentsOf({ text, heading: "Ferry" });
  expect(segments.map(({ start, end }) => text.slice(start, end))).toEqual(segments.map((one) => one.text));
  expect(segments.map(({ text, heading }) => [text, heading])).toEqual([
    ["It opened in May.", "Ferry"],
    ["It closed.", "Ferry"],
    ["Fares", "Ferry"],
    ["Adults pay $4.Children ride free.", "Ferry > Fares"],
    ["| x | 1 |", "Ferry > Fares"],
  ]);
});

test("the sentences of a list item share a block and lose the bullet", () => {
  const [first, second, third] = sentencesOf({ text: "・朝は晴れた。夜は降った。\n翌日は曇った。" });
  expect(first).toMatchObject({ text: "朝は晴れた。", isListItem: true, block: second?.block });
  expect(third).toMatchObject({ isListItem: false });
  expect(third?.block).not.toBe(first?.block);
});

test("a Markdown table has its caption, its header and cells without markup", () => {
  const [table] = printedTablesOf({
    text: "Intro.\n\nSales (¥m)\n\n| Shop | net\\_sales |\n|---|--:|\n| **A\\|B** | 1,200 |",
  });
  expect(table).toMatchObject({ caption: "Sales (¥m)", header: { cells: ["Shop", "net_sales"] } });
  expect(table?.rows.map(({ cells }) => cells)).toEqual([["A|B", "1,200"]]);
});

test("cells apart by tabs are a table only while they line up", () => {
  const text = "Town\t2023\t2024\nAki\t10\t12\nUme\t7";
  expect(printedTablesOf({ text })[0]?.rows.map(({ cells }) => cells)).toEqual([["Aki", "10", "12"]]);
  expect(sentencesOf({ text }).map((one) => one.text)).toEqual(["Ume\t7"]);
  expect(printedTablesOf({ text: "Aki\t10\nUme\t7" })[0]).toMatchObject({ header: undefined, rows: { length: 2 } });
});
