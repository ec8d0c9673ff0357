import { expect, test } from "vitest";
import { agentWith, FUNICULAR } from "../../test/support/agent.ts";
import { checkInputSize } from "./input-limits.ts";

test.each([
  ["brackets", `${"[".repeat(20_000)}x${"]".repeat(20_000)}`, /line 1, .* 2,000 brackets/],
  ["quotations", `Intro.\n\n${">".repeat(2000)} Old.`, /line 3, .* 50 levels/],
  ["lists", `${"- ".repeat(2000)}Old.`, /50 levels/],
  ["emphasis over many lines", "*a\n".repeat(3000), /line 2001, .* 2,000 brackets and marks/],
  ["underlines", "a\n=\n".repeat(6000), /5,000 lines/],
  ["length", "Old. ".repeat(200_000), /1,000,000 characters, and the most is 500,000/],
])("check refuses a text that is past the limit on %s", (_, text, reason) => {
  expect(() => agentWith({ docs: FUNICULAR }).check(text)).toThrow(reason);
});

test("a question or a query of a megabyte is refused", async () => {
  const [agent, question] = [agentWith({ docs: FUNICULAR }), "Why? ".repeat(200_000)];
  expect(() => agent.ask(question)).toThrow(/the most is 50,000/);
  await expect(agent.search(question)).rejects.toMatchObject({ code: "input_too_long" });
});

test("what people write is taken", () => {
  const parts = [
    "> > > A reply to a reply.",
    "-".repeat(300),
    "- a\n  - b\n    - c\n      - d",
    "| **a** | [1] |\n".repeat(3000),
    "- **Point** [2]\n".repeat(6000),
    "一行ごとの段落。\n".repeat(8000),
  ];
  expect(() => checkInputSize("check", parts.join("\n\n"))).not.toThrow();
});
