import { onTestFinished } from "vitest";
import { type AgentOptions, Uratori } from "../../src/index.ts";
import { type ModelRequest, optional, type Script, scriptedRoles } from "./model-server.ts";

export const QUESTION = "How many passengers did the Tomari funicular carry?";

export const FUNICULAR = [
  {
    title: "Tomari funicular traffic",
    text: "The Tomari funicular carried 238,400 passengers in 2022. Weekend cars were often full.",
  },
  {
    title: "Tomari funicular history",
    text: "The Tomari funicular first took passengers in 1929. Its winding house was rebuilt in 1977.",
  },
  {
    title: "Tomari funicular fares",
    text: "Passengers on the Tomari funicular pay 650 yen. Electricity is the largest of its costs.",
  },
];

/** An agent that writes nothing and reaches nothing, closed when the test ends. */
export function agentWith(options: AgentOptions): Uratori {
  const agent = new Uratori({ home: ":memory:", model: "none", search: "none", env: {}, ...options });
  onTestFinished(() => agent.close());
  return agent;
}

/** An agent whose model follows `script`. */
export async function scriptedAgent(script: Script, options: AgentOptions = {}) {
  const model = await scriptedRoles(script);
  const agent = agentWith({ model: model.name, ...options, env: { ...model.env, ...options.env } });
  return { agent, model, asked: model.asked };
}

/** The label under which a prompt shows the evidence that holds `words`. */
export function labelOf({ user }: ModelRequest, words: string): string {
  const items = [...user.matchAll(/<evidence id="(E\d+)">([\s\S]*?)<\/evidence>/g)];
  const label = items.find((item) => item[2]?.includes(words))?.[1];
  if (!label) throw new Error(`no evidence with "${words}"`);
  return label;
}

/** A judge that agrees with every claim, and quotes the first line of the evidence that it follows. */
export function agreeingJudge({ user }: ModelRequest) {
  const quotes = new Map<string, string>();
  const verdicts = [];
  let quote = "";
  const pieces = /<evidence id="(E\d+)">\n.*\n(.*)|^\(Evidence (E\d+): see above|^Claim (\d+):/gm;
  for (const [, label, line, again, claim] of user.matchAll(pieces)) {
    if (label) quotes.set(label, line);
    if (claim) verdicts.push({ claim: Number(claim), verdict: "supported", quote });
    else quote = quotes.get(label ?? again);
  }
  return { verdicts };
}

/** Roles that do their work plainly: select everything, accept it, object to nothing and repair nothing. */
export const RESEARCH_ROLES: Script = optional({
  planner: () => ({
    subtopics: ["traffic", "history", "fares"].map((topic) => ({ topic, queries: [`Tomari funicular ${topic}`] })),
  }),
  researcher: ({ user }) => ({ notes: "Useful.", evidence: user.match(/(?<=id=")E\d+/g) ?? [] }),
  reviewer: () => ({ reason: "It is covered.", enough: true, subtopics: [] }),
  writer: (request) =>
    `## Summary\n\nIn 2022 the Tomari funicular carried 238,400 passengers [${labelOf(request, "238,400")}].`,
  judge: () => ({ verdicts: [] }),
  "writer:repairs": () => ({ repairs: [] }),
});
