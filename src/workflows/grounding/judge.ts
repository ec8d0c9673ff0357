import type { Depth } from "../../core/choices.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { ClaimFigure } from "../../core/result.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { estimateTokens } from "../../models/fit.ts";
import { isFinal } from "../../verify/ruling.ts";
import { isAssertion } from "../../verify/statements/kind.ts";
import type { Grounds } from "../../verify/types.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { furtherEvidence, presentClaims } from "./material.ts";
import { judgePrompt, Verdicts } from "./prompts.ts";
import { type Checked, evidenceFor, restsOnGuess } from "./rules.ts";
import { applyVerdict } from "./verdict.ts";

/** Whether each claim is held to its own evidence, or may draw on the rest, as a draft's summaries do. */
export type EvidenceScope = "own" | "all";

const SMALLEST_BATCH = 8;
const LARGEST_BATCH = 25;
/** Each batch repeats the instructions and much evidence. A quick report is to be cheap, and a deep one has many sections at once. */
const PREFERRED_BATCHES: Record<Depth, number> = { quick: 1, standard: 5, deep: 2 };
/** The rest of the context is for the instructions, the further evidence and the reply. */
const SHARE_OF_CONTEXT = 0.5;

function needsJudge({ statement, ruling, against }: Checked, { evidence }: Grounds, scope: EvidenceScope): boolean {
  if (ruling.status === "supported" || isFinal(ruling)) return false;
  if ((scope === "all" ? evidence : against).length === 0) return false;
  if (ruling.status === "unsupported") return statement.form !== "code";
  return isAssertion(statement) && !(scope === "all" && ruling.kind === "opinion" && restsOnGuess(statement));
}

/** Batches that are read side by side: several rather than one, and none with more evidence than the judge can hold. */
function inBatches(
  claims: readonly Checked[],
  grounds: Grounds,
  contextTokens: number,
  depth: Depth = "standard",
): Checked[][] {
  const most = Math.min(LARGEST_BATCH, Math.max(SMALLEST_BATCH, Math.ceil(claims.length / PREFERRED_BATCHES[depth])));
  const size = Math.ceil(claims.length / Math.ceil(claims.length / most));
  const batches: Checked[][] = [];
  let held = new Set<LabelledEvidence>();
  for (const claim of claims) {
    const own = evidenceFor(claim, grounds);
    held = new Set([...held, ...own]);
    const tokens = [...held].reduce((sum, { text }) => sum + estimateTokens(text), 0);
    const last = batches.at(-1);
    if (last && last.length < size && tokens <= SHARE_OF_CONTEXT * contextTokens) {
      last.push(claim);
    } else {
      batches.push([claim]);
      held = new Set(own);
    }
  }
  return batches;
}

/** What the judge needs to know of a figure. That an equal value stands in some sentence would only bias it. */
function noteOn({ text, status, binding }: ClaimFigure): string | [] {
  if (status === "refuted" || status === "open") return `${text} was not located`;
  if (binding?.kind === "formula") return `${text} was computed as ${binding.working}`;
  return binding?.kind === "cell"
    ? `${text} was matched to row "${binding.row}", column "${binding.column}" of ${binding.evidence}`
    : [];
}

function describe({ statement: { text, context }, ruling }: Checked): string {
  const notes = ruling.values.figures.flatMap(noteOn);
  if (ruling.quotations.outcome === "refuted") notes.push("a quotation was not located");
  const asides = [
    context && `context: ${context.replaceAll("\n", " / ")}`,
    notes.length > 0 && `code: ${notes.join("; ")}`,
  ];
  return [text, ...asides.flatMap((aside) => (aside ? `(${aside})` : []))].join("\n");
}

/** Has the judge read the claims that code could neither prove nor refute for good, in parallel batches. */
export async function judge(
  job: Job,
  claims: readonly Checked[],
  grounds: Grounds,
  scope: EvidenceScope,
): Promise<Checked[]> {
  const open = claims.filter((claim) => needsJudge(claim, grounds, scope));
  const judged = new Map<Checked, Checked>();

  async function readBatch(batch: readonly Checked[], index: number): Promise<void> {
    const own = new Set(batch.flatMap((claim) => evidenceFor(claim, grounds)));
    const others = scope === "all" ? grounds.evidence.filter((item) => !own.has(item)) : [];
    const further = furtherEvidence(others, claims, batch);
    const prompt = judgePrompt(
      presentClaims(batch, grounds, describe),
      further.map(presentEvidence),
      batch.length,
      scope,
    );
    const { verdicts } = await byModelOr(
      job,
      "judge",
      (model) => model.structured(job.run.branch(`judge${index}`), prompt, Verdicts),
      () => ({ verdicts: [] }),
    );
    const shown = [...own, ...others.filter((item) => further.some(({ label }) => label === item.label))];
    for (const verdict of verdicts) {
      const claim = batch[verdict.claim - 1];
      if (!claim || judged.has(claim)) continue;
      const evidence = scope === "all" ? shown : evidenceFor(claim, grounds);
      judged.set(claim, applyVerdict(claim, verdict, { ...grounds, evidence }));
    }
  }

  if (open.length === 0) return [...claims];
  const contextTokens = job.models.judge?.limits().contextTokens ?? 0;
  await Promise.all(inBatches(open, grounds, contextTokens, job.run.request.options.depth).map(readBatch));
  return claims.map((claim) => judged.get(claim) ?? claim);
}
