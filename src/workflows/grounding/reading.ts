// Who reads the meaning of the claims that code could not settle: the judge, or else the entailment encoder.
import { encode } from "../../encoders/encode.ts";
import { LEAST_ENTAILMENT, type Trial, trialsFor } from "../../verify/meaning/entailment.ts";
import { quoteOf } from "../../verify/meaning/nearest.ts";
import { notEntailed } from "../../verify/messages.ts";
import { boundQuotes, distinct, isSourced, PROVED, weigh } from "../../verify/ruling.ts";
import { isAssertion } from "../../verify/statements/kind.ts";
import type { Grounds } from "../../verify/types.ts";
import type { Job } from "../kit/workflow.ts";
import { judge, type Scope } from "./judge.ts";
import { type Checked, evidenceFor } from "./rules.ts";

function withEntailment(claim: Checked, trial: Trial | undefined, lang: string): Checked {
  const { ruling } = claim;
  if (trial) {
    const quotes = distinct([...boundQuotes(ruling), ...trial.places.map(quoteOf)]);
    return {
      ...claim,
      ruling: weigh({ ...ruling, kind: "fact", meaning: { ...PROVED, readBy: "entailment" }, quotes }),
    };
  }
  const problems = [notEntailed.notice(lang, { figuresMatch: ruling.values.figures.length > 0 })];
  return { ...claim, ruling: weigh({ ...ruling, meaning: { outcome: "open", problems, readBy: "entailment" } }) };
}

/** The encoder can confirm a claim whose figures, quotations and links all hold. It refutes nothing. */
async function entail({ run, encoders }: Job, claims: readonly Checked[], grounds: Grounds): Promise<Checked[]> {
  const trials = claims.map((claim) => {
    const { statement, ruling } = claim;
    const isOpen =
      isAssertion(statement) && isSourced(ruling) && ruling.meaning.outcome === "open" && !ruling.meaning.readBy;
    return isOpen ? trialsFor(statement, ruling, evidenceFor(claim, grounds)) : [];
  });
  const read = [...claims];
  // A claim's later trials are tried only if its earlier ones fail.
  for (let round = 0; ; round++) {
    const asked = trials.flatMap((own, index) => {
      const trial = own[round];
      return trial && read[index]?.ruling.status !== "supported" ? [{ trial, index }] : [];
    });
    if (asked.length === 0) return read;
    const pairs = asked.map(({ trial: { premise, hypothesis } }) => ({ premise, hypothesis }));
    const scores = await encode(run, { label: "entailment" }, (call) => encoders.entail(pairs, call));
    if (!scores) return read;
    for (const [at, { trial, index }] of asked.entries()) {
      const holds = (scores[at]?.entailment ?? 0) >= LEAST_ENTAILMENT;
      read[index] = withEntailment(claims[index] as Checked, holds ? trial : undefined, grounds.lang);
    }
  }
}

export async function readMeaning(
  job: Job,
  claims: readonly Checked[],
  grounds: Grounds,
  scope: Scope,
): Promise<Checked[]> {
  if (!job.models.judge) return entail(job, claims, grounds);
  return judge(job, claims, grounds, scope);
}
