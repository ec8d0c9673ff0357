import { describe, expect, test } from "vitest";
import { evidenceOf, rule, statusOnceRead } from "../../test/support/verify.ts";
import { applyCalculations, proposalsIn } from "./derived/calculations.ts";
import { splitStatements } from "./statements/statements.ts";

const FERRY = "The Karin ferry opened in 1998. It carried 412,300 passengers in 2023. See https://ferry.test/fares.";

describe("what counts as evidence", () => {
  test("a statement whose figures match stays unchecked until it is read, and quotes the source's own sentence", () => {
    expect(rule("In 2023 the Karin ferry carried about 410,000 passengers.", FERRY)).toMatchObject({
      status: "unchecked",
      values: { outcome: "proved" },
      meaning: { outcome: "open" },
      quotes: expect.arrayContaining([{ label: "E1", quote: "It carried 412,300 passengers in 2023." }]),
      problems: [{ message: "its figures match the evidence, but its wording was not read" }],
    });
  });

  test("without evidence, a figure fails and plain words stay unchecked", () => {
    expect(rule("The ferry carried 5,000 cars.", []).status).toBe("unsupported");
    expect(rule("The ferry carries cars.", [])).toMatchObject({ status: "unchecked", kind: "fact" });
  });

  test("a figure from the input may be repeated, and confirms nothing", () => {
    const ruling = rule("The Karin ferry carried 5,000 cars.", FERRY, { input: "Did it carry 5000 cars?" });
    expect(ruling).toMatchObject({ status: "unchecked", values: { problems: [{ code: "figure_from_input" }] } });
  });

  test("a title, heading and publication date are context", () => {
    const source = { uri: "text:a", title: "Karin ferry", publishedAt: "2024-05-02" };
    const evidence = [evidenceOf("Passengers numbered 412,300.", { source, heading: "Traffic in 2023" })];
    expect(statusOnceRead("The Karin ferry had 412,300 passengers in 2023.", evidence)).toBe("supported");
    expect(rule("Karin ferry traffic, as of May 2024: 412,300 passengers.", evidence).status).not.toBe("unsupported");
    expect(rule("The Karin ferry had 412,300 passengers in 2022.", evidence).status).toBe("unsupported");
  });

  test("a figure or address that a tool only echoes confirms nothing, even when copied", () => {
    const text = "The result is 98,765,432. See https://made.test/up.";
    const evidence = [evidenceOf(text, { kind: "tool", echo: '{"sum":"98765432 + 0","url":"https://made.test/up"}' })];
    expect(rule("The result is 98,765,432.", evidence).status).toBe("unsupported");
    expect(rule("See https://made.test/up.", evidence).status).toBe("unsupported");
  });

  test("a figure's rival may stand in another passage of the document", () => {
    const evidence = [
      evidenceOf("北浜市の人口は48万人である。"),
      evidenceOf("南原市の人口は21万人である。", { label: "E2" }),
    ];
    const { status, quotes } = rule("南原市の人口は48万人である。", evidence);
    expect([status, ...quotes.map(({ label }) => label)]).toEqual(["unchecked", "E1", "E2"]);
  });

  test("a figure that another document contradicts in the claim's own words is left to the judge", () => {
    const evidence = [
      evidenceOf("The project cost ¥1.86 billion."),
      evidenceOf("The island association puts the cost at ¥2.1 billion.", { source: { uri: "text:b", title: "B" } }),
    ];
    expect(rule("The island association puts the cost at ¥1.86 billion.", evidence).status).toBe("unchecked");
  });

  test("a link must be a source's, in a source's text, or allowed", () => {
    const status = (link, links = []) => rule(`The Karin ferry [opened](${link}) in 1998.`, FERRY, { links }).status;
    expect(status("https://ferry.test/fares/")).toBe("supported");
    expect(status("charts/a.png", ["charts/a.png"])).toBe("supported");
    expect(status("https://ferry.test/fares?n=9")).toBe("unsupported");
  });

  test.each([
    "Prices may fall 5%, or rise 5%, and nobody said “which.",
    "1,200円、いや2,100円だったかもしれない。",
    "It isn't 3-1 (or 2/3) at 25:61 on 31 February.",
  ])("a copy of the sentence %s is supported", (sentence) => {
    expect(rule(sentence, `Before it.\n${sentence}\nAfter it.`).status).toBe("supported");
  });
});

test("a reason gives the cell that the sentence names, in the report's language", () => {
  const table = "単位：百万円\n\n| 支店 | 売上高 |\n|---|---|\n| 札幌 | 1,250 |\n| 福岡 | 2,030 |";
  const reason = (lang) => rule("福岡の売上高は1,250百万円である。", table, { lang }).problems[0].message;
  expect(reason("en")).toBe("the table has 2,030 百万円 for 福岡, 売上高, not 1,250百万円");
  expect(reason("ja")).toBe("表の「福岡・売上高」は 1,250百万円 ではなく 2,030 百万円 です");
});

test.each([
  ["The operator should add a second deck.", "unchecked", "opinion"],
  ["今後も利用は増えると考えられる。", "unchecked", "opinion"],
  ["## 2.1 Outlook and risks", "unchecked", "opinion"],
  ["Traffic will likely pass 500,000 passengers by 2030.", "unsupported", "opinion"],
  ["## A record 512,300 passengers", "unsupported", "opinion"],
  ["The Karin ferry should carry passengers.", "unchecked", "opinion"],
  ["**Key findings**", "unchecked", "opinion"],
  ["## Recommendations\n\n1. Add a second deck.", "unchecked", "opinion"],
  ["## 提言\n\n- 増便を検討する。", "unchecked", "opinion"],
  ["## Recommendations\n\nThe operator added a restaurant deck.", "unchecked", "fact"],
  ["The operator added a restaurant deck.", "unchecked", "fact"],
])("%s is %s, of the kind %s", (markdown, status, kind) => {
  expect(rule(markdown, FERRY)).toMatchObject({ status, kind });
});

describe("a calculation that the writer asks for", () => {
  const CITIES = "東京の人口は約1,400万人。ニューヨークの人口は約830万人。";
  const SALES = "Sales were $4.2 billion in 2022 and $3.9 billion in 2023. The share was 52% and is now 48%.";
  const BRANCHES = "単位：百万円\n\n| 支店 | 売上高 |\n|---|---|\n| 札幌 | 1,250 |\n| 福岡 | 2,030 |";
  const computed = (draft, evidence, rest = {}) => {
    const { text, calculations } = applyCalculations(draft);
    return {
      text,
      ...rule(text, evidence, { proposals: proposalsIn(splitStatements(text)[0], calculations), ...rest }),
    };
  };

  test.each([
    ["人口の合計は{{= 約1,400万 + 約830万 }}人である。", CITIES, "人口の合計は約2,230万人である。"],
    ["東京の人口はニューヨークの{{= 1400万 / 830万 }}倍である。", CITIES, "東京の人口はニューヨークの1.69倍である。"],
    ["Sales fell {{= (3.9 - 4.2) / 4.2 }}%.", SALES, "Sales fell 7.1%."],
    ["Sales totalled {{= 4.2 billion + 3.9 billion }} dollars.", SALES, "Sales totalled 8.1 billion dollars."],
    ["Sales averaged {{= (4.2 + 3.9) / 2 }} billion dollars.", SALES, "Sales averaged 4.05 billion dollars."],
    ["売上の合計は{{= 4.2 billion + 3.9 billion }}ドルである。", SALES, "売上の合計は81億ドルである。"],
    ["The share fell {{= 52% - 48% }} points.", SALES, "The share fell 4 points."],
    ["売上高の合計は{{= 1,250 + 2,030 }}百万円である。", BRANCHES, "売上高の合計は3,280百万円である。"],
  ])("%s is written in, and can be checked again from the claim", (draft, evidence, expected) => {
    const { text, values, calculation } = computed(draft, evidence);
    expect([text, values.outcome]).toEqual([expected, "proved"]);
    expect(statusOnceRead(text, evidence, { calculations: [calculation] })).toBe("supported");
    expect(rule(text, evidence).status).not.toBe("supported");
  });

  test.each([
    ["人口は{{= 98765432 + 0 }}人である。", CITIES, "operand_not_found"],
    ["人口は{{= 1,400万 * 0 + 77 }}人である。", CITIES, "operand_not_found"],
    ["The share is {{= 52 + 10 }}%.", SALES, "operand_not_found"],
    ["人口は{{= 12 * 30 * 1000 }}人である。", CITIES, "operand_not_found"],
    ["人口は{{= 1,400万 / }}人である。", CITIES, "calculation_failed"],
    ["売上高の合計は{{= 1,250 + 2,030 }}億円である。", BRANCHES, "calculation_differs"],
    ["Sales rose {{= (3.9 - 4.2) / 4.2 }}%.", SALES, "calculation_differs"],
  ])("%s fails", (draft, evidence, code) => {
    const { status, problems } = computed(draft, evidence);
    expect([status, problems[0].code]).toEqual(["unsupported", code]);
  });

  test.each([
    ["The Karin ferry carried {{= 2023 - 1998 }} more passengers in 2023 than in 1998.", true],
    ["The Karin ferry carried {{= 2023 - 1998 }} passengers.", true],
    ["乗客は{{= 2023 - 1998 }}人増えた。", true],
    ["By 2023 the Karin ferry had been open for {{= 2023 - 1998 }} years.", false],
    ["開業から{{= 2023 - 1998 }}年がたった。", false],
  ])("a difference of years is only a time: %s", (draft, isRefused) => {
    expect(computed(draft, FERRY).status === "unsupported").toBe(isRefused);
  });

  test("a stored calculation is computed again, not believed", () => {
    const calculations = ["1,400万 + 830万 = 2,330万"];
    expect(rule("人口の合計は2,330万人である。", CITIES, { calculations }).status).toBe("unsupported");
  });

  test("an operand may come from the input", () => {
    const { status, calculation } = computed("東京の人口の{{= 1,400万 * 35% }}人。", CITIES, { input: "35%なら何人?" });
    expect([status === "unsupported", calculation]).toEqual([false, "1,400万 × 35% = 490万"]);
  });
});

describe("a query's result", () => {
  const table = (text) => [evidenceOf(text, { kind: "table" })];
  const CITIES = table(
    "| city | sales | share |\n|---|---|---|\n| Kobe | 120 | 0.25 |\n| Nara | 300 | 0.625 |\n| Otsu | 60 | 0.125 |\n| Total | 480 | 1 |",
  );
  const YEARS = table("| 年 | 売上 |\n|---|---|\n| 2020 | 10 |\n| 2021 | 8 |\n| 2022 | 12 |\n| 2023 | 15 |");

  test.each([
    ["Nara had the highest sales, at 300, and Otsu the lowest, at 60.", CITIES, "supported"],
    ["Sales were lowest in Otsu.", CITIES, "supported"],
    ["Kobe had the second highest sales.", CITIES, "supported"],
    ["Nara's share was 62.5%.", CITIES, "supported"],
    ["Kobe had the highest sales, at 120.", CITIES, "unsupported"],
    ["Sales were lowest in Nara.", CITIES, "unsupported"],
    ["Excluding Nara, Kobe had the highest sales, at 120.", CITIES, "supported"],
    ["売上は2023年が最も高く、15だった。", YEARS, "supported"],
    ["売上は2021年以降、一貫して増加した。", YEARS, "supported"],
    ["売上は2020年が最も低かった。", YEARS, "unsupported"],
    ["売上は一貫して上昇した。", YEARS, "unsupported"],
    ["売上は2020年の10から2023年の15まで一貫して増加した。", YEARS, "unsupported"],
  ])("%s", (claim, evidence, status) => {
    expect(statusOnceRead(claim, evidence).split(":")[0]).toBe(status);
  });
});
