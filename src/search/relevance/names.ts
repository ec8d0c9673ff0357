// Names, years and codes: what a passage must hold exactly, however near its meaning is.
import type { Passage } from "../../core/passage.ts";
import { MONTHS } from "../../text/english/figures.ts";
import { ENGLISH_STOP_WORDS } from "../../text/english/stop-words.ts";
import { anyOf } from "../../text/pattern.ts";
import { scanPeriods } from "../../text/periods.ts";
import { detectLanguage } from "../../text/script.ts";
import { termsOf } from "../../text/terms.ts";
import { foldWidth } from "../../text/width.ts";
import { headedText } from "./stretches.ts";

const CAPITALISED = String.raw`\p{Lu}(?:\.(?= \p{Lu})|[\p{sc=Latin}\d'’$&-]*)`;
const ENGLISH_NAME = new RegExp(
  String.raw`(?<![\p{sc=Latin}\d])${CAPITALISED}(?: (?:(?:of|the|of the|de|del|da|van|von|la|&) )?${CAPITALISED})*`,
  "gu",
);
const JAPANESE_NAME =
  /(?<=[「『])[^「『」』。、\n]{2,20}(?=[」』])|\p{sc=Han}{0,4}\p{sc=Katakana}[\p{sc=Katakana}ー・]{2,}\p{sc=Han}{0,4}|(?<![\d\p{sc=Han}])\p{sc=Han}{2,12}(?:[市町村県島港駅川山寺城社党省庁会]|大学|銀行|帝国|事件|戦争|条約)(?!\p{sc=Han})/gu;
const CALENDAR = new RegExp(`^(?:${anyOf(MONTHS)}|\\w+day)$`);
/** Capitals and then digits, such as B737 or KX-204. */
const CODE = /\b[A-Z]+-?\d{2,}[A-Z\d]*\b/g;

function englishNames(sentence: string): string[] {
  return [...sentence.matchAll(ENGLISH_NAME)].flatMap(({ 0: found, index }) => {
    const words = found.replace(/['’]s?$/, "").split(" ");
    // A sentence's first word has a capital anyway.
    if (words.length === 1 && !/[\p{L}\d]/u.test(sentence.slice(0, index))) return [];
    while (words[0] && ENGLISH_STOP_WORDS.has(words[0].toLowerCase())) words.shift();
    const name = words.join(" ");
    return name.length > 2 && !CALENDAR.test(name) ? [name] : [];
  });
}

/** What looks like a name in a sentence: capitalised words, katakana, words in 「」, and kanji that end as places and bodies do. */
export function namesIn(sentence: string): string[] {
  return [...new Set([...englishNames(sentence), ...(sentence.match(JAPANESE_NAME) ?? [])])];
}

/** Whether a text holds every word of a name. */
export function mentions(text: string, name: string): boolean {
  const [terms, parts] = [termsOf(text), termsOf(name)];
  return parts.length > 0 && parts.every((part) => terms.includes(part));
}

function missingYears(text: string, question: string): string[] {
  const asked = scanPeriods(question).filter(({ year, lastYear }) => year !== undefined && lastYear === undefined);
  if (asked.length === 0) return [];
  const held = scanPeriods(text);
  const isHeld = (wanted = 0): boolean =>
    mentions(text, String(wanted)) ||
    held.some(({ year = 0, lastYear = year }) => year <= wanted && wanted <= lastYear);
  return asked.filter(({ year }) => !isHeld(year)).map(({ start, end }) => question.slice(start, end));
}

function textOf(passage: Passage): string {
  return foldWidth(headedText(passage));
}

/**
 * The years, codes and names of a question that a passage does not hold. A document does not repeat its subject's
 * name in every passage, so a name may stand in one of the `others`; and Japanese may spell it in other ways.
 */
export function missingFrom(passage: Passage, asked: string, others: readonly Passage[]): string[] {
  const [text, question] = [textOf(passage), foldWidth(asked)];
  const codes = (question.match(CODE) ?? []).filter((code) => scanPeriods(code).length === 0 && !mentions(text, code));
  const names = detectLanguage(text) === "en" ? englishNames(question).filter((name) => !/\d/.test(name)) : [];
  const isKnown = (name: string): boolean =>
    [passage, ...others].some((one) => termsOf(name).some((term) => termsOf(textOf(one)).includes(term)));
  return [...missingYears(text, question), ...codes, ...names.filter((name) => !isKnown(name))];
}
