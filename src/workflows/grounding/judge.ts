import type { LabelledEvidence } from "../../core/passage.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { isProse } from "../../verify/statements/kind.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { evidenceFor, furtherEvidence, presentClaims } from "./material.ts";
import { type Judging, judgePrompt, verdictsOn } from "./prompts.ts";
import type { Checked } from "./rules.ts";
import { applyVerdict, findVerbatim } from "./verdict.ts";

const SMALLEST_BATCH = 8;
const LARGEST_BATCH = 25;
const PREFERRED_BATCHES = 5;

function needsJudge(claim: Checked, evidence: readonly LabelledEvidence[], judging: Judging): boolean {
  const { statement, ruling, against } = claim;
  if (!isProse(statement)) return false;
  if (ruling.status === "unsupported") return false;
  // One "should" makes a sentence an opinion, whatever else it says of the source that it cites.
  if (ruling.kind === "opinion" && (judging !== "draft" || statement.cites.length === 0)) return false;
  if ((judging === "draft" ? evidence : against).length === 0) return false;
  const isCopy = evidenceFor(claim, evidence).some((item) => findVerbatim(item.text, statement.text));
  return !(isCopy && ruling.status === "supported");
}

function inContext({ statement: { text, context } }: Checked): string {
  return context ? `${text}\n(context: ${context})` : text;
}

/** Has the judge, if there is one, read the claims that the rules did not fail, in parallel batches. */
export async function judge(
  job: Job,
  claims: readonly Checked[],
  evidence: readonly LabelledEvidence[],
  judging: Judging = "claims",
): Promise<Checked[]> {
  if (!job.models.judge) return [...claims];
  const { input, lang } = job.run.request;
  const open = claims.filter((claim) => needsJudge(claim, evidence, judging));
  const size = Math.min(LARGEST_BATCH, Math.max(SMALLEST_BATCH, Math.ceil(open.length / PREFERRED_BATCHES)));
  const batches = Array.from({ length: Math.ceil(open.length / size) }, (_, n) => open.slice(n * size, (n + 1) * size));
  const judged = new Map<Checked, Checked>();

  await Promise.all(
    batches.map(async (batch, index) => {
      const own = new Set(batch.flatMap((claim) => evidenceFor(claim, evidence)));
      const others = evidence.filter((item) => !own.has(item));
      const doubted = batch.filter(({ ruling }) => ruling.status !== "supported");
      const further = judging === "draft" && doubted.length > 0 ? furtherEvidence(others, claims, doubted) : [];
      const prompt = judgePrompt(
        judging,
        presentClaims(batch, evidence, inContext),
        further.map(presentEvidence),
        batch.length,
      );
      const { verdicts } = await byModelOr(
        job,
        "judge",
        (model) => model.structured(job.run.branch(`judge${index}`), prompt, verdictsOn(judging, batch.length)),
        () => ({ verdicts: [] }),
      );
      const isShown = ({ label }: LabelledEvidence): boolean => further.some((item) => item.label === label);
      for (const verdict of verdicts) {
        const claim = batch[verdict.claim - 1];
        if (!claim || judged.has(claim)) continue;
        const usable = judging === "draft" ? [...own, ...others.filter(isShown)] : evidenceFor(claim, evidence);
        judged.set(claim, applyVerdict(claim, verdict, { evidence: usable, input, lang }));
      }
    }),
  );
  return claims.map((claim) => judged.get(claim) ?? claim);
}
