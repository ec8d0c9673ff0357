import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { sourceFile } from "../../test/support/source-file.ts";
import { readTables } from "./tables.ts";

async function read(content, options = {}) {
  const tables = await readTables(sourceFile("sales.csv", content), options);
  const [table] = tables;
  const of = (key) => table.columns.map((column) => column[key]);
  const codes = table.notes.map(({ code }) => code);
  return { ...table, tables, codes, names: of("name"), types: of("type"), units: of("unit") };
}

const CLEAN = "日付,名前,コード,売上\n2024-01-15,東京,007,1200.5\n2024-02-20,大阪,012,-35000\n2024-03-25,札幌,130,\n";
const ROWS = [
  ["2024-01-15", "東京", "007", 1200.5],
  ["2024-02-20", "大阪", "012", -35000],
  ["2024-03-25", "札幌", "130", null],
];
const withValues = (...swaps) => swaps.reduce((text, [from, to]) => text.replaceAll(from, to), CLEAN);

describe("a file saved in another ordinary way gives the same table", () => {
  test.each([
    ["as it is", CLEAN],
    ...["shift_jis", "euc-jp"].map((name) => [name, iconv.encode(CLEAN, name)]),
    ...["utf-8", "utf-16le", "utf-16be"].map((name) => [
      `${name} with a BOM`,
      iconv.encode(CLEAN, name, { addBOM: true }),
    ]),
    ["CRLF", withValues(["\n", "\r\n"])],
    ["CR", withValues(["\n", "\r"])],
    ["tabs", withValues([",", "\t"])],
    ["semicolons and decimal commas", withValues([",", ";"], ["1200.5", "1.200,5"], ["35000", "35.000"])],
    ["Excel's separator line", `sep=|\n${withValues([",", "|"])}`],
    ["spaces after the commas", withValues([",", ", "], ["1200.5", '"1,200.5"'])],
    ["titles above", `売上報告,,,\n作成日,2024-04-01,,\n\n${CLEAN}`],
    ["a title of two cells right above", `出典,営業部\n${CLEAN}`],
    ["footnotes below", `${CLEAN}\n注：速報値。\n出典,営業部\n`],
    ["blank lines between the rows", withValues(["\n", "\n\n"])],
    ["an empty margin", withValues(["\n", ",\n,"]).replace(/^/, ",,,,\n,")],
    ["the header again", withValues(["2024-03", "日付,名前,コード,売上\n2024-03"])],
    ["thousands separators and ▲", withValues(["1200.5", '"1,200.5"'], ["-35000", '"▲35,000"'])],
    ["full-width digits", withValues(["1200.5", "１，２００．５"], ["-35000", "－３５０００"])],
    ["a dash for missing", withValues(["130,", "130,-"])],
    ["era dates", withValues(["2024-01-15", "令和6年1月15日"], ["2024-02-20", "R6.2.20"])],
    ["dates as digits", withValues([/(\d{4})-(\d\d)-/g, "$1$2"])],
    ["day first", withValues([/(\d{4})-(\d\d)-(\d\d)/g, "$3/$2/$1"])],
    ["codes guarded for Excel", withValues(["007", '="007"'])],
  ])("%s", async (_, content) => {
    const table = await read(content);
    expect(table.names).toEqual(["日付", "名前", "コード", "売上"]);
    expect(table.types).toEqual(["date", "text", "text", "number"]);
    expect(table.rows).toEqual(ROWS);
    expect(table.codes.filter((code) => code !== "footnotes")).toEqual([]);
    expect(table.tables.map(({ name }) => name)).toEqual(["sales"]);
  });

  test("whatever its labels and amounts are", async () => {
    const label = fc.stringMatching(/^[K-M][a-m ,;"]{0,8}[a-m]$/);
    const amount = fc.integer({ min: -1e8, max: 1e8 }).map((cents) => cents / 100 + 0);
    const style = fc.constantFrom([",", "en"], [";", "de"], ["\t", "en"], [";", "fr"]);
    const rows = fc.array(fc.tuple(label, amount, amount), { minLength: 2, maxLength: 12 });
    const property = fc.asyncProperty(rows, style, fc.boolean(), async (data, [mark, locale], titled) => {
      const write = (cell) =>
        typeof cell === "number" ? cell.toLocaleString(locale, { minimumFractionDigits: 2 }) : cell;
      const quote = (text) => (text.includes(mark) || text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text);
      const lines = [["item", "cost", "price"], ...data].map((row) => row.map(write).map(quote).join(mark));
      expect((await read(`${titled ? "Prices, by item\n\n" : ""}${lines.join("\n")}`)).rows).toEqual(data);
    });
    await fc.assert(property, { seed: 4, numRuns: 300 });
  });
});

describe("encodings", () => {
  test.each([
    ["a stray byte", ["店,n\n東京", [0xa0], ",1\n大阪,2\n"]],
    ["a stray byte before all else", ["shop", [0x92], ",n\nZürich,1\nMalmö,2\nKöln,3\n"]],
    ["a cut last character", ["n,店\n1,東京\n2,大", [0xe9, 0x98]]],
  ])("UTF-8 with %s is still UTF-8", async (_, pieces) => {
    const table = await read(Buffer.concat(pieces.map((piece) => Buffer.from(piece))));
    expect(table.reading.encoding).toBe("utf-8");
    expect(table.rows.flat().join()).toMatch(/東京|Zürich/);
  });

  test("a header of two words in Shift_JIS is not taken for Chinese", async () => {
    const table = await read(iconv.encode("名前,売上\nA,1\n", "shift_jis"));
    expect([table.names, table.reading.encoding]).toEqual([["名前", "売上"], "shift_jis"]);
  });

  test.each([
    "Müller",
    "Élodie",
    "café au lait",
    "Größe",
    "5 € – net",
    "Ärzte",
    "at 20 °C",
    "São João",
    "l’été",
    "ÉTÉ",
  ])("%s in Western 8-bit is not taken for Japanese", async (word) => {
    expect((await read(iconv.encode(`name,n\n${word},1\n`, "win1252"))).rows).toEqual([[word, 1]]);
  });

  test.each(["ﾔﾏﾀﾞ ﾀﾛｳ", "A型", "①髙橋", "男"])("%s in Shift_JIS is read", async (word) => {
    expect((await read(iconv.encode(`名前,n\n${word},1\n`, "cp932"))).rows).toEqual([[word, 1]]);
  });

  test.each([
    ["gbk", "省份", "广东省", "浙江省"],
    ["big5", "縣市", "臺北市", "高雄市"],
    ["euc-kr", "도시", "서울", "부산"],
    ["win1251", "город", "Москва", "Казань"],
  ])("%s is not taken for Japanese", async (encoding, name, first, second) => {
    const table = await read(iconv.encode(`${name},n\n${first},1\n${second},2\n`, encoding));
    expect([table.names[0], table.rows[0][0]]).toEqual([name, first]);
  });

  test("UTF-16 without its mark is refused until it is named", async () => {
    const bytes = iconv.encode(CLEAN, "utf-16be");
    await expect(read(bytes)).rejects.toMatchObject({ hint: expect.stringContaining("--encoding") });
    expect((await read(bytes, { encoding: "utf-16be" })).rows).toEqual(ROWS);
  });

  test("a wrong encoding is noted, and an unknown one refused", async () => {
    const bytes = iconv.encode(CLEAN, "shift_jis");
    expect((await read(bytes, { encoding: "utf-8" })).codes).toContain("garbled_text");
    await expect(read(bytes, { encoding: "klingon" })).rejects.toMatchObject({ code: "unknown_encoding" });
  });
});

describe("headers", () => {
  test.each([
    [
      "groups over columns",
      "地域,2023年,,2024年,\n,男,女,男,女\n北,1,2,3,4\n南,5,6,7,9",
      ["地域", "2023年 男", "2023年 女", "2024年 男", "2024年 女"],
    ],
    [
      "groups above the names",
      ",Sales,,Cost,\nRegion,Q1,Q2,Q1,Q2\nN,10,2,3,4\nS,5,6,7,9",
      ["Region", "Sales Q1", "Sales Q2", "Cost Q1", "Cost Q2"],
    ],
    ["years", "Country,2022,2023\nJapan,125,124\nPeru,33,34", ["Country", "2022", "2023"]],
    [
      "years over amounts that look like years",
      "Shop,2022,2023\nA,1990,2010\nB,850,3400\nC,12,7",
      ["Shop", "2022", "2023"],
    ],
    ["era years", "区分,令和4年,令和5年\n歳入,125,124\n歳出,33,34", ["区分", "令和4年", "令和5年"]],
    ["months by number", "Shop,1,2,3,4\nA,9,8,30,4\nB,5,60,7,9", ["Shop", "1", "2", "3", "4"]],
    ["an unnamed first column", ",value\na,1\nb,2", ["column_1", "value"]],
    ["names that come twice", "id,Sales,sales,sales_2\na,1,5,9\nb,3,4,1", ["id", "Sales", "sales_3", "sales_2"]],
    ["codes above the names", "A100,B101,B102\n県,米,パン\n北,10,20\n南,30,45", ["県", "米", "パン"]],
    [
      "facts above a narrow table",
      "Source,BOJ\nYear,2024\n\ndate,rate\n2024-01-05,1.5\n2024-01-06,1.6",
      ["date", "rate"],
    ],
    ["ages", "町,世帯,0歳,1歳,2歳\n本町,120,3,5,2\n栄町,340,10,9,12", ["町", "世帯", "0歳", "1歳", "2歳"]],
    ["numbers among the names", "item,total,10,20\nA,9,4,5\nB,8,1,7", ["item", "total", "10", "20"]],
    [
      "comments above",
      "# Free to use, for all, see notes\n#\nyear,mean,unc\n1959,315.9,0.1\n1960,316.9,0.1",
      ["year", "mean", "unc"],
    ],
    [
      "keys and values above",
      "口座：,123\n期間：,2024/1/1,2024/1/31\n\n日付,摘要,残高\n2024/1/2,電気,987\n2024/1/9,給与,2987",
      ["日付", "摘要", "残高"],
    ],
    [
      "rows that each name a few columns",
      ",区分,,総数,,,世帯\n,,,計,男,女,\n\n,北,市,10,4,6,3\n,南,町,12,5,7,5",
      ["区分", "column_2", "総数 計", "総数 男", "総数 女", "世帯"],
    ],
    [
      "facts about each series",
      "系列,総合,食料\n符号,0001,0002\nウエイト,10000,2626\n2024/01,30.3,28.1\n2024/02,30.4,28.3\n2024/03,30.6,28.9",
      ["系列", "総合", "食料"],
    ],
    [
      "a name over a unit",
      "Tabelle 1\n;Bevölkerung\n;Anzahl\n31.12.1950;50958\n31.12.1951;51434",
      ["column_1", "Bevölkerung"],
    ],
    ["words alone", "Staff list\n\nname,team\nAiko,red\nBen,blue", ["name", "team"]],
    ["one column of amounts", 'amount\n"1,200"\n"3,400"', ["amount"]],
    ["one column of decimal commas", "Preis\n1,5\n2,25\n3,75", ["Preis"]],
  ])("%s", async (_, content, names) => {
    const table = await read(content);
    expect(table.names).toEqual(names);
    expect(table.rows.length).toBeGreaterThanOrEqual(2);
  });

  test("a blank line inside the header does not end it", async () => {
    const table = await read(",東京,東京\n年月日,気温(℃),気温(℃)\n,,\n,,品質情報\n2024/1/1,5.5,8\n2024/1/2,6.1,8\n");
    expect([table.names, table.units, table.title]).toEqual([
      ["年月日", "気温(℃)", "気温(℃) 品質情報"],
      [null, "℃", null],
      "東京",
    ]);
  });

  test("units come from names, a row of units, the title and the values", async () => {
    expect((await read("年,売上(百万円),Share,Area in km2\n2023,5,1.5%,3\n2024,6,2%,4")).units).toEqual([
      null,
      "百万円",
      "%",
      "km2",
    ]);
    expect((await read("前年差(％ポイント),Change (percentage points)\n0.5,1.5\n0.2,2")).units).toEqual([
      "％ポイント",
      "percentage points",
    ]);
    expect((await read("県,人口,世帯\n,人,世帯\n北,5,2\n南,6,3")).units).toEqual([null, "人", "世帯"]);
    expect((await read("決算,,（単位：千円）\n年度,歳入,歳出\n2023,5,2\n2024,6,3")).units).toEqual([
      null,
      "千円",
      "千円",
    ]);
  });

  test("without one, no row is lost and a note says so", async () => {
    const table = await read("2024-01-05,10,3\n2024-01-06,12,4\n");
    expect([table.rows.length, table.codes]).toEqual([2, ["no_header"]]);
  });

  test("the user's word overrides the guess", async () => {
    const table = await read('"A title\nin two lines"\nsize,10,20\nS,5,7\nM,6,8\n', { headerRow: 3 });
    expect([table.names, table.rows.length]).toEqual([["size", "10", "20"], 2]);
    expect((await read("a,b\nc,d\n", { headerRows: 0 })).rows).toHaveLength(2);
    expect((await read("a:b\n1:2\n", { delimiter: ":" })).rows).toEqual([[1, 2]]);
  });
});

describe("rows", () => {
  test("first and last rows that lack their values are still data", async () => {
    expect((await read("city,n,m\nOslo,,\nRome,1,2\nBern,3,5\nNaha,,\n")).rows).toHaveLength(4);
    expect((await read("name,score\nA,pending\nB,1\nC,2\nD,5\nE,4\n")).rows[0]).toEqual(["A", null]);
  });

  test("tables one under another are kept apart", async () => {
    const { tables } = await read("Sales\nshop,yen\nA,1\nB,2\nNote: net.\n\nStaff\nteam,men,women\nX,3,4\nY,5,7\n");
    expect(tables.map(({ name, title, rows }) => [name, title, rows.length])).toEqual([
      ["sales", "Sales", 2],
      ["sales_2", "Staff", 2],
    ]);
  });

  test("a total row stays and is noted, whatever it is called", async () => {
    for (const label of ["合　計", "Total", "Kyushu"]) {
      const table = await read(`area,n\nA,100\nB,250\nC,70\n${label},420\n`);
      expect([table.rows.length, table.codes]).toEqual([4, ["total_row"]]);
    }
  });

  test("a total among dates is left out and noted", async () => {
    const table = await read("day,n\n2024-01-05,1\n2024-01-06,2\n合計,3\n");
    expect([table.types[0], table.rows.length, table.codes]).toEqual(["date", 2, ["total_row"]]);
  });

  test("an unquoted separator is noted, and an open quote refused by line", async () => {
    expect((await read("item,yen\nA,900\nB,1,200\nC,800\nD,700\n")).codes).toContain("extra_cells");
    await expect(read('a,b\n1,"x,y"\n2,"y\n3,z\n')).rejects.toThrow(/line 3/);
    expect((await read('size\tname\n1\t"Big" disk\n2\t5" disk\n')).rows[0]).toEqual([1, '"Big" disk']);
  });
});

describe("values", () => {
  test("a date that could be read both ways is noted, unless another row or the user settles it", async () => {
    const content = "day,n\n01/02/2024,1\n03/04/2024,2\n";
    expect(await read(content)).toMatchObject({
      codes: ["ambiguous_date"],
      rows: [
        ["2024-01-02", 1],
        ["2024-03-04", 2],
      ],
    });
    for (const table of [await read(content, { dateOrder: "dmy" }), await read(`${content}25/04/2024,3\n`)]) {
      expect([table.rows[0][0], table.codes]).toEqual(["2024-02-01", []]);
    }
  });

  test("so is 1.234", async () => {
    const content = "item;n\nA;1.234\nB;5.678\n";
    expect(await read(content)).toMatchObject({
      codes: ["ambiguous_number"],
      rows: [
        ["A", 1234],
        ["B", 5678],
      ],
    });
    for (const table of [await read(content, { decimal: "." }), await read(`${content}C;0.5\n`)]) {
      expect([table.rows[0][1], table.codes]).toEqual([1.234, []]);
    }
  });

  test.each([
    ["long identifiers", ["12345678901234567890", "2"], ["12345678901234567890", "2"], []],
    ["NA among words", ["NA", "JP"], ["NA", "JP"], []],
    ["NA among numbers", ["1", "NA", "…", "x"], [1, null, null, null], []],
    ["years", ["令和元年", "2020年"], [2019, 2020], []],
    ["quantities", ["15 kg", "2.5 kg"], [15, 2.5], []],
    ["mixed units", ["15 kg", "200 g"], ["15 kg", "200 g"], ["mixed_column"]],
    ["a range among numbers", ["1", "2", "10-20"], ["1", "2", "10-20"], ["mixed_column"]],
    ["footnote marks", ["12.5*", "40¹", "7 p"], [12.5, 40, 7], ["marked_values"]],
    [
      "dates in both orders",
      ["25/01/2024", "01/26/2024", "27/01/2024"],
      ["25/01/2024", "01/26/2024", "27/01/2024"],
      ["mixed_column"],
    ],
    ["times", ["2024/1/5", "2024/1/5 9:30"], ["2024-01-05T00:00:00", "2024-01-05T09:30:00"], []],
    ["one label in two spellings", ["Café Noir", "Cafe\u0301\u00a0Noir"], ["Café Noir", "Café Noir"], []],
    ["truth values", ["TRUE", "false"], [true, false], []],
  ])("%s", async (_, cells, values, codes) => {
    const table = await read(`key,n,value\n${cells.map((cell, at) => `k${at},${at * 7 + 1},${cell}`).join("\n")}`);
    expect([table.rows.map((row) => row[2]), table.codes]).toEqual([values, codes]);
  });

  test("only a column named as a date has its plain numbers read as dates", async () => {
    const table = await read("date,days,sales to date,売上/日\n45296,45296,45296,45296\n45297,45297,45297,45297\n");
    expect([table.rows[0], table.codes]).toEqual([["2024-01-05", 45296, 45296, 45296], ["serial_dates"]]);
  });

  test("notes can be in Japanese", async () => {
    const [table] = await readTables(sourceFile("a.csv", "県,n\n北,1\n合計,1\n"), {}, "ja");
    expect(table.notes[0].message).toContain("合計の行");
  });
});

test.each([
  ["a.csv", "a,b\n", "no_table"],
  ["a.csv", new Uint8Array([1, 0, 0, 2, 3, 0, 0, 0, 4, 5]), "unsupported_format"],
  ["a.xls", new Uint8Array([0xd0, 0xcf, 0x11, 0xe0, 0]), "damaged_file"],
  ["a.xlsx", "PK\x03\x04 cut short", "damaged_file"],
  ["a.json", '[{"a": 1}', "damaged_file"],
  ["a.xlsx", new Uint8Array(33 * 1024 * 1024), "file_too_large"],
])("%s that cannot be read is refused with the reason (%#)", async (name, content, code) => {
  await expect(readTables(sourceFile(name, content))).rejects.toMatchObject({ name: "SourceError", code });
});
