// How much each role reads. It follows from the models and from the budget as the user set it, never from what
// has been spent, so that a resumed run sends the same prompts.
import type { Role } from "../../core/choices.ts";
import type { Passage } from "../../core/passage.ts";
import { estimateTokens } from "../../models/fit.ts";
import type { Job } from "../kit/workflow.ts";
import { depthOf } from "./depth.ts";

/** Models read worse, and cost more a token, beyond this. */
const USEFUL_CONTEXT = 400_000;
const LEAST = 1500;
/** A page needs no more, and a quick report is to be cheap. */
const MOST_WHEN_QUICK = 3500;
const LABEL_TOKENS = 30;
const BYTES_A_TOKEN = 3;

/** Of a model's context, and of the run's budget. */
const SHARES = {
  /** One turn of one researcher. The budget's share is for all turns together. */
  turn: { context: 0.06, budget: 0.25 },
  /** A collection that researchers read instead of searching it. */
  collection: { context: 0.2, budget: 0.25 },
  /** All that is gathered, which the reviewer and the writer each read whole. */
  evidence: { context: 0.5, budget: 0.15 },
};

function roomFor({ run, models }: Job, role: Role, share: keyof typeof SHARES, readings = 1): number {
  const model = models[role];
  if (!model) return Infinity;
  const { maxTokens = Infinity, maxCostUsd = Infinity } = run.request.options.budget ?? {};
  const perToken = (model.cost({ input: 10_000, output: 0 }) ?? 0) / 10_000;
  const affordable = Math.min(maxTokens, maxCostUsd / perToken);
  const context = Math.min(model.limits().contextTokens, USEFUL_CONTEXT);
  const { context: ofContext, budget: ofBudget } = SHARES[share];
  // A small context is used more fully: a reading of two or three passages is of no use.
  const byContext = Math.max(context * ofContext, Math.min(context / 2, 4000));
  return Math.max(LEAST, Math.min(byContext, (affordable * ofBudget) / readings));
}

export function roomForTurn(job: Job, turnsInAll: number): number {
  return roomFor(job, "researcher", "turn", turnsInAll);
}

export function roomForCollection(job: Job, researchers: number): number {
  return roomFor(job, "researcher", "collection", researchers);
}

export function roomForEvidence(job: Job): number {
  const room = Math.min(roomFor(job, "writer", "evidence"), roomFor(job, "reviewer", "evidence"));
  return depthOf(job.run.request) === "quick" ? Math.min(room, MOST_WHEN_QUICK) : room;
}

export function tokensOf(passages: readonly Passage[]): number {
  return passages.reduce((sum, { text }) => sum + estimateTokens(text) + LABEL_TOKENS, 0);
}

/** As many of the first passages as fit, and at least one. None is ever cut short. */
export function within<Item extends Passage>(room: number, passages: readonly Item[]): Item[] {
  let used = 0;
  const end = passages.findIndex((passage) => {
    used += tokensOf([passage]);
    return used > room;
  });
  return passages.slice(0, end < 0 ? undefined : Math.max(1, end));
}

/** Every passage that the run could find, if its sources are the user's own and fit in `room`. */
export async function wholeCollection({ run, sources, web }: Job, room: number): Promise<Passage[] | undefined> {
  if (!sources || web.services.length > 0) return undefined;
  const { bytes, passages } = await sources.size(run);
  return bytes / BYTES_A_TOKEN + passages * LABEL_TOKENS <= room ? sources.readAll(run) : undefined;
}
