import { expect, test } from "vitest";
import { figuresInLabel } from "./labels.ts";
import { parsePeriod, scanPeriods } from "./periods.ts";
import { monthsOfRange, scanRanges } from "./ranges.ts";

const found = (text) => scanPeriods(text).map(({ start, end, bare, ...parts }) => [text.slice(start, end), parts]);

test.each([
  ["Sales rose in Q1 FY2024.", [["Q1 FY2024", { year: 2024, fiscal: true, quarter: 1 }]]],
  ["in the second half of 2023", [["second half of 2023", { year: 2023, half: 2 }]]],
  ["令和5年度上期の売上", [["令和5年度上期", { year: 2023, fiscal: true, half: 1 }]]],
  ["2024年3月期第2四半期", [["2024年3月期第2四半期", { year: 2024, fiscal: true, closingMonth: 3, quarter: 2 }]]],
  [
    "4〜5月に集中",
    [
      ["4", { month: 4 }],
      ["5月", { month: 5 }],
    ],
  ],
  [
    "2024年4〜6月",
    [
      ["2024年4", { year: 2024, month: 4 }],
      ["6月", { month: 6 }],
    ],
  ],
  [
    "over 2019–21",
    [
      ["2019", { year: 2019 }],
      ["21", { year: 2021 }],
    ],
  ],
  [
    "March 6–9, 2025",
    [
      ["March 6", { year: 2025, month: 3, day: 6 }],
      ["9, 2025", { year: 2025, month: 3, day: 9 }],
    ],
  ],
  ["the 1990s", [["1990s", { year: 1990, lastYear: 1999 }]]],
  ["November - 2015", [["November - 2015", { year: 2015, month: 11 }]]],
  ["It hired 2024 workers, Theresa May said, and 1500人 in the first half of the match.", []],
])("finds the periods in %s", (text, periods) => expect(found(text)).toEqual(periods));

test.each([
  ["2024", { year: 2024 }],
  ["FY24", { year: 2024, fiscal: true }],
  ["平成元年", { year: 1989 }],
  ["令和5年(2023年)", { year: 2023 }],
  ["2024Q3", { year: 2024, quarter: 3 }],
  ["2024-H1", { year: 2024, half: 1 }],
  ["Sep", { month: 9 }],
  ["１２月", { month: 12 }],
  ["2024-03", { year: 2024, month: 3 }],
  ["10年", undefined],
  ["1200", undefined],
  ["2024 sales", undefined],
])("reads the label %s", (label, period) => expect(parsePeriod(label)).toEqual(period));

test.each([
  ["2023年11月から2月まで", "2023-11", "2024-2"],
  ["between January and March 2024", "2024-1", "2024-3"],
  ["令和3〜5年度", "2021-4", "2024-3"],
  ["2022〜2023年度", "2022-4", "2024-3"],
  ["2024年3月期", "2023-4", "2024-3"],
  ["2023年度第4四半期", "2024-1", "2024-3"],
  ["after 2020", "2021-1", "open"],
  ["2020年以前", "open", "2020-12"],
])("%s runs from %s to %s", (text, from, to) => {
  const [range, ...others] = scanRanges(text);
  const written = (month) => (Number.isFinite(month) ? `${Math.floor(month / 12)}-${(month % 12) + 1}` : "open");
  expect([range.start, range.end, others]).toEqual([0, text.length, []]);
  expect(Object.values(monthsOfRange(range)).map(written)).toEqual([from, to]);
});

test("tells the numbers that name a row or a column from figures", () => {
  expect(["10年金利", "First class", "Top 10 in 2024", "95% CI"].flatMap(figuresInLabel)).toEqual([]);
  expect(["up 37%", "売上 4,200円", "20代"].map(figuresInLabel)).toEqual([[37], [4200], []]);
});
