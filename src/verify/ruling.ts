import { distinctBy } from "../core/lists.ts";
import type { Claim } from "../core/result.ts";
import type { Check, Checks, Quote, Ruling } from "./types.ts";

export const PROVED: Check = { outcome: "proved", problems: [] };

/** A fact with no figure, quotation or link. */
export const NOTHING_TO_CHECK: Omit<Checks, "meaning"> = {
  kind: "fact",
  values: { ...PROVED, figures: [] },
  quotations: { ...PROVED, translations: [] },
  links: PROVED,
  quotes: [],
};

/** The one place where parts become a status: one refuted part refutes a statement, and it takes all to prove it. */
export function weigh({ kind, values, quotations, links, meaning, quotes }: Checks): Ruling {
  const parts = [links, quotations, values, meaning];
  const refuted = parts.filter(({ outcome }) => outcome === "refuted");
  const open = parts.filter(({ outcome }) => outcome === "open");
  const status = refuted.length > 0 ? "unsupported" : open.length > 0 || kind === "opinion" ? "unchecked" : "supported";
  const reasons = (refuted.length > 0 ? refuted : kind === "fact" ? open : []).flatMap((part) => part.problems);
  const problems = distinctBy(reasons, (problem) => problem.message);
  return { kind, values, quotations, links, meaning, quotes, status, problems, calculation: values.calculation };
}

/** Whether a statement is refuted whatever a reader may say or propose. */
export function isFinal({ values, quotations, links, meaning }: Checks): boolean {
  return [values, quotations, links, meaning].some(({ outcome, unbound }) => outcome === "refuted" && !unbound);
}

/** Each quote once, and none that is a piece of another. */
export function distinct(quotes: readonly Quote[]): Quote[] {
  const isRepeat = ({ label, quote }: Quote, at: number): boolean =>
    quotes.some(
      (other, index) => other.label === label && (other.quote === quote ? index < at : other.quote.includes(quote)),
    );
  return quotes.filter((quote, at) => !isRepeat(quote, at));
}

/** The words that a statement's figures and translations are bound to. */
export function boundQuotes({ values, quotations, quotes }: Checks): Quote[] {
  const places = values.figures.flatMap(({ binding }) =>
    binding?.kind === "formula" ? binding.operands : (binding ?? []),
  );
  const bound = places.flatMap(({ evidence, quote }) => {
    const own = quotes.filter(({ label }) => label === evidence);
    // A cell that no passage prints is cited by what the passage does show of its table.
    return own.find((one) => one.quote.includes(quote)) ?? own[0] ?? [];
  });
  return [...bound, ...quotations.translations.map(({ evidence, original }) => ({ label: evidence, quote: original }))];
}

/** What a claim keeps of its ruling. */
export type Conclusion = Omit<Claim, "id" | "text" | "span" | "evidence">;

export function conclusionOf({ kind, status, values, quotations, meaning, problems }: Ruling): Conclusion {
  const { readBy } = meaning;
  return {
    kind,
    status,
    checkedBy: readBy === "judge" || readBy === "entailment" ? ["rules", readBy] : ["rules"],
    calculation: values.calculation,
    ...(values.figures.length > 0 && { figures: values.figures }),
    ...(quotations.translations.length > 0 && { translations: quotations.translations }),
    readBy,
    problems,
  };
}

/** The ruling that a claim in a delivered text had. */
export function rulingOf(claim: Claim): Ruling {
  const { kind, status, figures = [], translations = [], calculation, readBy, problems } = claim;
  return weigh({
    kind,
    values: { ...PROVED, figures, calculation },
    quotations: { ...PROVED, translations },
    links: PROVED,
    meaning: { outcome: status === "supported" ? "proved" : "open", problems, readBy },
    quotes: claim.evidence.map(({ id, quote }) => ({ label: id, quote })),
  });
}
