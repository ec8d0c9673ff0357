import { expect, test } from "vitest";
import { leansBack, pointsBack, withoutConnective } from "./discourse.ts";

test.each([
  ["However, the pier closed.", "The pier closed.", false],
  ["But it reopened.", "It reopened.", true],
  ["In 2020, it reopened.", "In 2020, it reopened.", true],
  ["しかし同社は撤退した。", "同社は撤退した。", true],
  ["また、桟橋も閉じた。", "桟橋も閉じた。", false],
])("%s leans on the sentence before", (sentence, alone, points) => {
  expect([leansBack(sentence), withoutConnective(sentence), pointsBack(sentence)]).toEqual([true, alone, points]);
});

test.each(["Items were sold.", "Andorra is small.", "またたびを植えた。"])("%s stands alone", (sentence) => {
  expect([leansBack(sentence), withoutConnective(sentence)]).toEqual([false, sentence]);
});
