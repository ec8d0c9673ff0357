import { expect, test } from "vitest";
import { agentWith } from "./support/agent.ts";
import { uratori } from "./support/command.ts";
import { folder } from "./support/files.ts";
import { serve } from "./support/http.ts";
import { write } from "./support/writers.ts";

const CORRECTED = [["A bed at the hut costs ", ["struck", "$61"], " $74 a night."]];

test("a struck figure in a source confirms nothing, and the run says what was left out", async () => {
  const [name, content] = write("ODT", CORRECTED);
  const agent = agentWith({ docs: [folder({ [name]: content })] });
  const text = "A bed at the hut costs $61 a night. A bed at the hut costs $74 a night.";
  const { claims, warnings } = await agent.check(text).result;
  expect(claims.map(({ status }) => status)).toEqual(["unsupported", "supported"]);
  expect(warnings).toContainEqual(expect.objectContaining({ code: "text_left_out" }));
});

test("slides on the web are known by their content, and cited by slide", async () => {
  const origin = await serve((_, response) => response.end(write("PPTX", CORRECTED)[1]));
  const { text, warnings } = await agentWith({ docs: [`${origin}/deck`] }).ask("What does a bed at the hut cost?")
    .result;
  expect(text).toMatch(/costs \$74 a night.*slide 1/s);
  expect(warnings).toContainEqual(expect.objectContaining({ code: "text_left_out" }));
});

test("slides are checked as they are shown", async () => {
  const cwd = folder({ "a.pptx": write("PPTX", CORRECTED)[1], "rates.txt": "A bed at the hut costs $61 a night." });
  const { out, err } = await uratori(["check", "a.pptx", "--docs", "rates.txt"], { cwd });
  expect(out).toContain("a.pptx:slide 1: error");
  expect(err).toContain("Left out of a.pptx: struck-out or deleted text.");
});
