import type { LabelledEvidence } from "../../core/passage.ts";
import type { Notice } from "../../core/result.ts";
import { contradicted, notStated } from "../../verify/messages.ts";
import { boundQuotes, distinct, PROVED, weigh } from "../../verify/ruling.ts";
import { isProse } from "../../verify/statements/kind.ts";
import type { Check, Checks, Grounds, Quote } from "../../verify/types.ts";
import { findVerbatim } from "../../verify/verbatim.ts";
import { type JudgeVerdict, proposalsOf } from "./prompts.ts";
import { type Checked, checkAgainst, restsOnGuess } from "./rules.ts";

const ELLIPSIS = /…+|\.{3,}|\n/;

/** Each piece of the judge's quote, in the first evidence that holds it. */
function locate(quote: string, evidence: readonly LabelledEvidence[]): Quote[] {
  return [...new Set(quote.split(ELLIPSIS))].flatMap((piece) => {
    for (const { label, text } of evidence) {
      const words = findVerbatim(text, piece);
      if (words) return { label, quote: words };
    }
    return [];
  });
}

/** The claim checked again by code, with the sources that the judge proposes for its figures and quotations. */
function withProposals(claim: Checked, verdict: JudgeVerdict, quoted: readonly Quote[], grounds: Grounds): Checked {
  const { statement, ruling, against } = claim;
  if (ruling.values.outcome === "proved" && ruling.quotations.outcome === "proved") return claim;
  const proposals = [...(claim.proposals ?? []), ...proposalsOf(verdict.bindings)];
  const proposes = verdict.bindings.length + verdict.translations.length > 0;
  // The operands of a formula, or an original, may stand anywhere in what the judge was shown.
  const labels = proposes
    ? grounds.evidence.map(({ label }) => label)
    : [...against, ...quoted.map(({ label }) => label)];
  const again = checkAgainst(statement, { ...grounds, proposals, originals: verdict.translations }, labels);
  return again.ruling.status === "unsupported" ? claim : { ...again, against };
}

/**
 * The judge may always leave a claim in doubt. To confirm or refute its meaning, it must quote words that the evidence
 * holds, and a figure or a quotation passes only if code can follow it to a source. `grounds` has what it was shown.
 */
export function applyVerdict(claim: Checked, reply: JudgeVerdict, grounds: Grounds): Checked {
  const { verdict } = reply;
  const { lang } = grounds;
  const isOwn = ({ label }: { label: string }): boolean => claim.against.includes(label);
  const quoted = locate(reply.quote, [
    ...grounds.evidence.filter(isOwn),
    ...grounds.evidence.filter((item) => !isOwn(item)),
  ]);
  const bound =
    verdict === "supported" || verdict === "inference" ? withProposals(claim, reply, quoted, grounds) : claim;
  const { statement, ruling } = bound;

  function judged(outcome: Check["outcome"], problems: Notice[], changes: Partial<Checks>): Checked {
    const weighed = weigh({ ...ruling, meaning: { outcome, problems, readBy: "judge" }, ...changes });
    return {
      ...bound,
      ruling: weighed,
      against: [...new Set([...claim.against, ...weighed.quotes.map(({ label }) => label)])],
    };
  }

  // Sources may disagree, so one that a claim does not cite cannot refute it.
  const refuting = statement.cites.length > 0 ? quoted.find(isOwn) : quoted[0];
  if (verdict === "contradicted" && refuting) {
    return judged("refuted", [contradicted.notice(lang, { quote: refuting.quote })], { quotes: [refuting] });
  }
  if (ruling.status === "unsupported") return judged("open", [], {});

  const quotes = distinct([...boundQuotes(ruling), ...quoted]);
  if (verdict === "inference") {
    return judged("open", [], {
      kind: "opinion",
      quotes: restsOnGuess(statement) ? quotes : distinct([...quotes, ...ruling.quotes.slice(0, 1)]),
    });
  }
  if (verdict === "supported" && quoted.length > 0) {
    // What code could not decide, such as a count in words, the judge has read.
    const values = ruling.values.needsSource ? ruling.values : { ...ruling.values, ...PROVED };
    return judged("proved", [], { kind: "fact", values, quotes });
  }
  return judged(
    "open",
    [notStated.notice(lang, {})],
    verdict === "not_stated" && isProse(statement) ? { kind: "fact" } : {},
  );
}
