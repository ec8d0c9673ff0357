import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { FUNICULAR, RESEARCH_ROLES, scriptedAgent } from "../../../test/support/agent.ts";
import { optional } from "../../../test/support/model-server.ts";
import {
  ALMANAC,
  BROAD_QUESTION,
  cited,
  DEEP_ROLES,
  FACTS,
  LIBRARY,
  labelsIn,
  sectionOf,
} from "../../../test/support/research.ts";
import { collect } from "../../../test/support/runs.ts";

async function deep(script = {}, options = {}) {
  const scripted = await scriptedAgent({ ...DEEP_ROLES, ...script }, { docs: LIBRARY, depth: "deep", ...options });
  const run = scripted.agent.research(BROAD_QUESTION);
  return { ...scripted, events: await collect(run.events), result: await run.result };
}
const codes = (notices) => notices.map(({ code }) => code);
const framing = (changes) => ({
  "writer:summary": (request) => ({ ...DEEP_ROLES["writer:summary"](request), ...changes(request) }),
});

test("sections are researched, written and checked apart, and delivered as one report that verifies", async () => {
  const { result, agent, asked } = await deep();
  expect(result.status).toBe("complete");
  expect(result.text).toBe(
    `# The Tomari funicular\n\n## Summary\n\n${FACTS.traffic}.[^1]\n\n## traffic\n\n${FACTS.traffic}.[^1]\n\n## history\n\n${FACTS.history}.[^2]\n\n## fares\n\n${FACTS.fares}.[^3]\n\n## References\n\n[^1]: Tomari funicular traffic\n[^2]: Tomari funicular history\n[^3]: Tomari funicular fares\n`,
  );
  expect((await agent.runs.verify(result.id)).findings).toEqual([]);

  expect(asked("reviewer")[0].user, "a lead is followed").toContain("Oak Works built");
  const fares = asked("writer").find((request) => sectionOf(request) === "fares");
  expect(fares.user, "what a section lacked is found for it").toContain("cable tramway in 1951");
  expect(fares.user).not.toContain("238,400");
});

test("a researcher reads passages whole, and can open more of a document", async () => {
  const chapter = (name, words) =>
    `## ${name}\n\n${words} ${"The slope is steep and wooded. ".repeat(12)}End of ${name}.`;
  const text = [chapter("Cars", "The Tomari funicular has red cars."), chapter("Brakes", "Each has a claw.")].join(
    "\n\n",
  );
  const { asked } = await deep(
    {
      planner: () => ({ subtopics: [{ topic: "cars", queries: ["red cars"] }] }),
      researcher: (request) => ({ notes: "", evidence: labelsIn(request), readAround: ["E1"] }),
      reviewer: () => ({ thesis: "", sections: [] }),
      writer: (request) => cited(request, "The Tomari funicular has red cars"),
    },
    { docs: [{ title: "Manual", text }, ALMANAC] },
  );
  const [first, second] = asked("researcher").map(({ user }) => user);
  expect(first).toContain("End of Cars.");
  expect(first).not.toContain("claw");
  expect(second).toContain("End of Brakes.");
});

test("the summary is written from what survived, and is checked in its turn", async () => {
  const { result, asked } = await deep({
    writer: (request) => `${DEEP_ROLES.writer(request)} It has 77 cars [${labelsIn(request)[0]}]. Gulls follow it.`,
    ...framing((request) => ({
      title: "Seventy years and 4,100 riders",
      conclusion: `It earned 9,100 yen [${/E\d+/.exec(request.user)}].`,
    })),
  });
  expect(asked("writer:summary")[0].user).not.toMatch(/77 cars|Gulls/);
  expect(result.text).toMatch(new RegExp(`^# ${BROAD_QUESTION}\n`));
  expect(result.text).not.toMatch(/77|4,100|9,100|Conclusion/);
});

test("each section is announced once it is checked, with nothing unproved in it", async () => {
  const { events, result } = await deep({
    writer: (request) => `${DEEP_ROLES.writer(request)} It has 77 cars [${labelsIn(request)[0]}]. Gulls follow it.`,
  });
  const sections = events.filter(({ type }) => type === "section").toSorted((a, b) => a.index - b.index);
  expect(sections.map(({ text }) => text)).toEqual(
    Object.entries(FACTS).map(([title, fact]) => `## ${title}\n\n${fact}.`),
  );
  expect(result.text).toContain("Gulls follow it. (unconfirmed)");
});

test("a repeat is dropped, but never both sentences of a pair", async () => {
  const rebuilt = "Its winding house was rebuilt in 1977";
  const { result } = await deep({
    reviewer: (request) => ({
      thesis: "",
      sections: Object.keys(FACTS).map((topic) => ({
        topic,
        brief: "",
        evidence: labelsIn(request),
        lacks: "",
        queries: [],
      })),
    }),
    writer: (request) => `${DEEP_ROLES.writer(request)} ${cited(request, rebuilt)}`,
    ...framing(() => ({
      repeats: [
        { drop: 2, sameAs: 4 },
        { drop: 4, sameAs: 6 },
        { drop: 6, sameAs: 2 },
        { drop: 1, sameAs: 99 },
      ],
    })),
  });
  const sections = result.text.split("\n## ").slice(2, 5);
  expect(sections.map((text) => text.includes(rebuilt))).toEqual([false, true, true]);
  expect(sections[0]).toContain(FACTS.traffic);
});

test("the sections' open points reach the editor, and one that was asked for makes the report partial", async () => {
  const { result, asked } = await deep({
    writer: (request) => `${DEEP_ROLES.writer(request)}\n\n## What could not be established\n\n- Its top speed.`,
    ...framing(() => ({ open: [{ point: "The sources do not say how fast it goes.", asked: true }] })),
  });
  expect(asked("writer:summary")[0].user).toContain("- Its top speed.");
  expect(result.text.split("## What could not be established")).toHaveLength(2);
  expect([result.status, codes(result.gaps)]).toEqual(["partial", ["unanswered"]]);
});

test("under a budget the finished sections are delivered, and a larger one finishes the rest", async () => {
  const paraphrase = (request) => `${DEEP_ROLES.writer(request)} Folk like the line [${labelsIn(request)[0]}].`;
  const judge = () => ({ verdicts: [{ claim: 1, verdict: "inference", quote: "" }] });
  const { result, agent, model } = await deep(
    { writer: paraphrase, judge },
    { docs: FUNICULAR, budget: { maxCalls: 6 } },
  );
  expect(result.status).toBe("partial");
  expect(codes(result.gaps)).toEqual(expect.arrayContaining(["budget", "sections_missing"]));
  expect(result.text).toContain(`${FACTS.traffic}.[^1] Folk like the line.`);
  expect(result.text).not.toContain("## fares");

  const finished = await (await agent.runs.resume(result.id, { budget: { maxCalls: 60 } })).result;
  expect(finished).toMatchObject({ status: "complete", text: expect.stringContaining("## fares") });
  const sent = model.requests.map(({ body }) => JSON.stringify(body.messages));
  expect(new Set(sent).size).toBe(sent.length);
});

test("an approved outline is kept, whatever the reviewer prefers", async () => {
  const { result, agent } = await deep({}, { approve: true });
  const { text, plan } = await (await agent.runs.resume(result.id, { plan: ["fares", "traffic"] })).result;
  expect(plan).toEqual(["fares", "traffic"]);
  expect(text.match(/(?<=^## ).*/gm)).toEqual(["Summary", "fares", "traffic", "References"]);
});

test.each([
  ["quick", 5],
  ["standard", 8],
  ["deep", 16],
])("%s waits for at most %i replies in series, when every loop runs to its bound", async (depth, most) => {
  const halts = Array.from({ length: 60 }, (_, n) => ({ title: `Halt ${n}`, text: `Halt h${n}x has a bench.` }));
  let halt = 0;
  const newQuery = () => [`h${halt++}x`];
  const flawed = (text) => `${text} Folk like the line [E1]. It has 77 cars [E1].`;
  const script = {
    ...DEEP_ROLES,
    researcher: (request) => ({ notes: "", evidence: labelsIn(request), queries: newQuery() }),
    reviewer: (request) => ({
      ...DEEP_ROLES.reviewer(request),
      ...{ reason: "", enough: false, subtopics: [{ topic: "halts", queries: newQuery() }] },
    }),
    writer: (request) => flawed((sectionOf(request) ? DEEP_ROLES : RESEARCH_ROLES).writer(request)),
    ...framing((request) => ({ summary: flawed(DEEP_ROLES["writer:summary"](request).summary) })),
    "writer:repairs": () => ({ repairs: [{ claim: 1, sentence: "People use its cars [E1]." }] }),
  };
  // Each request is one step deeper than the deepest that had been answered when it came.
  let answered = 0;
  const inStep = Object.entries(script).map(([role, reply]) => [
    role,
    async (request) => {
      const step = answered + 1;
      await sleep(150);
      answered = Math.max(answered, step);
      return reply(request);
    },
  ]);
  await deep(optional(Object.fromEntries(inStep)), { depth, docs: [...LIBRARY, ...halts] });
  expect(answered).toBeGreaterThan(most - 3);
  expect(answered).toBeLessThanOrEqual(most);
});
