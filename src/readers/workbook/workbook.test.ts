import { CFB, utils, write } from "@e965/xlsx";
import { describe, expect, test } from "vitest";
import { sourceFile } from "../../../test/support/source-file.ts";
import { ods, odsOf, xls, xlsx } from "../../../test/support/workbook.ts";
import { readDocument } from "../document.ts";
import { readTables } from "../tables.ts";

const codesOf = ({ notes }) => notes.map(({ code }) => code);
const listed = (...cells) => ({ rows: [["Shop", "Sold"], ...cells.map((cell, at) => [`Shop ${"ABCD"[at]}`, cell])] });

describe.each([
  ["xlsx", xlsx],
  ["xls", xls],
  ["ods", ods],
])("a workbook saved as .%s", (extension, save) => {
  const fileOf = (...sheets) => sourceFile(`book.${extension}`, save(sheets));
  const read = async (...sheets) => (await readTables(fileOf(...sheets)))[0];
  const textOf = async (...sheets) =>
    (await readDocument(fileOf(...sheets))).passages.map(({ text }) => text).join("\n");

  test("leaves out white on white, but not white on a colour or a label that repeats", async () => {
    const white = (value, whiteOn = "paper") => ({ value, whiteOn });
    const header = [white("店", "blue"), white("売上", "blue")];
    const table = await read({
      rows: [header, ["本店", 5], [white("本店"), white(900)], ["港店", 7], ["駅前", white(8, "blue")]],
    });
    expect(table.columns.map(({ name }) => name)).toEqual(["店", "売上"]);
    expect(table.rows).toEqual([
      ["本店", 5],
      ["本店", null],
      ["港店", 7],
      ["駅前", 8],
    ]);
    expect(table.notes).toMatchObject([{ code: "struck_cells", values: { examples: ["B3"] } }]);
  });

  test("gives every sheet, with merged headers and formats", async () => {
    const row = (day, shop, cash, card, share) => [
      { value: day, format: '[$-411]ggge"年"m"月"d"日"' },
      { value: shop, format: "000" },
      cash,
      { value: card, formula: "C4*2" },
      { value: share, format: "0.0%" },
    ];
    const header = [
      ["店舗別の売上（単位：千円）"],
      ["日付", "店", "売上", null, "構成比"],
      [null, null, "現金", "カード"],
    ];
    const file = fileOf(
      { name: "表紙", rows: [["この資料について"], ["営業部が作成した。"]] },
      {
        name: "売上",
        rows: [...header, row(45296, 7, "1,200", 0, 0.07), row(45297, 12, 300, 600, 0.01234)],
        merges: ["A1:E1", "A2:A3", "B2:B3", "C2:D2", "E2:E3"],
      },
    );
    const [sales, cover] = await readTables(file);
    expect([sales.name, cover.name, sales.notes]).toEqual(["book", "book_表紙", []]);
    expect(sales.columns.map(({ name }) => name)).toEqual(["日付", "店", "売上 現金", "売上 カード", "構成比"]);
    expect(sales.columns.map(({ unit }) => unit)).toEqual([null, null, "千円", "千円", "%"]);
    expect(sales.rows).toEqual([
      ["2024-01-05", "007", 1200, 0, 7],
      ["2024-01-06", "012", 300, 600, 1.234],
    ]);
    expect((await readDocument(file)).passages[1]).toMatchObject({
      locator: "売上!A4:E5",
      text: expect.stringMatching(/単位：千円[\s\S]*\| 2024-01-05 \| 007 \| 1,200 \|/),
    });
  });

  test.each([
    ["#,##0,", 7_350_400, 7350.4, null],
    ['#,##0,"千円"', 7_350_000, 7350, "千円"],
    ['0\\.0,"万円"', 125_000, 12.5, "万円"],
    ['"$"0.0,,"M"', -4_260_000, -4.26, "$M"],
    ["0.0\\%", 88.5, 88.5, "%"],
    ["0.00\\ \\k\\m", 3.25, 3.25, "km"],
    ['0" days"', 12, 12, "days"],
    ['#,##0;"▲"#,##0', -1250, -1250, null],
    ['_("$"* #,##0.00_)', 1250.5, 1250.5, "$"],
    ["0.00E+00", 125_000, 125_000, null],
    ["000-0000", 600_042, "060-0042", null],
    ['"第"0"期"', 3, "第3期", null],
    ["[h]:mm", 148.5 / 24, "148:30:00", null],
    ["yyyy/m/d h:mm", 45352.395833333336, "2024-03-01T09:30:00", null],
    [57, 45352, "2024-03-01", null],
  ])("shows a value in the format %s", async (format, value, shown, unit) => {
    const { rows, columns } = await read(listed({ value, format }, { value, format }));
    expect([rows[0][1], columns[1].unit]).toEqual([shown, unit]);
  });

  test("leaves out what is struck, and says where", async () => {
    const corrected = {
      runs: [
        ["15", "struck"],
        ["18", "plain"],
      ],
    };
    const table = await read(listed(corrected, { value: 99, struck: true }, 4));
    expect(table.rows.map((row) => row[1])).toEqual([18, null, 4]);
    expect(table.notes).toMatchObject([{ code: "struck_cells", values: { examples: ["B2", "B3"] } }]);
  });

  test("keeps a raised mark apart from its figure or name, and a power with its unit", async () => {
    const raised = (text, mark) => ({ runs: [[text], [mark, "raised"]] });
    const rows = [
      ["Park", raised("Area in km", "2")],
      [raised("Elm", "3"), raised("62", "1")],
      ["Oak", 5],
    ];
    const table = await read({ rows });
    expect([table.rows[0], table.columns[1].unit, codesOf(table)]).toEqual([["Elm", 62], "km²", []]);
    expect(await textOf({ rows })).not.toContain("621");
  });

  test("leaves out hidden sheets and columns, and keeps hidden rows", async () => {
    const rows = [
      ["Shop", "Cost", "Sold"],
      ["A", 771, 5],
      ["B", 772, 6],
    ];
    const sheets = [
      { ...listed(888, 889), name: "Draft", hidden: true },
      { rows, hiddenColumns: [1], hiddenRows: [2] },
    ];
    const tables = await readTables(fileOf(...sheets), {}, "ja");
    expect(tables.map((table) => table.rows)).toEqual([
      [
        ["A", 5],
        ["B", 6],
      ],
    ]);
    expect(codesOf(tables[0])).toEqual(["hidden_columns", "hidden_rows", "hidden_sheets"]);
    expect(tables[0].notes[2].message).toMatch(/非表示のシート.*Draft/);
    expect(await textOf(...sheets)).not.toMatch(/771|888/);
  });

  test("counts a merged amount once, and repeats a merged label", async () => {
    const rows = [
      ["Team", "Name", "Budget"],
      ["East", "Aoki", { value: 900, format: '"¥"#,##0' }],
      [null, "Baba", null],
    ];
    expect((await read({ rows, merges: ["A2:A3", "C2:C3"] })).rows).toEqual([
      ["East", "Aoki", 900],
      ["East", "Baba", null],
    ]);
  });

  test("is known by its content under any name", async () => {
    expect((await readTables(sourceFile("download", save([listed(1, 2)]))))[0].rows).toHaveLength(2);
  });
});

test.each([
  ["no value", "a.xlsx", xlsx([listed({ formula: "2*3" }, 4)])],
  [
    "a 0 to be computed on opening",
    "a.xlsx",
    xlsx([listed({ formula: "2*3", value: 0 }, 4)], '<calcPr fullCalcOnLoad="1"/>'),
  ],
  ["no value", "a.ods", ods([listed({ formula: "2*3" }, 4)])],
])("a formula saved with %s in %s is missing, and a note says why", async (_, name, bytes) => {
  const [table] = await readTables(sourceFile(name, bytes));
  expect([table.rows.map((row) => row[1]), codesOf(table)]).toEqual([[null, 4], ["uncomputed_formulas"]]);
});

test("days are counted from 1904 where the workbook says so", async () => {
  const bytes = xlsx([listed({ value: 43890, format: "d-mmm-yy" })], '<workbookPr date1904="true"/>');
  expect((await readTables(sourceFile("a.xlsx", bytes)))[0].rows[0][1]).toBe("2024-03-01");
});

test("numbers that were typed as text follow their own decimal mark, and formatted ones do not", async () => {
  const share = { value: 0.01234, format: "0.000%" };
  const rows = [
    ["Shop", "Units", "Sales", "Share"],
    ["A", "1.500", "1.200,5", share],
    ["B", 12, "980,25", share],
  ];
  expect((await readTables(sourceFile("a.xlsx", xlsx([{ rows }]))))[0].rows[0]).toEqual(["A", 1500, 1200.5, 1.234]);
});

test("a value that its format conceals is left out", async () => {
  const [table] = await readTables(sourceFile("a.xlsx", xlsx([listed({ value: 7, format: ";;;" }, 4)])));
  expect([table.rows[0][1], codesOf(table)]).toEqual([null, ["struck_cells"]]);
});

test.each(["xlsx", "ods", "xlml", "biff5"])("a comment in %s is a note, and no part of its cell", async (bookType) => {
  const sheet = utils.aoa_to_sheet(listed(31, 4).rows);
  if (bookType !== "biff5") sheet.B2.c = [{ a: "", t: "was 27" }];
  const name = bookType === "xlsx" || bookType === "ods" ? `a.${bookType}` : "a.xls";
  const [table] = await readTables(sourceFile(name, write(utils.book_new(sheet), { bookType, type: "buffer" })));
  expect(table.rows[0][1]).toBe(31);
  expect(table.notes.map(({ values }) => values.examples)).toEqual(bookType === "biff5" ? [] : [['B2 "was 27"']]);
});

test.each([
  ["a page", "<html><table><tr><th>Shop<th>Sold<tr><td>A<td>007<tr><td>B<td>012</table></html>"],
  ["tab-separated text", "Shop\tSold\nA\t007\nB\t012\n"],
])("%s that is named .xls is read as what it is", async (_, content) => {
  expect((await readTables(sourceFile("export.xls", content)))[0].rows[0]).toEqual(["A", "007"]);
});

test("a workbook that would unpack past the limit is refused unread", async () => {
  const bytes = Buffer.from(xlsx([listed(1)]));
  bytes.writeUInt32LE(500 * 1024 * 1024, bytes.lastIndexOf("xl/worksheets/sheet1.xml") - 22);
  await expect(readTables(sourceFile("a.xlsx", bytes))).rejects.toThrow(/unpacks to 50\d MB/);
});

test("one cell repeated a billion times is refused unread", async () => {
  const bytes = odsOf(`<table:table table:name="S"><table:table-row table:number-rows-repeated="1000000">
    <table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"><text:p>1</text:p></table:table-cell>
    </table:table-row></table:table>`);
  await expect(readTables(sourceFile("a.ods", bytes))).rejects.toMatchObject({ code: "too_many_cells" });
});

test("a workbook with a password is refused as that", async () => {
  const container = CFB.utils.cfb_new();
  for (const name of ["/EncryptionInfo", "/EncryptedPackage"]) CFB.utils.cfb_add(container, name, Buffer.alloc(64));
  const file = sourceFile("a.xlsx", CFB.write(container, { type: "buffer" }));
  await expect(readTables(file)).rejects.toMatchObject({ code: "encrypted_file" });
});

test("a cell's error is quoted as the sheet shows it", async () => {
  const sheet = utils.aoa_to_sheet([
    ["Shop", "Share"],
    ["Quay", { t: "e", v: 0x07 }],
    ["Hill", 4],
  ]);
  const file = sourceFile("a.xlsx", write(utils.book_new(sheet), { type: "buffer", bookType: "xlsx" }));
  expect((await readDocument(file)).passages[0].text).toContain("| Quay | #DIV/0! |");
});
