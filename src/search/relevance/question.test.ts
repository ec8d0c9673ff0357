import { expect, test } from "vitest";
import { questionsIn } from "./question.ts";

test.each([
  ["Why did the Ume line close, and what changed?", ["Why did the Ume line close", "what changed?"]],
  ["Who built the Ume line? Also, who runs the Take line?", ["Who built the Ume line?", "who runs the Take line?"]],
  [
    "梅線はなぜ廃止されたのですか？また、運賃はいくらでしたか？",
    ["梅線はなぜ廃止されたのですか？", "運賃はいくらでしたか？"],
  ],
  ["梅線の廃止の理由と影響", ["梅線の廃止の理由", "影響"]],
  ["What do cats and dogs eat?", ["What do cats and dogs eat?"]],
  ["バスか、または電車で行けますか？", ["バスか、または電車で行けますか？"]],
])("the questions in: %s", (input, expected) => {
  expect(questionsIn(input).map(({ text }) => text)).toEqual(expected);
});

test.each([
  ["Who ran it?", "Who ran it? (riders Ume line 2019)"],
  ["And in 2020?", "And in 2020? (riders Ume line)"],
  ["運賃は？", "運賃は？ (riders Ume line 2019)"],
  ["What is the capital of Peru?", "What is the capital of Peru?"],
  ["How are green tea leaves dried?", "How are green tea leaves dried?"],
])("a follow-up takes the earlier subject only if it has none: %s", (input, query) => {
  expect(questionsIn(input, "How many riders did the Ume line have in 2019?")).toEqual([{ text: input, query }]);
});
