import { expect, test } from "vitest";
import { citedLabels, stripCitations } from "./citations.ts";
import { splitStatements } from "./statements.ts";

const sliced = (markdown) => splitStatements(markdown).map(({ span }) => markdown.slice(...span));

test("a sentence has its plain text, its Markdown, its citations and its context", () => {
  const markdown = "## Ferry\n\n- It **opened** in 2019 [E1]. R&amp;D rose\n  5\\%.[E2][E3] Done";
  expect(splitStatements(markdown)).toMatchObject([
    { text: "Ferry", form: "heading", context: "" },
    { text: "It opened in 2019.", cites: ["E1"], context: "Ferry" },
    { text: "R&D rose 5%.", cites: ["E2", "E3"], context: "Ferry\nIt opened in 2019." },
    { text: "Done", cites: [] },
  ]);
  expect(sliced(markdown)).toEqual(["Ferry", "It **opened** in 2019 [E1].", "R&amp;D rose\n  5\\%.[E2][E3]", "Done"]);
});

test.each(["[E1, E2]", "[E1][E2]", "(E1, E2)", "【E1】【E2】", "[^E1][^E2]", "[E1-E2]", "（E1、E2）"])(
  "reads the citation %s on either side of the full stop",
  (mark) => {
    for (const markdown of [`増えた${mark}。減った。`, `増えた。${mark}減った。`]) {
      expect(splitStatements(markdown)).toMatchObject([{ text: "増えた。", cites: ["E1", "E2"] }, { cites: [] }]);
      expect(citedLabels(markdown)).toEqual(["E1", "E2"]);
      expect(stripCitations(markdown)).toBe("増えた。減った。");
    }
  },
);

test("an escaped mark and a name in brackets cite nothing", () => {
  const markdown = "Citric acid (E330) is listed as \\[E1\\].";
  expect(splitStatements(markdown)).toMatchObject([{ text: "Citric acid (E330) is listed as [E1].", cites: [] }]);
  expect(stripCitations(markdown)).toBe(markdown);
});

test("a row reads as its cells under their headers", () => {
  expect(splitStatements("| Port | Calls |\n|---|---|\n| Karin | 12 [E4] |")).toMatchObject([
    { form: "header", text: "Port; Calls" },
    { form: "row", text: "Port: Karin; Calls: 12", cites: ["E4"] },
  ]);
});

test("emphasis and quotations are never cut in two", () => {
  expect(sliced('*One. Two.* He said "Go. Now." It ended.')).toEqual([
    "*One. Two.*",
    'He said "Go. Now."',
    "It ended.",
  ]);
});

test.each([
  "<div>777</div>",
  "a <span title='777'>b</span>",
  "```\n777\n```",
  "```js 777\n```",
  "`777`",
  "![777](a.png)",
  '[a](b "777")',
  '[a]: b "777"',
  "[^a]: 777",
  "> > - 777",
  "777. item",
  "| a |\n|-|\n| b | 777 |",
  "&#55;&#55;&#55;",
  "7**7**7",
])("the figure in %j lies in a statement", (markdown) => {
  expect(splitStatements(markdown).some(({ text }) => text.includes("777"))).toBe(true);
});

test.each([
  "[a](https://a.test/x)",
  "[](https://a.test/x)",
  "<https://a.test/x>",
  "See (https://a.test/x).",
  "詳細はhttps://a.test/xを参照。",
  "[a][b]\n\n[b]: https://a.test/x",
  '<a href="https://a.test/x">a</a>',
  "`https://a.test/x`",
  "Fact [E1](https://a.test/x).",
])("the address in %j is among the links", (markdown) => {
  expect(splitStatements(markdown)[0].links).toEqual(["https://a.test/x"]);
});
