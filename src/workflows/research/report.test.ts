// What a report has besides its sentences: a title, a length, counts of sources, a chart, and its revisions.
import { describe, expect, test } from "vitest";
import { FUNICULAR, labelOf, QUESTION, RESEARCH_ROLES, scriptedAgent } from "../../../test/support/agent.ts";
import { cited, FACTS } from "../../../test/support/research.ts";
import { evidenceOf } from "../../../test/support/verify.ts";
import { independentGroups } from "./independence.ts";

async function report(script, options = {}, question = QUESTION) {
  const scripted = await scriptedAgent({ ...RESEARCH_ROLES, ...script }, { docs: FUNICULAR, ...options });
  return { ...scripted, result: await scripted.agent.research(question).result };
}
const codes = (notices) => notices.map(({ code }) => code);

test.each([
  ["Traffic on the Tomari funicular in 2022", "Traffic on the Tomari funicular in 2022"],
  ["A record 999,000 riders", QUESTION],
])("the writer's title %j gives %j", async (written, title) => {
  const { result } = await report({ writer: (request) => `# ${written}\n\n${RESEARCH_ROLES.writer(request)}` });
  expect(result.text).toMatch(`# ${title}\n\n## Summary`);
});

describe("a length", () => {
  test("gives the writer room, and is named in the gaps when the sources cannot fill it", async () => {
    const { result, asked } = await report({}, { instructions: "20,000 characters" });
    const [{ body, user }] = asked("writer");
    expect(body.max_completion_tokens ?? body.max_tokens).toBeGreaterThan(8000);
    expect(user).toContain("about 3200 words");
    expect([result.status, codes(result.gaps)]).toEqual(["partial", ["length_missed"]]);
  });

  test.each([
    ["in at most 20 words", undefined],
    ["Open with a summary of 200 words", ""],
  ])("of %j is no gap", async (instructions, length) => {
    const planner = (request) => ({ ...RESEARCH_ROLES.planner(request), length });
    expect((await report({ planner }, { instructions })).result.status).toBe("complete");
  });
});

describe("an unclear question", () => {
  const questions = [
    { question: "Which year?", assumption: "The latest year in the sources is meant." },
    { question: "Return trips?", assumption: "Each ride counts once." },
  ];
  const planner = (request) => ({ ...RESEARCH_ROLES.planner(request), questions });

  test("is answered with a word on how it was understood", async () => {
    const { result, agent } = await report({ planner });
    expect(result.text).toContain(
      "\n\n> **How the question was understood:** The latest year in the sources is meant. Each ride counts once.\n\n## Summary",
    );
    expect((await agent.runs.verify(result.id)).findings).toEqual([]);
  });

  test("is put to the user once under approval, with the likely cost", async () => {
    const modelSettings = { "openai/scripted": { price: { input: 1, output: 5 } } };
    const { result: paused, agent, asked } = await report({ planner }, { approve: true, modelSettings });
    expect(paused).toMatchObject({ status: "paused", questions });
    expect(paused.estimate.costUsd).toBeGreaterThan(paused.estimate.tokens / 1e6);
    await expect(agent.runs.resume(paused.id, { answers: ["a", "b", "c"] })).rejects.toThrow("asked 2");

    const again = await (await agent.runs.resume(paused.id, { answers: ["Only 2022"] })).result;
    expect(again).toMatchObject({ status: "paused", questions: [] });
    const { text } = await (await agent.runs.resume(paused.id)).result;
    for (const role of ["planner", "researcher", "writer"]) expect(asked(role).at(-1).user).toContain("Only 2022");
    expect(text).toContain("understood:** Each ride counts once.\n");
  });
});

describe("independent sources", () => {
  const STORY = `${FACTS.traffic}, its operator said on Monday, and weekend cars were often full.`;
  const at = (uri, text, label) => evidenceOf(text, { label, source: { uri, title: label } });

  test("do not share a site or a text", () => {
    const groups = independentGroups([
      at("https://wire.test/a", STORY, "E1"),
      at("https://www.wire.test/b", "Riders numbered 238,400.", "E2"),
      at("https://blog.test/c", `From the wire: ${STORY}`, "E3"),
      at("https://town.test/d", "The town counted 238,400 fares on the hill line.", "E4"),
    ]);
    expect(groups.map((group) => group.map(({ label }) => label))).toEqual([["E1", "E2", "E3"], ["E4"]]);
  });

  test("are counted where each bears out a whole finding of the summary", async () => {
    const census =
      "Counted at the gates by the prefecture over twelve months. In 2022, 238,400 passengers the Tomari funicular carried.";
    const docs = [
      { title: "Wire", text: STORY },
      { title: "Reprint", text: `From the wire: ${STORY}` },
      { title: "Census", text: census },
      FUNICULAR[2],
    ];
    const joined = `${FACTS.traffic}, and its passengers pay 650 yen`;
    const { result, agent, asked } = await report(
      {
        writer: (request) =>
          `## Summary\n\n${FACTS.traffic} [E1][E2][E3]. ${joined} [E1][${labelOf(request, "650 yen")}].`,
        judge: ({ user }) => ({
          verdicts: [...user.matchAll(/^Claim (\d+): (.*)/gm)].flatMap(([, claim, text]) =>
            text.includes("650") ? [] : { claim: Number(claim), verdict: "supported", quote: "238,400 passengers" },
          ),
        }),
      },
      { docs },
    );
    expect(asked("writer")[0].user).toContain("E2 and E1 are copies of one text");
    expect(result.claims.map((claim) => claim.independentSources)).toEqual([2, undefined]);
    expect(result.text).toMatch(/2022\.(\[\^\d\])+ \(2 independent sources\) The/);
    expect((await agent.runs.verify(result.id)).findings).toEqual([]);
  });
});

describe("a chart", () => {
  const table = (last) => `| Year | Fare |\n|---|---|\n| 2020 | 500 yen |\n| 2021 | 600 yen |\n| 2022 | ${last} |`;
  const charted = (last, inSource = last) =>
    report(
      {
        writer: () => `## Fares\n\n${table(last).replaceAll(/ \|$(?<=yen \|)/gm, " [E1] |")}\n![Fares by year](chart)`,
      },
      { docs: [{ title: "Tomari funicular fares", text: table(inSource) }] },
    );

  test("is drawn under a proved table that asks for one", async () => {
    const { result, agent } = await charted("650 yen");
    expect(result.text).toMatch(/650 yen\S* \|\n\n!\[Fares by year\]\(charts\/figure-1\.png\)\n\n## References/);
    expect(String(Buffer.from(await agent.runs.file(result.id, "charts/figure-1.svg")))).toMatch(/Fares by year/);
    expect((await agent.runs.verify(result.id)).findings).toEqual([]);
  });

  test.each([
    ["a wrong figure", "950 yen", "650 yen"],
    ["a bound", "over 650 yen", "over 650 yen"],
    ["mixed units", "650 million yen a year", "650 million yen a year"],
  ])("is not drawn from %s", async (_, written, inSource) => {
    const { result } = await charted(written, inSource);
    expect(result.text).toContain("600 yen");
    expect(result.text).not.toContain("![");
  });
});

describe("a revision", () => {
  const OPINION = "Folk like the line";
  const script = (edits, missing = []) => ({
    planner: (request) =>
      request.user.includes("is to be changed")
        ? { subtopics: request.user.endsWith("fares") ? [{ topic: "fares", queries: ["fares"] }] : [] }
        : { subtopics: [{ topic: "traffic", queries: ["traffic"] }] },
    researcher: (request) => ({
      notes: "",
      evidence: request.user.endsWith("fares") ? [labelOf(request, "650")] : ["E1", "E2"],
    }),
    writer: (request) =>
      `# Riders\n\n## Summary\n\n${cited(request, FACTS.traffic)} ${OPINION} [E1].\n\n## History\n\n${cited(request, FACTS.history)}`,
    judge: () => ({ verdicts: [{ claim: 1, verdict: "inference", quote: "" }] }),
    "writer:edits": (request) => ({ edits: edits(request), missing }),
  });
  async function revised(change, edits, missing) {
    const scripted = await scriptedAgent({ ...RESEARCH_ROLES, ...script(edits, missing) });
    const { agent } = scripted;
    const before = await agent.research(QUESTION, { docs: FUNICULAR }).result;
    const after = await agent.research(change, { after: before.id, revise: true }).result;
    return { ...scripted, before, after };
  }

  test("adds a section from the earlier run's sources, and does not check the rest again", async () => {
    const { agent, before, after } = await revised("Add a section on fares", (request) => [
      { action: "insert_after", first: 5, last: 5, markdown: `## Fares\n\n${cited(request, FACTS.fares)}` },
    ]);
    expect(after.status).toBe("complete");
    expect(after.text).toContain(`${before.text.split("## References")[0]}## Fares\n\n${FACTS.fares}.[^3]`);
    expect(after.usage.byRole.judge).toBeUndefined();
    expect((await agent.runs.diff(before.id, after.id)).claims).toEqual({
      added: [{ text: `${FACTS.fares}.`, status: "supported" }],
      removed: [],
      changed: [],
      unchanged: 3,
    });
    expect((await agent.runs.verify(after.id)).findings).toEqual([]);
  });

  test("shortens with no research, in the report's own language, and lets no invention in", async () => {
    const { after } = await revised("役員向けに短くして", () => [
      { action: "replace", first: 4, last: 5, markdown: "It has 77 cars [E1]." },
      { action: "replace", first: 5, last: 5, markdown: "An edit of what is gone." },
    ]);
    expect(after).toMatchObject({ lang: "en", status: "complete" });
    expect(after.text).toMatch(
      new RegExp(`^# Riders\n\n## Summary\n\n${FACTS.traffic}.*${OPINION}.*\n\n## References`),
    );
    expect(after.usage.byRole.researcher).toBeUndefined();
  });

  test("that changes nothing says so", async () => {
    const { before, after } = await revised("Make it sing", () => []);
    expect([after.text, after.status, codes(after.gaps)]).toEqual([before.text, "partial", ["not_revised"]]);
  });

  test("needs the run that it revises", async () => {
    const { agent } = await scriptedAgent({}, { docs: FUNICULAR });
    expect(() => agent.research("Shorten it", { revise: true })).toThrow("needs the run");
  });
});
