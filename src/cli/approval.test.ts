import { PassThrough } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { askApproval } from "./approval.ts";

const CLEAR_LINE = "\u0015";
const CTRL_C = "\u0003";

/** Each of `chunks` reaches the terminal at once, as a paste does. */
async function answering(chunks, questions = []) {
  const [input, output] = [new PassThrough(), new PassThrough().resume()];
  const approval = askApproval(
    { plan: ["Fares", "History"], questions, lang: "en" },
    { input, output, terminal: true },
  );
  for (const chunk of chunks) {
    await setImmediate();
    input.write(chunk);
  }
  return approval;
}

test.each([
  ["Enter approves", ["\r"], {}],
  ["a full-width y approves", ["ｙ\r"], {}],
  ["q leaves the run paused", ["q\r"], undefined],
  ["Ctrl-C during an edit leaves it paused", ["e\r", CTRL_C], undefined],
  ["other words are a comment", ["Add costs\r"], { comment: "Add costs" }],
  ["a pasted comment is kept whole", ["Add costs\r\rand 運賃"], { comment: "Add costs\nand 運賃" }],
  [
    "an edit changes, strikes out and adds lines",
    ["e\r", " in 2024\r", `${CLEAR_LINE}\r`, "Costs\r", "\r"],
    { plan: ["Fares in 2024", "Costs"] },
  ],
  [
    "pasted lines each become an item",
    ["e\r", `${CLEAR_LINE}Costs\rStaff\rRoutes`, "\r", "\r"],
    { plan: ["Costs", "Staff", "Routes", "History"] },
  ],
])("%s", async (_, chunks, expected) => {
  expect(await answering(chunks)).toEqual(expected);
});

test.each([
  ["an answer goes back to the planner", ["\r", "2024\r"], { answers: ["", "2024"] }],
  ["with none, the plan is put to the user", ["\r", "\r", "\r"], {}],
])("of the planner's questions, %s", async (_, chunks, expected) => {
  const questions = ["Which line?", "Which year?"].map((question) => ({ question, assumption: "All are covered." }));
  expect(await answering(chunks, questions)).toEqual(expected);
});
