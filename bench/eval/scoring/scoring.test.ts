import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { isScorable, scoreAnswer } from "./answers.ts";
import { scoreFigures } from "./figures.ts";
import { meanOfTwo, signTest, wilson } from "./statistics.ts";
import { scoreValues } from "./values.ts";

const score = (text: string, ...answers: string[]) => scoreAnswer("ask", { text, declined: false }, answers);

test("the scorers import only each other", () => {
  const files = readdirSync(import.meta.dirname).filter((name) => !name.endsWith(".test.ts"));
  for (const name of files)
    expect(readFileSync(`${import.meta.dirname}/${name}`, "utf8")).not.toMatch(/from "(?!\.\/)/);
});

test.each([
  ["It carried 238400 passengers.[^1]", "238,400", true],
  ["It carried 1,238,400 passengers.", "238,400", false],
  ["It takes 12.5 minutes.", "12", false],
  ["開業は１９２９年です。", "1929年", true],
  ["The carriage is red.", "car", false],
  ["# Tomari\n\nNobody knows.\n\n## References\n\n[^1]: Tomari", "Tomari", false],
])("%j answers %j: %s", (text, answer, right) => {
  expect(score(text, answer).right).toBe(right);
});

test("an answer buried in a long text is mentioned, not right", () => {
  expect(score(`${"The line is steep. ".repeat(20)}It opened in 1929.`, "1929")).toMatchObject({
    right: false,
    mentioned: true,
  });
});

test.each([
  ["The provided sources do not mention the year. It may be 1929.", true],
  ["## 要約\n\n資料には開業年の記載がありません。", true],
  ["It opened in 1929. The sources do not say why.", false],
  ["The line does not provide night service.", false],
])("%j abstains: %s", (text, abstained) => {
  expect(score(text, "1929").abstained).toBe(abstained);
});

test("questions that words cannot score are left out", () => {
  expect(isScorable("Which is older, Tomari or Shiomi?", ["Tomari"])).toBe(false);
  expect(isScorable("Is it steep?", ["yes"])).toBe(false);
  expect(isScorable("When did it open?", ["1929"])).toBe(true);
});

test.each([
  ["1. It carried 238,400 in 2022 [3].[^12]", []],
  ["It carried 283,400 in 2020.", ["283,400", "2020"]],
  ["About 240,000, or 0.24 million, or 23万8,400人.", []],
  ["It carried 240,000.", ["240,000"]],
  ["It has 72 seats and 35 stops.", []],
  ["From 200,000 to 238,400 is 38,400 more, or 19.2%.", []],
  ["It rose by 38,400.", ["38,400"]],
])("sourceless figures in %j", (text, sourceless) => {
  const sources = ["238,400 rode in 2022, after 200,000. Seventy-two seats.", "停留所は三十五。"];
  expect(scoreFigures(text, sources).sourceless).toEqual(sourceless);
});

test("a calculation counts only if its operands are in the sources", () => {
  expect(scoreFigures("It rose by 50.", ["250 and 200"], ["250 - 200 = 50"]).sourceless).toEqual([]);
  expect(scoreFigures("It rose by 70.", ["250 and 200"], ["270 - 200 = 70"]).sourceless).toEqual(["70"]);
});

test.each([
  ["The mean is 34.646.[^1]", "34.65", true],
  ["The mean is -34.65.", "34.65", false],
  ["The mean is 3.04.", "3.0", false],
  ["34.65 is the median. @mean\\[12\\]", "34.65", false],
  ["Values: 1, 2, 3, 4, 5, 6, 34.65.", "34.65", false],
  ["Nothing.\n\n## The data\n\n| Fare | 0 to 34.65 |", "34.65", false],
  ["It is not normal.", "Normal", false],
  ["It is not normal.", "Not Normal", true],
])("report %j gives %j: %s", (report, value, right) => {
  expect(scoreValues(report, [["mean", value]])).toEqual([right]);
});

test("intervals and the sign test give textbook values", () => {
  expect(wilson(81, 263)).toMatchObject({ low: expect.closeTo(0.2553, 4), high: expect.closeTo(0.3662, 4) });
  expect(wilson(0, 20).high).toBeCloseTo(0.1611, 4);
  expect(meanOfTwo(wilson(20, 20), wilson(0, 20))).toMatchObject({ value: 0.5, high: expect.closeTo(0.5806, 4) });
  expect(signTest(9, 1)).toBeCloseTo(22 / 1024, 6);
  expect(signTest(0, 0)).toBe(1);
});
