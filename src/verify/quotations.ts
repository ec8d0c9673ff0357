import type { LabelledEvidence } from "../core/passage.ts";
import type { Translation } from "../core/result.ts";
import { segmentsOf } from "../evidence/segments.ts";
import * as english from "../text/english/discourse.ts";
import * as japanese from "../text/japanese/discourse.ts";
import { anyOf } from "../text/pattern.ts";
import { detectLanguage } from "../text/script.ts";
import { quotationNotFound } from "./messages.ts";
import type { Checks, Grounds, Quote } from "./types.ts";
import { findVerbatim, fingerprint, fingerprintOf } from "./verbatim.ts";

const QUOTED = new RegExp(
  [
    /「([^「」]{1,2000}(?:「[^「」]{0,500}」[^「」]{0,500}){0,5})」/u,
    /『([^『』]{1,2000})』/u,
    /“([^“”]{1,2000})[”"]/u,
    /(?<![\w"])"([^"“”]{1,2000})["”]/u,
    // Single marks, which are apostrophes too.
    /(?<![\p{L}\d])['‘](\p{L}(?:[^'‘’]|['’](?=\p{L})){1,500})['’](?![\p{L}\d])/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);
const OMISSION = /…+|\.{3}|\. \. \.|\[[^[\]]{0,40}\]|[(（]中略[)）]|・・・/;
const SPEECH = new RegExp(`\\b${anyOf(english.SAYING)}\\b|[」』]\\s?(?:など)?と${anyOf(japanese.SAYING)}`);
const SHORTEST_QUOTATION = { words: 3, characters: 9 };
const LONGEST_MENTION = 120;

function standsIn(pieces: readonly string[], text: string): boolean {
  let at = 0;
  return pieces.every((piece) => {
    const found = text.indexOf(piece, at);
    at = found + piece.length;
    return found >= 0;
  });
}

/** A word or two in quotation marks may be a term or a title, not somebody's words. Those are part of the meaning. */
function isTerm(quotation: string, sentence: string): boolean {
  const isShort =
    detectLanguage(quotation) === "ja"
      ? quotation.length < SHORTEST_QUOTATION.characters
      : quotation.trim().split(/\s+/).length < SHORTEST_QUOTATION.words;
  const isInTitleCase = /^\p{Lu}.* \p{Lu}/u.test(quotation) && !/(?:^| )\p{Ll}{4}/u.test(quotation);
  return (isShort || isInTitleCase || sentence.includes(`『${quotation}』`)) && !SPEECH.test(sentence);
}

/** The sentence of the evidence in which a quotation starts. None for one that stands in a title or a heading. */
function locate(pieces: readonly string[], evidence: readonly LabelledEvidence[]): Quote[] | undefined {
  const item = evidence.find((one) => standsIn(pieces, fingerprintOf(one)));
  if (!item) {
    const isInTitle = evidence.some(({ source, heading = "" }) =>
      standsIn(pieces, fingerprint(source.title + heading)),
    );
    return isInTitle ? [] : undefined;
  }
  const opening = pieces[0]?.slice(0, 20) ?? "";
  const segment = segmentsOf(item).find((one) => fingerprintOf(one).includes(opening));
  return segment ? [{ label: item.label, quote: segment.text }] : [];
}

/** A proposed original counts if the evidence holds it, and in another language: a misquotation is no translation. */
function translationOf(text: string, { evidence, originals = [] }: Grounds): Translation | undefined {
  const proposed = originals.find(({ quotation }) => fingerprint(quotation) === fingerprint(text))?.original;
  if (!proposed || detectLanguage(proposed) === detectLanguage(text)) return undefined;
  for (const item of evidence) {
    const original = findVerbatim(item.text, proposed);
    if (original) return { text, evidence: item.label, original };
  }
  return undefined;
}

/** Each quotation must stand in one source word for word, apart from case, punctuation and marked omissions. */
export function checkQuotations(text: string, grounds: Grounds): Checks["quotations"] & { quotes: Quote[] } {
  const { evidence, input, lang } = grounds;
  const quotes: Quote[] = [];
  const translations: Translation[] = [];
  const missing: string[] = [];
  for (const match of text.matchAll(QUOTED)) {
    const quotation = match.slice(1).join("");
    const pieces = quotation.split(OMISSION).map(fingerprint).filter(Boolean);
    const found = locate(pieces, evidence);
    const translation = found ? undefined : translationOf(quotation, grounds);
    if (found) quotes.push(...found);
    else if (translation) translations.push(translation);
    else if (!isTerm(quotation, text) && !standsIn(pieces, fingerprint(input))) missing.push(quotation);
  }

  const mayBeTranslated = (quotation: string): boolean =>
    evidence.some((item) => detectLanguage(item.text) !== detectLanguage(quotation));
  const mention = (words: string): string =>
    words.length > LONGEST_MENTION ? `${words.slice(0, LONGEST_MENTION)}…` : words;
  return {
    outcome: missing.length > 0 ? "refuted" : "proved",
    unbound: missing.length > 0 && missing.every(mayBeTranslated),
    problems: missing.map((quotation) => quotationNotFound.notice(lang, { quotation: mention(quotation) })),
    translations,
    quotes: [...quotes, ...translations.map(({ evidence: label, original }) => ({ label, quote: original }))],
  };
}
