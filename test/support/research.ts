import { FUNICULAR, labelOf, RESEARCH_ROLES } from "./agent.ts";
import { type ModelRequest, optional, type Script } from "./model-server.ts";

/** Makes a collection too large to be read whole, so that it has to be searched. */
export const ALMANAC = { title: "Almanac", text: "Cedars grow slowly where fog lingers into summer.\n\n".repeat(500) };

export const LIBRARY = [
  ...FUNICULAR,
  { title: "Oak Works", text: "Oak Works built winding gear until 1980." },
  { title: "Alder Gazette", text: "Alder gained a cable tramway in 1951." },
  ALMANAC,
];

export const BROAD_QUESTION = "Give an account of the Tomari funicular";

export const FACTS = {
  traffic: "The Tomari funicular carried 238,400 passengers in 2022",
  history: "The Tomari funicular first took passengers in 1929",
  fares: "Passengers on the Tomari funicular pay 650 yen",
};

export const cited = (request: ModelRequest, fact: string) => `${fact} [${labelOf(request, fact)}].`;
export const labelsIn = ({ user }: ModelRequest) => user.match(/(?<=id=")E\d+/g) ?? [];
export const sectionOf = ({ user }: ModelRequest) => /Your section is "(.*?)"/.exec(user)?.[1] ?? "";

/** A sentence of the checked sections, with its citation, as the editor is shown it. */
export const restated = ({ user }: ModelRequest, fact: string) =>
  `${fact} ${new RegExp(`${fact}\\. (\\[E\\d+\\])`).exec(user)?.[1]}.`;

/** A deep run on `LIBRARY`: one researcher follows a lead, one section lacks something, and each states one fact. */
export const DEEP_ROLES: Script = optional({
  ...RESEARCH_ROLES,
  researcher: (request) => ({
    notes: "Useful.",
    evidence: labelsIn(request),
    queries: request.user.endsWith("history") ? ["Oak Works"] : [],
  }),
  reviewer: (request) => ({
    thesis: "It is old and busy.",
    sections: Object.entries(FACTS).map(([topic, fact]) => ({
      topic,
      brief: `All about ${topic}.`,
      evidence: [labelOf(request, fact)],
      lacks: topic === "fares" ? "A rival." : "",
      queries: topic === "fares" ? ["Alder cable tramway"] : [],
    })),
  }),
  writer: (request) => cited(request, FACTS[sectionOf(request)]),
  "writer:summary": (request) => ({
    repeats: [],
    title: "The Tomari funicular",
    summary: restated(request, FACTS.traffic),
    conclusion: "",
    open: [],
  }),
});
