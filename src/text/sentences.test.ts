import { expect, test } from "vitest";
import { splitSentences } from "./sentences.ts";

test.each([
  ["It rose 3.5%. Then it fell.", ["It rose 3.5%.", "Then it fell."]],
  [
    "Dr. J. Smith of the U.S. Navy came on Jan. 5. He left.",
    ["Dr. J. Smith of the U.S. Navy came on Jan. 5.", "He left."],
  ],
  [
    "It opened. [E1][E2] It closed [E3]. Done.[^1] Yes.",
    ["It opened. [E1][E2]", "It closed [E3].", "Done.[^1]", "Yes."],
  ],
  [
    "社長は「増やす。必ず。」と述べた。[E1]翌年に増えた。",
    ["社長は「増やす。必ず。」と述べた。[E1]", "翌年に増えた。"],
  ],
  ['"Why?" she asked. "No." He left.', ['"Why?" she asked.', '"No."', "He left."]],
  ["1. First item\n2. Second item", ["1. First item", "2. Second item"]],
])("splits %s", (text, expected) => {
  const sentences = splitSentences(text);
  expect(sentences.map((sentence) => sentence.text)).toEqual(expected);
  expect(sentences.map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});
