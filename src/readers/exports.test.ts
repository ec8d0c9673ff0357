// Habits of statistics offices, banks and spreadsheets.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sourceFile } from "../../test/support/source-file.ts";
import { readTables } from "./tables.ts";

async function read(...lines: string[]) {
  const [table] = await readTables(sourceFile("table.csv", lines.join("\n")));
  const column = (at: number) => table!.rows.map((row) => row[at]);
  return { ...table!, column, codes: table!.notes.map(({ code }) => code) };
}

const withLabels = (name: string, labels: string[]) => read(`${name},n`, ...labels.map((label) => `${label},7`));

describe("a row's label", () => {
  test.each([
    ["年度", ["平成29年度", "30", "令和元年度", "2"], [2017, 2018, 2019, 2020]],
    ["年", ["H30", "R1", "2"], [2018, 2019, 2020]],
    ["年", ["2019年", "20", "21"], [2019, 2020, 2021]],
    ["年月", ["令和5年11月", "12月", "令和6年1月", "2"], ["2023-11-01", "2023-12-01", "2024-01-01", "2024-02-01"]],
  ])("under %s is completed from the one above: %j", async (name, labels, expected) => {
    const table = await withLabels(name, labels);
    expect([table.column(0), table.codes]).toEqual([expected, ["completed_labels"]]);
  });

  test.each([
    ["Month", ["Jan-23", "Feb-23"], ["2023-01-01", "2023-02-01"]],
    ["Period", ["2023M01", "2023M02"], ["2023-01-01", "2023-02-01"]],
    ["Buchungstag", ["02.03.24", "28.03.24"], ["2024-03-02", "2024-03-28"]],
    ["Seat", ["H30", "R1"], ["H30", "R1"]],
    ["Version", ["02.03.24", "28.03.24"], ["02.03.24", "28.03.24"]],
  ])("under %s is read by that name: %j", async (name, labels, expected) => {
    expect((await withLabels(name, labels)).column(0)).toEqual(expected);
  });

  test("that is written once holds for the rows under it", async () => {
    const years = await read("年,月,額", "2023年,11月,5", ",12月,6", "2024年,1月,7", ",2月,8");
    expect(years.column(0)).toEqual([2023, 2023, 2024, 2024]);
    const towns = await read("town,sex,n", "Naha,men,5", ",women,6", "Kobe,men,7", ",women,8");
    expect(towns.column(0)).toEqual(["Naha", "Naha", "Kobe", "Kobe"]);
  });

  test("that is merely missing stays missing", async () => {
    const table = await read("nickname,name,n", "Bo,Robert,5", ",Ann,6", ",Eve,7", "Liz,Elizabeth,8");
    expect(table.column(0)).toEqual(["Bo", null, null, "Liz"]);
  });
});

test("flags beside figures, and signs for suppressed ones, leave a column numeric", async () => {
  const table = await read("geo;rate", "AT;6.0 b", "BE;6.3 bp", "DE;: c", "FR;(X)", "IT;9.5");
  expect([table.column(1), table.codes]).toEqual([[6, 6.3, null, null, 9.5], ["marked_values"]]);
});

test("names come from the first of several rows of facts about each series", async () => {
  const facts = ["Title,Cash rate,Overnight", "Frequency,Daily,Daily", "Units,Per cent,Per cent", "", "Source,RBA,RBA"];
  const { columns, rows } = await read(...facts, "Series ID,FA,FB", "04-Jan-2024,4.35,4.32", "05-Jan-2024,4.35,4.31");
  expect([columns[1], rows.length]).toMatchObject([{ name: "Cash rate", type: "number", unit: "Per cent" }, 2]);
});

test("a title's unit does not go to the years", async () => {
  const { columns } = await read("(単位:万人)", "年　月 Year,就業者", "2022,6723", "2023,6747");
  expect(columns.map(({ unit }) => unit)).toEqual([null, "万人"]);
});

test("a column's unit does not go to a remark on it", async () => {
  const header = [",東京,東京,大阪", "年　次,気温(℃),気温(℃),気温(℃)", ",,品質情報,"];
  const { columns } = await read(...header, "2022,16.4,8,17.5", "2023,17.6,8,18.0");
  expect(columns.map(({ name, unit }) => [name.split(" ").at(-1), unit])).toEqual([
    ["年次", null],
    ["気温(℃)", "℃"],
    ["品質情報", null],
    ["気温(℃)", "℃"],
  ]);
});

test("a legend under the table is no data", async () => {
  const table = await read("item,a,b", "Food,1,2", "Rent,3,4", "Fuel,5,6", "", "Legend:", "E,use with caution");
  expect([table.rows.length, table.codes]).toEqual([3, ["footnotes"]]);
});

describe("subtotals under names of their own", () => {
  const PARTS = [
    ["Aomori,1204,512", "Iwate,1181,493", "Akita,930,386"],
    ["Kagawa,934,409", "Ehime,1306,601"],
  ] as const;
  // The first is off by one, as a sum of rounded figures is.
  const SUMS = ["North,3316,1391", "South,2240,1010"];

  test.each([
    ["above", [SUMS[0]!, ...PARTS[0], SUMS[1]!, ...PARTS[1]], ["North", "South"]],
    ["below", [...PARTS[0], SUMS[0]!, ...PARTS[1], SUMS[1]!, "Both,5556,2401"], ["North", "South", "Both"]],
  ])("are found %s their parts", async (_, rows, labels) => {
    const { subtotals, codes } = await read("area,people,homes", ...rows);
    expect([subtotals, codes]).toEqual([{ column: "area", labels }, ["total_row"]]);
  });

  test("are not seen in a statement's entries", async () => {
    const entries = ["2024-04-01,Pay,300", "2024-04-02,Rent,210", "2024-04-03,Food,60", "2024-04-04,Bus,30"];
    expect((await read("date,payee,amount", ...entries)).codes).toEqual([]);
  });

  test("are not seen in unrelated figures", async () => {
    const tables = fc.sample(fc.array(fc.noBias(fc.nat(5000)), { minLength: 20, maxLength: 60 }), {
      numRuns: 100,
      seed: 1,
    });
    for (const figures of tables) {
      expect((await read("item,n", ...figures.map((n, at) => `item ${at},${n}`))).subtotals).toBeUndefined();
    }
  });
});
