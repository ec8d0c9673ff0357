import type { LabelledEvidence } from "../../core/passage.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { estimateTokens } from "../../models/fit.ts";
import { byModelOr } from "../stand-in.ts";
import type { Job } from "../workflow.ts";
import { type Judging, judgePrompt, verdictsOn } from "./prompts.ts";
import type { Checked } from "./rules.ts";
import { applyVerdict, findVerbatim } from "./verdict.ts";

const SMALLEST_BATCH = 8;
const LARGEST_BATCH = 25;
const PREFERRED_BATCHES = 5;
const FURTHER_TOKENS = 5000;

/** The evidence that a claim was checked against, and nothing else. */
export function evidenceFor({ against }: Checked, evidence: readonly LabelledEvidence[]): LabelledEvidence[] {
  return evidence.filter((item) => against.includes(item.label));
}

function needsJudge(claim: Checked, evidence: readonly LabelledEvidence[], judging: Judging): boolean {
  const { statement, ruling, against } = claim;
  if (statement.form !== "sentence" && statement.form !== "row") return false;
  if (ruling.status === "unsupported") return false;
  // One "should" makes a sentence an opinion, whatever else it says of the source that it cites.
  if (ruling.kind === "opinion" && (judging !== "draft" || statement.cites.length === 0)) return false;
  if ((judging === "draft" ? evidence : against).length === 0) return false;
  const isCopy = evidenceFor(claim, evidence).some((item) => findVerbatim(item.text, statement.text));
  return !(isCopy && ruling.status === "supported");
}

/** Claims that rest on the same evidence share one copy of it. */
function present(batch: readonly Checked[], evidence: readonly LabelledEvidence[]): string[] {
  const groups = new Map<string, string[]>();
  for (const [index, claim] of batch.entries()) {
    const { text, context } = claim.statement;
    const own = evidenceFor(claim, evidence).map(presentEvidence);
    const group = groups.get(claim.against.join()) ?? (own.length > 0 ? own : ["(No evidence is cited.)"]);
    group.push(`Claim ${index + 1}: ${text}${context ? `\n(context: ${context})` : ""}`);
    groups.set(claim.against.join(), group);
  }
  return [...groups.values()].map((group) => group.join("\n"));
}

/** A draft's summaries and comparisons rest on more than they cite: above all, on what its other sentences do. */
function furtherEvidence(others: readonly LabelledEvidence[], claims: readonly Checked[]): readonly LabelledEvidence[] {
  const uses = ({ label }: LabelledEvidence): number => claims.filter(({ against }) => against.includes(label)).length;
  let room = FURTHER_TOKENS;
  return others
    .toSorted((a, b) => uses(b) - uses(a))
    .filter((item) => {
      const size = estimateTokens(item.text);
      if (size > room) return false;
      room -= size;
      return true;
    });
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
      const needsMore = judging === "draft" && batch.some(({ ruling }) => ruling.status !== "supported");
      const further = needsMore ? furtherEvidence(others, claims) : [];
      const prompt = judgePrompt(judging, present(batch, evidence), further.map(presentEvidence), batch.length);
      const { verdicts } = await byModelOr(
        job,
        "judge",
        (model) => model.structured(job.run.branch(`judge${index}`), prompt, verdictsOn(judging, batch.length)),
        () => ({ verdicts: [] }),
      );
      for (const verdict of verdicts) {
        const claim = batch[verdict.claim - 1];
        if (!claim || judged.has(claim)) continue;
        const usable = judging === "draft" ? [...own, ...further] : evidenceFor(claim, evidence);
        judged.set(claim, applyVerdict(claim, verdict, { evidence: usable, input, lang }));
      }
    }),
  );
  return claims.map((claim) => judged.get(claim) ?? claim);
}
