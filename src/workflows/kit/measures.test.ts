import { expect, test } from "vitest";
import { describeMeasure, inLines, measuresIn, missedMeasures } from "./measures.ts";

test.each([
  ["非エンジニア向けに３行で説明して", ["In 3 lines"]],
  ["三文以内でまとめて", ["At most 3 sentences"]],
  ["200字程度の紹介文", ["In 160 to 240 characters"]],
  ["100〜150文字で", ["In 100 to 150 characters"]],
  ["Explain it in three sentences", ["In 3 sentences"]],
  ["A note of no more than 50 words", ["At most 50 words"]],
  ["Keep it under 280 characters", ["At most 279 characters"]],
  ["Write a 100-word bio with at least 2 paragraphs", ["In 90 to 110 words", "At least 2 paragraphs"]],
  [
    "「安全」と「快適」を含めて、「最高」は使わないで",
    ['Includes "安全"', 'Includes "快適"', 'Does not include "最高"'],
  ],
  ['Do not use the word "very"', ['Does not include "very"']],
  ["20,000 characters", ["In 18000 to 22000 characters"]],
  ["2万字以上", ["At least 20000 characters"]],
  ["A4で10ページ程度", ["In 8 to 12 pages"]],
  ["地方銀行3行の合併について書いて", []],
  ["Describe the 3 lines of the metro", []],
  ["Give each product in two sentences", []],
])("%s", (task, expected) => {
  expect(measuresIn(task, "").map((measure) => describeMeasure(measure, "en"))).toEqual(expected);
});

test("citation marks and markup do not count towards a length", () => {
  expect(missedMeasures("**One** two three [E1].", measuresIn("in exactly 3 words", "en"), "en")).toEqual([]);
  expect(missedMeasures("これは日本語です。", measuresIn("", "en"), "en")).toEqual(["Written in English"]);
});

test.each([
  [
    "in 3 lines",
    "It floats [E1]. It is **big**. [E2] It is slow.",
    "It floats [E1].\nIt is **big**. [E2]\nIt is slow.",
  ],
  ["2行で", "船です。人を運びます。", "船です。\n人を運びます。"],
  ["in 3 lines", "It floats. It is slow.", "It floats. It is slow."],
  ["in at most 3 lines", "It floats. It is slow.", "It floats. It is slow."],
  ["in 2 sentences", "It floats. It is slow.", "It floats. It is slow."],
])("%s: the lines of %j are broken only where that meets the measure", (task, draft, expected) => {
  expect(inLines(draft, measuresIn(task, ""))).toBe(expected);
});
