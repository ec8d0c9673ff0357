import fc from "fast-check";
import { expect, test } from "vitest";
import { queryTerms, termsOf } from "./terms.ts";

const words = (query: string) => [...queryTerms(query)].filter(([, say]) => say >= 0.4).map(([term]) => term);

test.each([
  ["The ferries were carrying", "ferry carried"],
  ["Temüjin's CAFÉ", "temujin cafe"],
  ["４１２，３００", "412300"],
  ["ﾌｪﾘｰ", "フェリー"],
  ["ISO9001", "iso 9001"],
])("%s has the terms of %s", (one, other) => {
  expect(termsOf(one)).toEqual(termsOf(other));
});

test("Japanese gives each pair and each kanji, and no pair across punctuation", () => {
  expect(termsOf("株価、480円")).toEqual(["株", "株価", "価", "480", "円"]);
  expect(termsOf("𠮷田")).toEqual(["𠮷", "𠮷田", "田"]);
});

test("a decimal is one term, and a list of numbers is several", () => {
  expect(termsOf("2.79 and 1,2,3 in 2023.")).toEqual(["2.79", "1", "2", "3", "2023"]);
});

test("stop words are dropped, unless capitals make them a name", () => {
  expect(termsOf("who told us of it")).toEqual(["told"]);
  expect(termsOf("WHO told US")).toEqual(["who", "told", "us"]);
});

test("a query keeps its subject and loses the words that only ask", () => {
  expect(words("How many passengers did the ferry carry?")).toEqual(termsOf("passengers ferry carry"));
  expect(words("りんごの価格について教えてください")).toEqual(["りん", "んご", "価格"]);
  expect(words("何")).toEqual(["何"]);
});

test("a query's terms are safe inside quotation marks, whatever the text", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      for (const term of queryTerms(text).keys()) expect(term).toMatch(/^[^\s"]+$/);
    }),
    { seed: 1, numRuns: 300 },
  );
});
