import { z } from "zod";
import { inLanguage } from "../../core/language.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { listOf } from "../prompting.ts";
import { byModelOr } from "../stand-in.ts";
import type { Job } from "../workflow.ts";
import { judgePrompt, Verdict } from "./prompts.ts";
import type { Checked } from "./rules.ts";

const SMALLEST_BATCH = 8;
const LARGEST_BATCH = 25;
const PREFERRED_BATCHES = 5;
const SHORTEST_QUOTE = 6;

/** Where the words stand in the text, white space aside: the judge's copy is never shown, only the source's. */
function findVerbatim(text: string, words: string): string | undefined {
  const wanted = words.replace(/\s/g, "").replace(/^["“「]|["”」]$/g, "");
  if (wanted.length < SHORTEST_QUOTE) return undefined;
  const offsets = text.split("").flatMap((character, index) => (/\s/.test(character) ? [] : [index]));
  const at = text.replace(/\s/g, "").indexOf(wanted);
  return at < 0 ? undefined : text.slice(offsets[at], (offsets[at + wanted.length - 1] ?? 0) + 1);
}

/** The evidence that a claim was checked against, and nothing else. */
export function evidenceFor({ against }: Checked, evidence: readonly LabelledEvidence[]): LabelledEvidence[] {
  return evidence.filter((item) => against.includes(item.label));
}

function needsJudge(claim: Checked, evidence: readonly LabelledEvidence[]): boolean {
  const { statement, ruling, against } = claim;
  if (statement.form !== "sentence" && statement.form !== "row") return false;
  if (ruling.kind === "opinion" || ruling.status === "unsupported" || against.length === 0) return false;
  const isCopy = evidenceFor(claim, evidence).some((item) => findVerbatim(item.text, statement.text));
  return !(isCopy && ruling.status === "supported");
}

/** Claims that rest on the same evidence share one copy of it. */
function present(batch: readonly Checked[], evidence: readonly LabelledEvidence[]): string[] {
  const groups = new Map<string, string[]>();
  for (const [index, claim] of batch.entries()) {
    const { text, context } = claim.statement;
    const group = groups.get(claim.against.join()) ?? evidenceFor(claim, evidence).map(presentEvidence);
    group.push(`Claim ${index + 1}: ${text}${context ? `\n(context: ${context})` : ""}`);
    groups.set(claim.against.join(), group);
  }
  return [...groups.values()].map((group) => group.join("\n"));
}

/** The judge may always raise a doubt. To confirm or refute, it must point at words that the evidence really holds. */
function apply(
  claim: Checked,
  { verdict, quote }: Verdict,
  evidence: readonly LabelledEvidence[],
  lang: string,
): Checked {
  const { ruling } = claim;
  const [shown] = evidenceFor(claim, evidence).flatMap(({ label, text }) => {
    const words = findVerbatim(text, quote);
    return words ? [{ label, quote: words }] : [];
  });
  const judged: Checked = { ...claim, checkedBy: ["rules", "judge"] };

  if (verdict === "supported") {
    if (ruling.status === "supported") return judged;
    if (!shown) return claim;
    const others = ruling.quotes.filter(({ label }) => label !== shown.label);
    return { ...judged, ruling: { ...ruling, status: "supported", quotes: [shown, ...others], problems: [] } };
  }
  if (verdict === "contradicted" && shown) {
    const message = inLanguage(lang, {
      en: `the source says otherwise: “${shown.quote}”`,
      ja: `出典の記述と矛盾します:「${shown.quote}」`,
    });
    const problems = [{ code: "contradicted", message }];
    return { ...judged, ruling: { ...ruling, status: "unsupported", quotes: [shown], problems } };
  }
  const message = inLanguage(lang, {
    en: "the judge did not find all of this in the evidence",
    ja: "判定モデルは、根拠の中にこの内容のすべてを確認できませんでした",
  });
  return { ...judged, ruling: { ...ruling, status: "unchecked", problems: [{ code: "not_stated", message }] } };
}

/** Has the judge, if there is one, read the claims that the rules did not fail, in parallel batches. */
export async function judge(
  job: Job,
  claims: readonly Checked[],
  evidence: readonly LabelledEvidence[],
): Promise<Checked[]> {
  if (!job.models.judge) return [...claims];
  const open = claims.filter((claim) => needsJudge(claim, evidence));
  const size = Math.min(LARGEST_BATCH, Math.max(SMALLEST_BATCH, Math.ceil(open.length / PREFERRED_BATCHES)));
  const batches = Array.from({ length: Math.ceil(open.length / size) }, (_, n) => open.slice(n * size, (n + 1) * size));
  const judged = new Map<Checked, Checked>();

  await Promise.all(
    batches.map(async (batch, index) => {
      const prompt = judgePrompt(present(batch, evidence), batch.length);
      const { verdicts } = await byModelOr(
        job,
        "judge",
        (model) =>
          model.structured(
            job.run.branch(`judge${index}`),
            prompt,
            z.object({ verdicts: listOf(Verdict, batch.length) }),
          ),
        () => ({ verdicts: [] }),
      );
      for (const verdict of verdicts) {
        const claim = batch[verdict.claim - 1];
        if (claim && !judged.has(claim)) judged.set(claim, apply(claim, verdict, evidence, job.run.request.lang));
      }
    }),
  );
  return claims.map((claim) => judged.get(claim) ?? claim);
}
