import { expect, test } from "vitest";
import { listItem } from "./prompting.ts";

test.each([
  ["1. Group the\n rows", "Group the rows"],
  ["Step 2: Add them", "Add them"],
  ["3．集計する", "集計する"],
  ["- History", "History"],
  ["2.5 million passengers", "2.5 million passengers"],
  ["2024: the first full year", "2024: the first full year"],
  ["-3% in May", "-3% in May"],
])("the list item %j is %j", (item, expected) => {
  expect(listItem(item)).toBe(expected);
});
