import { inLanguage } from "../../core/language.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Notice } from "../../core/result.ts";
import { PROVED, weigh } from "../../verify/ruling.ts";
import type { Check, Checks, Grounds, Ruling } from "../../verify/types.ts";
import { missesThePoint } from "./pertinence.ts";
import type { Verdict } from "./prompts.ts";
import { type Checked, restsOnGuess, unknownNames } from "./rules.ts";

type Quotes = Ruling["quotes"];

const SHORTEST_QUOTE = 6;
const ELLIPSIS = /…+|\.{3,}/;

/** Where the words stand in the text, white space aside: the judge's copy is never shown, only the source's. */
export function findVerbatim(text: string, words: string): string | undefined {
  const wanted = words.replace(/\s/g, "").replace(/^["“「]|["”」]$/g, "");
  if (wanted.length < SHORTEST_QUOTE) return undefined;
  const offsets = text.split("").flatMap((character, index) => (/\s/.test(character) ? [] : [index]));
  const at = text.replace(/\s/g, "").indexOf(wanted);
  return at < 0 ? undefined : text.slice(offsets[at], (offsets[at + wanted.length - 1] ?? 0) + 1);
}

/** Each piece of the judge's quote, in the first evidence that holds it. None if they are beside the claim's point. */
function locate(quote: string, claim: string, evidence: readonly LabelledEvidence[]): Quotes {
  const pieces = [...new Set(quote.split(ELLIPSIS))].flatMap((piece) => {
    for (const from of evidence) {
      const words = findVerbatim(from.text, piece);
      if (words) return { from, quote: words };
    }
    return [];
  });
  return missesThePoint(claim, pieces) ? [] : pieces.map(({ from, quote }) => ({ label: from.label, quote }));
}

function merged(first: Quotes, more: Quotes): Quotes {
  return [...first, ...more.filter(({ label }) => first.every((quote) => quote.label !== label))];
}

/**
 * The judge may always raise a doubt. To confirm or refute, it must point at words that the evidence holds on the matter.
 * `grounds` has the evidence that it was shown.
 */
export function applyVerdict(claim: Checked, { verdict, quote }: Verdict, grounds: Grounds): Checked {
  const { statement, ruling, against } = claim;
  const isOwn = ({ label }: { label: string }): boolean => against.includes(label);
  const ownFirst = [...grounds.evidence.filter(isOwn), ...grounds.evidence.filter((item) => !isOwn(item))];
  const shown = locate(quote, statement.text, ownFirst);
  const judged = (outcome: Check["outcome"], problems: Notice[], changes: Partial<Checks> = {}): Checked => ({
    statement,
    ruling: weigh({ ...ruling, meaning: { outcome, problems, readBy: "judge" }, ...changes }),
    against: [...new Set([...against, ...shown.map(({ label }) => label)])],
  });

  // Sources may disagree, so one that a claim does not cite cannot refute it.
  const refuting = statement.cites.length > 0 ? shown.find(isOwn) : shown[0];
  if (verdict === "contradicted" && refuting) {
    const message = inLanguage(grounds.lang, {
      en: `the source says otherwise: “${refuting.quote}”`,
      ja: `出典の記述と矛盾します:「${refuting.quote}」`,
    });
    return judged("refuted", [{ code: "contradicted", message }], { quotes: [refuting] });
  }
  if (ruling.kind === "opinion") return claim;

  // Only names in Latin letters: katakana also spells common nouns, and the names of a source in English.
  const bringsInName = unknownNames(statement.text, grounds).some((name) => /^[A-Z]/.test(name));
  if (verdict === "supported") {
    if (ruling.status === "supported") return judged("proved", [], { quotes: merged(ruling.quotes, shown) });
    if (shown.length === 0 || (bringsInName && !shown.some(isOwn))) return claim;
    const quotes = restsOnGuess(statement) ? shown : merged(shown, ruling.quotes);
    return judged("proved", [], {
      quotes,
      values: { ...ruling.values, ...PROVED },
      quotations: { ...ruling.quotations, ...PROVED },
    });
  }
  if (verdict === "inference" && ruling.status === "supported") return claim;
  if (verdict === "inference" && !bringsInName) {
    return judged("open", [], { kind: "opinion", quotes: merged(ruling.quotes, shown) });
  }
  const message = inLanguage(grounds.lang, {
    en: "the judge did not find all of this in the evidence",
    ja: "判定モデルは、根拠の中にこの内容のすべてを確認できませんでした",
  });
  return judged("open", [{ code: "not_stated", message }]);
}
