import { expect, test } from "vitest";
import { ArithmeticError, calculate } from "./arithmetic.ts";

test.each([
  ["0.1 + 0.2", "0.3"],
  ["約1,400万 + 830万", "22300000"],
  ["（２５０−２００）÷２００×１００", "25"],
  ["$4.6 billion * 8%", "368000000"],
  ["-2^2 + 2**-1", "-3.5"],
  ["1 / 3 * 3", "1"],
  ["12345678901234567890 + 1", "12345678901234567891"],
])("computes %s exactly", (expression, text) => {
  expect(calculate(expression).text).toBe(text);
});

test("rounds a result that does not end, and lists the operands", () => {
  expect(calculate("2 / 3").text).toBe("0.666666666666667");
  expect(calculate("1.21 ^ (1/2)").value).toBe(1.1);
  expect(calculate("1,400万 * 8%").operands.map(({ text }) => text)).toEqual(["1,400万", "8%"]);
});

test.each(["", "1 +", "1 / 0", "(1", "process.exit()", "9^9^9", "(-1)^0.5", `${"(".repeat(500)}1`])(
  "refuses %j",
  (expression) => expect(() => calculate(expression)).toThrow(ArithmeticError),
);
