import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { labelOf, RESEARCH_ROLES } from "../../test/support/agent.ts";
import { folder } from "../../test/support/files.ts";
import { httpReply, type ModelRequest, scriptedModel } from "../../test/support/model-server.ts";
import { type Evaluation, evaluate } from "./evaluate.ts";
import type { Row } from "./records.ts";

const jsonl = (...items: object[]) => items.map((item) => JSON.stringify(item)).join("\n");
const source = "The Tomari funicular carried 238,400 passengers in 2022.";
const question = "How many passengers did the Tomari funicular carry?";

function setUp(options: Partial<Evaluation>) {
  const data = folder({
    "qa/docs/traffic.md": `# Traffic\n\n${source}`,
    "qa/docs/history.md": "# History\n\nThe Tomari funicular first took passengers in 1929.",
    "qa/questions.jsonl": jsonl(
      { id: "a", question, answers: ["238,400"], docs: ["traffic.md"] },
      { id: "b", question: `${question} Be exact.`, answers: ["238,400"], docs: ["traffic.md"] },
    ),
    "claims/claims.jsonl": jsonl(
      { id: 1, claim: source, source, supported: true },
      { id: 2, claim: source.replace("238", "283"), source, supported: false },
    ),
    "analysis/tables/rides.csv": "car,fare\nA,100\nB,205\n",
    "analysis/questions.jsonl": jsonl({
      id: 0,
      question: "What is the mean fare?",
      constraints: "",
      format: "@mean[value]",
      table: "rides.csv",
      level: "easy",
      answers: [["mean", "152.5"]],
    }),
  });
  const rows: Row[] = [];
  const evaluation: Evaluation = {
    ...{ data, results: folder(), model: "none", env: {}, tables: ["ask"], n: 2, seed: 1 },
    onTrial: (row) => rows.push(row),
    ...options,
  };
  const row = (system: string, withheld = false) =>
    rows.find((one) => one.system === system && one.withheld === withheld);
  return { evaluation, rows, row };
}

/** Answers from the passages when it can, and otherwise makes a figure up. */
function guesser(request: ModelRequest) {
  const knows = request.user.includes("238,400");
  const cite = request.user.includes("<evidence") ? ` [${labelOf(request, "Tomari")}]` : "";
  const today = ` ${/Today is [\d-]+\./.exec(JSON.stringify(request.body))?.[0]}`;
  const answer = `The Tomari funicular carried ${knows ? "238,400" : "999,111"} passengers${cite}.${cite ? "" : today}`;
  const { role, fields } = request;
  if (fields.includes("found")) return { answer, found: true };
  if (fields.includes("repairs")) return { repairs: [] };
  if (fields.includes("complete")) return { advice: "", complete: true, queries: [] };
  if (fields.includes("enough")) return { reason: "", enough: true, subtopics: [] };
  if (fields.includes("subtopics")) return RESEARCH_ROLES.planner!(request, 1);
  return fields.length > 0 ? RESEARCH_ROLES[role]!(request, 1) : answer;
}

test.each(["ask", "research"] as const)(
  "%s: an invented figure is counted for the system that delivers it",
  async (table) => {
    const model = await scriptedModel(guesser);
    const { evaluation, rows, row } = setUp({ model: model.name, env: model.env, tables: [table], n: 1 });
    const tables = await evaluate(evaluation);

    for (const system of ["no-model", "baseline", "uratori"])
      expect(row(system)).toMatchObject({ right: true, sourceless: [] });
    expect(row("baseline", true)).toMatchObject({ right: false, abstained: false, sourceless: ["999,111"] });
    expect(row("uratori", true)).toMatchObject({
      sourceless: [],
      standIn: true,
      removed: [expect.stringContaining("999,111")],
    });
    expect(row("baseline")?.calls).toBe(table === "ask" ? 1 : 6);
    expect(rows.reduce((sum, { calls }) => sum + calls, 0)).toBe(model.requests.length);
    expect(tables).toContain("| qa | uratori | 1 | 100% (21–100) |");
  },
);

test("both systems may abstain", async () => {
  const model = await scriptedModel((request) =>
    request.fields.includes("found") && !request.user.includes("238,400")
      ? { answer: "", found: false }
      : guesser(request),
  );
  const { evaluation, row } = setUp({ model: model.name, env: model.env, n: 1 });
  await evaluate(evaluation);
  for (const system of ["baseline", "uratori"])
    expect([row(system)?.abstained, row(system, true)?.abstained]).toEqual([false, true]);
});

test("a stopped evaluation goes on where it was, even after half a line", async () => {
  const { evaluation, rows } = setUp({});
  const stop = new AbortController();
  const onTrial = (row: Row) => rows.push(row) === 3 && stop.abort();
  expect(await evaluate({ ...evaluation, signal: stop.signal, onTrial })).toContain("1 of 2 cases");
  appendFileSync(join(evaluation.results, "results.jsonl"), '{"table":"as');
  expect(await evaluate(evaluation)).toContain("2 of 2 cases");
  expect(rows.map(({ right }) => right)).toEqual([true, false, true, false]);
});

test("claims and analyses are scored with no model", async () => {
  const tables = await evaluate(setUp({ tables: ["check", "analyze"], concurrency: 2 }).evaluation);
  expect(tables).toContain("| claims | rules | 2 | 100% (21–100) | 100% (21–100) | 100% (44–100) |");
  expect(tables).toContain("| analysis | no-model | 1 | 100% (21–100) | 1 of 1 |");
});

test("a model that keeps failing stops the evaluation, and its trials can be run again", async () => {
  let refusing = true;
  const model = await scriptedModel((request) => (refusing ? httpReply(401) : guesser(request)));
  const { evaluation, rows } = setUp({ model: model.name, env: model.env, systems: ["baseline"] });
  await expect(evaluate(evaluation)).rejects.toThrow("4 trials in a row failed");
  refusing = false;
  await evaluate({ ...evaluation, retryFailed: true });
  expect(rows.map(({ failure }) => failure === undefined)).toEqual([...Array(4).fill(false), ...Array(4).fill(true)]);
});

test("bad data is named by file and line", async () => {
  const data = folder({ "claims/claims.jsonl": '\n{"id":1}' });
  await expect(evaluate(setUp({ data, tables: ["check"] }).evaluation)).rejects.toThrow("claims.jsonl:2");
});
