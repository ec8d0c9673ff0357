// The one rule, that a file's text and values are those that it shows, for each kind of text in each format.
import { describe, expect, test } from "vitest";
import { kindsLeftOut, read, tablesIn, textIn } from "../../test/support/reading.ts";
import { sourceFile } from "../../test/support/source-file.ts";
import { FORMATS, write } from "../../test/support/writers.ts";
import { reword } from "../core/messages.ts";
import { shownText } from "./spans.ts";
import { readTables } from "./tables.ts";

const SENTENCES = [
  ["struck", ["A bed costs ", ["struck", "$61"], " $74 a night."], "A bed costs $74 a night.", ["struck"]],
  ["struck, in Japanese", ["宿泊料は", ["struck", "6100"], "7400円である。"], "宿泊料は7400円である。", ["struck"]],
  ["deleted", ["Guests stay ", ["deleted", "3"], "5 nights."], "Guests stay 5 nights.", ["struck"]],
  ["hidden", ["The hut has 2", ["hidden", "99"], " stoves."], "The hut has 2 stoves.", ["hidden"]],
  [
    "marked",
    ["The hut has 36", ["raised", "4"], " beds.", ["raised", "12"], " All are dry."],
    "The hut has 36 beds. All are dry.",
  ],
  ["marked, in Japanese", ["定員は36", ["raised", "1)"], "人である。"], "定員は36人である。"],
  ["marked before a counter", ["管理人は2", ["raised", "3"], "名である。"], "管理人は2名である。"],
  ["with cents", ["Soup costs $6", ["raised", "45"], " a bowl."], "Soup costs $6.45 a bowl."],
  ["with a power", ["The loft has 40 m", ["raised", "2"], " of floor."], "The loft has 40 m² of floor."],
  ["under ruby", ["小屋は", ["ruby", "剱沢", "つるぎさわ"], "にある。"], "小屋は剱沢にある。"],
  ["with a fraction", ["Snow covers ", ["fraction", "5", "4"], " of the trail."], "Snow covers 4/5 of the trail."],
];

const HEADER = ["Hut", "Beds", "Stoves"];
const CELLS = [
  ["struck", [["struck", "19"], "36"], 36],
  ["corrected with an arrow", [["struck", "19"], "→36"], 36],
  ["deleted", [["deleted", "19"], "36"], 36],
  ["hidden", ["36", ["hidden", "00"]], 36],
  ["marked", ["36", ["raised", "2"]], 36],
  ["with cents", ["$36", ["raised", "50"]], 36.5],
];

describe.each(FORMATS)("%s", (format) => {
  const sentences = SENTENCES.map(([kind, runs, ...rest]) => [kind, write(format, [runs]), ...rest]);
  test.each(sentences.filter(([, file]) => file))("text that is %s", async (_, file, shown, leftOut) => {
    expect(await textIn(...file)).toBe(shown);
    expect(kindsLeftOut(await read(...file))).toEqual(leftOut);
  });

  const marked = (text, mark, rest = ".") => [text, ["raised", mark], rest];
  test.skipIf(format === "Markdown").each([
    ["the mark before", [marked("It has 36 beds", "11"), marked("A bed costs $45", "12")], "$45."],
    ["its note", [marked("A bed costs $45", "12"), [["raised", "12"], " In summer."]], "$45."],
    [
      "nothing",
      [marked("It has 36 beds", "12"), marked("A bed costs $45", "12"), [["raised", "12"], " Dry."]],
      "$45.12.",
    ],
  ])("two raised digits after a price, which %s shows to be a mark", async (_, paragraphs, price) => {
    const file = write(format, paragraphs);
    expect((await textIn(...file)).match(/\$\S+/)[0]).toBe(price);
  });

  test.skipIf(format === "Markdown").each([
    ["its note", [[["raised", "4"], " In summer."]], "10 beds"],
    ["nothing", [marked("It has two stoves", "3")], "10⁴ beds"],
  ])("a raised digit after 10, which %s shows to be a mark", async (_, others, shown) => {
    expect(await textIn(...write(format, [marked("It has 10", "4", " beds."), ...others]))).toContain(shown);
  });

  const withCell = (cell) => write(format, [], [HEADER, ["Col", cell, "2"], ["Tarn", "14", "1"], ["Scree", "8", "3"]]);
  const cells = CELLS.map(([kind, runs, value]) => [kind, withCell(runs), value]).filter(([, file]) => file);
  if (cells.length === 0) return;

  test.each(cells)("a cell that is %s", async (_, file, value) => {
    expect(await tablesIn(...file)).toEqual([[HEADER, ["Col", value, 2], ["Tarn", 14, 1], ["Scree", 8, 3]]]);
  });

  test("a merged amount with a unit counts once", async () => {
    const rows = [
      ["部署", "予算", "人数"],
      ["営業", { text: "12万円", rows: 2 }, "3"],
      ["企画", null, "4"],
      ["総務", "3万円", "5"],
    ];
    const [table] = await tablesIn(...write(format, [], rows));
    expect(table.map((row) => row[1])).toEqual(["予算", 120_000, null, 30_000]);
  });

  test("a fraction alone in its cell is no whole number", async () => {
    const [table] = await tablesIn(...withCell([["fraction", "2", "1"]]));
    expect(table[1]).toEqual(["Col", "1/2", 2]);
  });

  test("a merged amount counts once", async () => {
    const rows = [HEADER, ["Col", { text: "50", rows: 2 }, "2"], ["Tarn", null, "1"], ["Scree", "8", "3"]];
    expect(await tablesIn(...write(format, [], rows))).toEqual([
      [HEADER, ["Col", 50, 2], ["Tarn", null, 1], ["Scree", 8, 3]],
    ]);
  });
});

test("a table's notes say what its file left out, in either language", async () => {
  const file = write("DOCX", [], [HEADER, ["Col", [["struck", "19"], "36"], "2"], ["Tarn", "14", "1"]]);
  const [{ notes }] = await readTables(sourceFile(...file), {}, "ja");
  expect(notes[0].message).toContain("取り消し線");
  expect(reword(notes[0], "en").message).toBe("Left out of a.docx: struck-out or deleted text.");
});

test.each([
  ["10", "6", " cells", "10⁶ cells"],
  ["10", "6", "個", "10⁶個"],
  ["10", "2", "社", "10社"],
  ["2", "3", "通り", "2³通り"],
  ["3 s", "−1", "", "3 s⁻¹"],
  ["x", "n", " grows", "x^n grows"],
  ["5", "2", " = 25", "5² = 25"],
  ["the 21", "st", " day", "the 21st day"],
  ["Acme", "®", " soap", "Acme® soap"],
  ["traces of ", "137", "Cs", "traces of ¹³⁷Cs"],
  ["1", "1", "/2 cups", "1 1/2 cups"],
  ["12", "m", " in all", "12 in all"],
  ["10", "1", " huts", "10 huts"],
  ["rose 4%", "2,3", ".", "rose 4%."],
  ["300円", "注1", "です", "300円です"],
  ["300", "※", "円", "300円"],
  ["in 1981.", ": 228", " Then", "in 1981. Then"],
  ["costs $450.", "12", " Then", "costs $450. Then"],
  ["$3", "12", " million", "$3 million"],
  ["$3,200,000", "12", " in all", "$3,200,000 in all"],
  ["$6.", "45", " a bowl", "$6.45 a bowl"],
  ["6", "45", " €", "6.45 €"],
])("%s with a raised %s", (before, raised, after, shown) => {
  expect(shownText([{ text: before }, { text: raised, raised: true }, { text: after }])).toBe(shown);
});
