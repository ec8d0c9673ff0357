import { expect, test } from "vitest";
import { parseDate, scanDates } from "./dates.ts";

test.each([
  ["S49.9.24", "1974-09-24", "day"],
  ["令和6年4月1日", "2024-04-01", "day"],
  ["平成元年１月８日（日）", "1989-01-08", "day"],
  ["2024/1/4", "2024-01-04", "day"],
  ["31.12.1995", "1995-12-31", "day"],
  ["Jan 5 2024", "2024-01-05", "day"],
  ["Friday, 5th January 2024", "2024-01-05", "day"],
  ["05-Jan-24", "2024-01-05", "day"],
  ["2024-03", "2024-03-01", "month"],
  ["2024年3月", "2024-03-01", "month"],
  ["2024-01-04T09:30:15.250Z", "2024-01-04T09:30:15", "time"],
  ["1/13/2024 1:05 PM", "2024-01-13T13:05:00", "time"],
  ["2024年1月4日9時5分", "2024-01-04T09:05:00", "time"],
])("reads the cell %s", (text, iso, precision) => {
  expect(parseDate(text)).toMatchObject({ iso, precision, ambiguous: false });
});

test.each(["2023-02-29", "2024", "2024.1", "1.2.3", "13/13/2024", "4月1日", "2024-01-04 25:00", "May"])(
  "the cell %s is no date",
  (text) => expect(parseDate(text)).toBeUndefined(),
);

test("says when day and month could be either way round", () => {
  expect(parseDate("01/02/2024")).toMatchObject({ iso: "2024-01-02", ambiguous: true });
  expect(parseDate("01/02/2024", { order: "dmy" })).toMatchObject({ iso: "2024-02-01", ambiguous: false });
  expect(parseDate("13/02/2024")).toMatchObject({ iso: "2024-02-13", ambiguous: false, order: "dmy" });
});

test("finds dates in prose, with only the parts that they state", () => {
  const found = scanDates("On March 7, 2019 and in May 2020, 5 may go. 令和6年の4月1日。");
  expect(found.map(({ year, month, day }) => [year, month, day])).toEqual([
    [2019, 3, 7],
    [2020, 5, undefined],
    [2024, undefined, undefined],
    [undefined, 4, 1],
  ]);
});
