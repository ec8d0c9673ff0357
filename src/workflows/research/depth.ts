import type { Depth, Role } from "../../core/choices.ts";
import type { Models } from "../../core/model.ts";
import type { RunRequest } from "../../core/request.ts";
import type { Estimate } from "../../core/result.ts";

interface Effort {
  /** The most that a plan may have. */
  subtopics: number;
  /** How often a researcher may read, in the first round and in a later one. With none, code selects. */
  turns: { first: number; later: number };
  rounds: number;
  /** What the report comes to when the sources bear it. */
  pages: number;
}

const EFFORTS: Record<Depth, Effort> = {
  quick: { subtopics: 3, turns: { first: 0, later: 0 }, rounds: 1, pages: 1 },
  standard: { subtopics: 5, turns: { first: 1, later: 1 }, rounds: 2, pages: 3 },
  deep: { subtopics: 8, turns: { first: 4, later: 2 }, rounds: 2, pages: 13 },
};

export function depthOf({ options }: RunRequest): Depth {
  return options.depth ?? "standard";
}

export function effortOf(request: RunRequest): Effort {
  const effort = EFFORTS[depthOf(request)];
  return { ...effort, rounds: request.options.revise ? 1 : (request.options.rounds ?? effort.rounds) };
}

type Work = Partial<Record<Role, [calls: number, inputTokens: number, outputTokens: number]>>;

/** Round figures for a broad question on ample sources. The time assumes a model that writes 60 tokens a second. */
const USUAL: Record<Depth, { seconds: number; work: Work }> = {
  quick: { seconds: 50, work: { planner: [1, 800, 200], writer: [1, 4000, 800], judge: [1, 5500, 1200] } },
  standard: {
    seconds: 150,
    work: {
      planner: [1, 800, 400],
      researcher: [6, 45_000, 1000],
      reviewer: [1, 12_000, 200],
      writer: [2, 14_000, 2500],
      judge: [6, 55_000, 4000],
    },
  },
  deep: {
    seconds: 400,
    work: {
      planner: [1, 6000, 1000],
      researcher: [24, 140_000, 4000],
      reviewer: [1, 30_000, 2000],
      writer: [10, 60_000, 11_000],
      judge: [20, 150_000, 16_000],
    },
  },
};
const SECONDS_WITH_NO_MODEL = 5;

/** What research at this depth usually takes with these models. */
export function estimate(depth: Depth, models: Models): Estimate {
  const { seconds, work } = USUAL[depth];
  const total: Estimate = { calls: 0, tokens: 0, costUsd: 0, seconds };
  for (const [role, [calls, input, output]] of Object.entries(work)) {
    const model = models[role as Role];
    if (!model) continue;
    const cost = model.cost({ input, output });
    total.calls += calls;
    total.tokens += input + output;
    total.costUsd = cost === null || total.costUsd === null ? null : total.costUsd + cost;
  }
  return total.calls > 0 ? total : { ...total, seconds: SECONDS_WITH_NO_MODEL };
}
