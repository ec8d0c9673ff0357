import * as docx from "docx";
import { expect, test } from "vitest";
import { pdf } from "../../test/support/pdf.ts";
import { sourceFile } from "../../test/support/source-file.ts";
import { readDocument } from "./document.ts";
import { readTables } from "./tables.ts";

async function tablesIn(name, content) {
  const tables = await readTables(sourceFile(name, content));
  return tables.map((table) => ({ ...table, names: table.columns.map((column) => column.name) }));
}

test("HTML tables spread their spans and drop footnote marks and hidden sort keys", async () => {
  const [table] = await tablesIn(
    "page.html",
    `<table><tr><td><h1>Layout</h1><h2>Output</h2><p>(Unit: tonnes)</p><table>
      <tr><th rowspan=2>Region<th rowspan=2>Year<th colspan=2>Crop<sup><a href="#n1">[1]</a></sup>
      <tr><th>Rice<th>Wheat
      <tr><td rowspan=2>North<td>2023<td><span style="display:none">0001</span>1,200<td>30
      <tr><td>2024<td>1,300<sup><a href="#n2">2</a></sup><td>—
      <tr><td colspan=4>Source: the ministry.
    </table></table>`,
  );
  expect(table.names).toEqual(["Region", "Year", "Crop Rice", "Crop Wheat"]);
  expect(table.rows).toEqual([
    ["North", 2023, 1200, 30],
    ["North", 2024, 1300, null],
  ]);
  expect([table.title, table.columns[2].unit]).toEqual(["Output (Unit: tonnes)", "tonnes"]);
});

test("DOCX gives headings, paragraphs and tables", async () => {
  const row = (cells) =>
    new docx.TableRow({ children: cells.map((text) => new docx.TableCell({ children: [new docx.Paragraph(text)] })) });
  const children = [
    new docx.Paragraph({ text: "年次報告", heading: docx.HeadingLevel.HEADING_1 }),
    new docx.Paragraph("売上は増えた。"),
    new docx.Table({
      rows: [
        ["店", "売上"],
        ["東京", "1,200"],
        ["大阪", "▲30"],
      ].map(row),
    }),
  ];
  const bytes = await docx.Packer.toBuffer(new docx.Document({ sections: [{ children }] }));
  expect((await tablesIn("a.docx", bytes))[0].rows).toEqual([
    ["東京", 1200],
    ["大阪", -30],
  ]);
  const { source, passages } = await readDocument(sourceFile("a.docx", bytes));
  expect([source.title, passages[0].text, passages[1].heading]).toEqual(["年次報告", "売上は増えた。", "年次報告"]);
});

test.each([
  ["records", '[{"id":"a","n":1},{"n":2.5,"id":"b"}]', ["id", "n"]],
  ["JSON Lines", '{"id":"a","n":1}\n\n{"id":"b","n":"2.5"}\n', ["id", "n"]],
  ["an API's reply", '[{"page":1},[{"c":{"id":"a"},"n":1},{"c":{"id":"b"},"n":2.5}]]', ["c.id", "n"]],
  ["columns", '{"daily":{"id":["a","b"],"n":[1,2.5]}}', ["id", "n"]],
  ["rows", '{"values":[["id","n"],["a",1],["b",2.5]]}', ["id", "n"]],
  ["columns by row number", '{"id":{"0":"a","1":"b"},"n":{"0":1,"1":2.5}}', ["id", "n"]],
  ["names and rows", '{"columns":["id","n"],"index":[0,1],"data":[["a",1],["b",2.5]]}', ["id", "n"]],
  ["records by key", '{"a":{"n":1},"b":{"n":2.5}}', ["key", "n"]],
])("JSON as %s is a table", async (_, content, names) => {
  expect((await tablesIn("d.json", content))[0]).toMatchObject({
    name: "d",
    names,
    rows: [
      ["a", 1],
      ["b", 2.5],
    ],
  });
});

test("JSON keeps every digit of a long identifier, and takes NaN as missing", async () => {
  const [table] = await tablesIn("d.json", '[{"id":12345678901234567891,"n":NaN},{"id":2,"n":1e3}]');
  expect(table.rows).toEqual([
    ["12345678901234567891", null],
    ["2", 1000],
  ]);
});

test("a Markdown file's tables can be data", async () => {
  const [table] = await tablesIn("a.md", "# T\n\n| city | n |\n|---|--:|\n| A \\| B | **1,200** |\n");
  expect(table.rows).toEqual([["A | B", 1200]]);
});

test("a PDF table's groups of columns and wrapped cells are put together", async () => {
  const figures = (y, ...cells) => cells.map((cell, at) => [200 + 60 * at, y, cell]);
  const page = [
    [225, 100, "Urban"],
    [345, 100, "Rural"],
    [60, 112, "Area"],
    ...figures(124, "Men", "Boys", "Men", "Boys"),
    [60, 148, "North"],
    ...figures(148, "10", "20", "30", "45"),
    [60, 172, "South"],
    ...figures(172, "11", "21", "31", "46"),
    [60, 196, "Lakes and"],
    ...figures(196, "12", "22", "32", "47"),
    [60, 208, "Islands"],
    [60, 232, "West"],
    ...figures(232, "13", "23", "33", "48"),
  ];
  const [table] = await tablesIn("a.pdf", pdf([page]));
  expect(table.names).toEqual(["Area", "Urban Men", "Urban Boys", "Rural Men", "Rural Boys"]);
  expect(table.rows.map(([area]) => area)).toEqual(["North", "South", "Lakes and Islands", "West"]);
});

test("a PDF table is read by row, though drawn by column, and goes on over a page's end", async () => {
  const page = (rows) =>
    [0, 1, 2].flatMap((at) =>
      rows.flatMap((row, line) => (row[at] ? [[60 + 120 * at, 100 + 14 * line, row[at]]] : [])),
    );
  const header = ["Town", "Homes", "People"];
  const bytes = pdf([
    [
      [60, 84, "Table 1 Census"],
      ...page([header, ["East End", "1,200", "3,100"], ["Hill", "", "45"], ["Port", "70", "160"]]),
    ],
    page([header, ["Vale", "8", "19"], ["Wick", "5", "11"]]),
  ]);
  const [table, ...others] = await tablesIn("a.pdf", bytes);
  expect(table).toMatchObject({ names: header, title: "Table 1 Census", locator: "p. 1-2" });
  expect([table.rows.length, table.rows[1], others]).toEqual([5, ["Hill", null, 45], []]);
  const { passages } = await readDocument(sourceFile("a.pdf", bytes));
  expect(passages[0].text).toContain(
    "Table 1 Census\n\n| Town | Homes | People |\n| --- | --- | --- |\n| East End | 1,200 | 3,100 |",
  );
});
