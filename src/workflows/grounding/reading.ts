// Who reads the meaning of the claims that code could not settle: the judge, or else the entailment encoder.
import { mapInTurns } from "../../core/waiting.ts";
import { encode } from "../../encoders/encode.ts";
import { detectLanguage } from "../../text/script.ts";
import { proves, type Trial, trialsFor } from "../../verify/meaning/entailment.ts";
import { placesIn, quoteOf } from "../../verify/meaning/nearest.ts";
import { notEntailed } from "../../verify/messages.ts";
import { boundQuotes, distinct, PROVED, weigh } from "../../verify/ruling.ts";
import { isAssertion } from "../../verify/statements/kind.ts";
import type { Grounds } from "../../verify/types.ts";
import type { Job } from "../kit/workflow.ts";
import { type EvidenceScope, judge } from "./judge.ts";
import { type Checked, evidenceFor } from "./rules.ts";

const FOREIGN_SENTENCES = 2;

function withEntailment(claim: Checked, trial: Trial | undefined, lang: string): Checked {
  const { ruling } = claim;
  if (trial) {
    const quotes = distinct([...boundQuotes(ruling), ...trial.places.map(quoteOf)]);
    return {
      ...claim,
      ruling: weigh({
        ...ruling,
        kind: "fact",
        meaning: { ...PROVED, readBy: "entailment" },
        quotes,
      }),
    };
  }
  const problems = [notEntailed.notice(lang, { figuresMatch: ruling.values.figures.length > 0 })];
  return { ...claim, ruling: weigh({ ...ruling, meaning: { outcome: "open", problems, readBy: "entailment" } }) };
}

function isUnread({ statement, ruling }: Checked): boolean {
  return isAssertion(statement) && ruling.status === "unchecked" && !ruling.meaning.readBy;
}

/** Words find nothing in another language, so there a claim without figures gets its sentences by their meaning. */
async function withNearestSentences(
  { run, relevance, encoders }: Job,
  claim: Checked,
  grounds: Grounds,
): Promise<Checked> {
  const { statement, ruling } = claim;
  if (!isUnread(claim) || boundQuotes(ruling).length > 0 || !encoders.isAvailable("entailment")) return claim;
  const foreign = evidenceFor(claim, grounds).filter(
    ({ text }) => detectLanguage(text) !== detectLanguage(statement.text),
  );
  const sentences = placesIn(foreign).map(({ item: { source, label }, segment: { text } }) => ({
    source,
    label,
    text,
  }));
  if (sentences.length === 0) return claim;
  const nearest = (await relevance.rank(run, statement.text, sentences)).slice(0, FOREIGN_SENTENCES);
  const quotes = distinct([...nearest.map(({ label, text }) => ({ label, quote: text })), ...ruling.quotes]);
  return { ...claim, ruling: { ...ruling, quotes: quotes.slice(0, FOREIGN_SENTENCES + 1) } };
}

/** The encoder can confirm a claim whose figures, quotations and links all hold. It refutes nothing. */
async function entail(job: Job, ruled: readonly Checked[], grounds: Grounds): Promise<Checked[]> {
  const { run, encoders } = job;
  const claims: Checked[] = [];
  for (const claim of ruled) claims.push(await withNearestSentences(job, claim, grounds));
  const trials = await mapInTurns(claims, run.signal, (claim) =>
    isUnread(claim) ? trialsFor(claim.statement, claim.ruling, evidenceFor(claim, grounds)) : [],
  );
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
      const holds = scores[at] !== undefined && proves(scores[at]);
      read[index] = withEntailment(claims[index] as Checked, holds ? trial : undefined, grounds.lang);
    }
  }
}

/** Where the judge gives no verdict on a fact, as when the budget is spent, an encoder that is at hand stands in. */
export async function readMeaning(
  job: Job,
  claims: readonly Checked[],
  grounds: Grounds,
  scope: EvidenceScope,
): Promise<Checked[]> {
  if (!job.models.judge) return entail(job, claims, grounds);
  const judged = await judge(job, claims, grounds, scope);
  const left = job.encoders.isAvailable("entailment")
    ? judged.filter((one) => isUnread(one) && one.ruling.kind === "fact")
    : [];
  const read = new Map((await entail(job, left, grounds)).map((claim) => [claim.statement, claim]));
  return judged.map((claim) => read.get(claim.statement) ?? claim);
}
