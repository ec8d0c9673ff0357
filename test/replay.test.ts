// A deep run on the examples, with the replies that a capable model wrote to the real prompts. A reply is found by
// its role and subject, a verdict by its sentence, and a passage by its opening words, so prompts may be reworded.
import { join } from "node:path";
import { expect, test } from "vitest";
import recording from "./fixtures/recorded-deep-research.json" with { type: "json" };
import { labelOf, scriptedAgent } from "./support/agent.ts";
import { type ModelRequest, optional } from "./support/model-server.ts";
import { sectionOf } from "./support/research.ts";

function relabelled(reply: unknown, openings: Record<string, string>, shown: ModelRequest): string {
  const text = typeof reply === "string" ? reply : JSON.stringify(reply);
  return text.replace(/\bE\d+\b/g, (label) => labelOf(shown, openings[label]));
}

async function replay(edit = (reply: string) => reply) {
  const { labels, findings, sections, verdicts } = recording;
  // The reviewer is shown every passage, under the labels that hold from then on.
  const runWide = (reply: unknown) => edit(relabelled(reply, labels.run, asked("reviewer")[0]));
  const { agent, asked } = await scriptedAgent(
    {
      planner: () => recording.plan,
      researcher: (request) => relabelled(findings[request.user.split("\n").at(-1)], labels.researchers, request),
      reviewer: () => runWide(recording.outline),
      writer: (request) => runWide(sections[sectionOf(request)]),
      "writer:summary": () => runWide(recording.framing),
      judge: ({ user }) => ({
        verdicts: [...user.matchAll(/^Claim (\d+): (.*)$/gm)].flatMap(([, claim, text]) =>
          verdicts[text] ? { claim: Number(claim), ...verdicts[text] } : [],
        ),
      }),
      ...optional({ "writer:repairs": () => ({ repairs: [] }) }),
    },
    { docs: [join(import.meta.dirname, "../examples/docs/en")], depth: "deep" },
  );
  return { agent, result: await agent.research(recording.question).result };
}

test("a recorded deep run gives one cited report that verifies, and loses no sentence", async () => {
  const { agent, result } = await replay();
  expect(result.status).toBe("complete");
  expect(result.text.match(/^#+ .*/gm)).toEqual([
    "# The Shiomi ferry's switch to batteries: results and next steps",
    "## Summary",
    "## Costs and savings",
    "## Service and traffic",
    "## Risks ahead",
    "## Conclusion",
    "## What could not be established",
    "## References",
  ]);
  expect(result.text).toContain("That is a saving of ¥42 million a year.[^1]");
  expect(result.text).toContain("[^1]: Battery conversion: project review (fictional), “What changed”");
  expect(result.text).toContain("![Cancelled sailings by year](charts/figure-1.png)");
  expect(result.claims.filter(({ span }) => span === null)).toEqual([]);
  expect(result.claims.filter(({ status }) => status === "supported").length).toBeGreaterThanOrEqual(30);
  expect(await agent.runs.verify(result.id)).toMatchObject({ ok: true, findings: [] });
});

test("with two digits swapped in its replies, those sentences leave the report", async () => {
  const { result } = await replay((reply) => reply.replaceAll("¥1.86", "¥1.68"));
  expect(result.text).not.toContain("1.68");
  expect(result.claims.filter(({ span }) => span === null).map(({ text }) => text)).toEqual([
    "The project cost ¥1.68 billion, including the charger on the pier.",
    "The project review gives ¥1.68 billion, including the charger on the pier.",
    "A national grant covered half of the ¥1.68 billion.",
  ]);
});
