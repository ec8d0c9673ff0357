import { cleanText } from "../text/clean.ts";
import { UNITS } from "../text/japanese/tables.ts";
import { escapeMarkdown } from "../text/markdown.ts";

/** Why something in a file is not among its text. An object is a thing that is shown but cannot be read. */
export type Omission = "struck" | "hidden" | "watermark" | "object";

/** A stretch of text in one style. Every format is read into these, so that one rule says what a person sees. */
export interface StyledSpan {
  text: string;
  omitted?: Omission;
  raised?: boolean;
  url?: string;
  /** The name of the footnote that is referred to here. */
  note?: string;
}

export type Look = Omit<StyledSpan, "text">;

/** Stands for an embedded object, so that its sentence does not read as if it were whole. */
export const UNREAD_OBJECT: StyledSpan[] = [{ text: "[…]" }, { text: "object", omitted: "object" }];

/** Unicode's invisible plus. It becomes a space after a digit, so that the whole number of 1½ stays out of the numerator. */
export const FRACTION_START = "\u2064";

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const CONTEXT = 24;
const CENTS = /^[.,]?(\d\d)$/;
const WHOLE_PRICE = /[$€£]\s?\d+(?:,\d{3})*\.?$/;
const MILLIONS = /,\d{3},\d{3}\.?$/;
const SCALE = /^\s?(?:thousand|[mb]illion|trillion|[mb]n|[kmb])\b|^[万億兆]/i;
const ORDINAL = /^(?:st|nd|rd|th|er|re|ème)$/i;
/** Signs, numbers with no words, one letter, or anything in square brackets. */
const FOOTNOTE_MARK = /^(?:[*＊※†‡§¶]+|(?:注|note)?\P{L}*\p{N}\P{L}*|[(（]?(?:[a-z]|注)[)）]?|\[.*\]|[(（]注.*|)$/iu;
/** Raised brackets and commas beside a real footnote are part of its mark, as are further numbers: [1, 2]. */
const AROUND_A_NOTE = /^[[\]()（）,、\d ]*[[\]()（）,、]$/;
const EXPONENT = /^[-−+]?(?:\d+(?:\.\d+)?|[a-z])$/i;
/** What powers are taken of: ten or two, and a variable, a unit of length or time, or a bracket. */
const NUMBER_BASE = /(?<![\d.,])(?:10|2)$/;
const OTHER_BASE = /(?:(?<![A-Za-z])(?:[A-Za-zα-ω]|[kcdmµμn]m|ft|mi|yd|sec)|[ｍ㎞]|[\da-z]\))$/;
const COUNTERS = Object.values(UNITS).flat();

export function raise(exponent: string): string {
  if (!/^[-−+]?\d+$/.test(exponent)) return exponent.length > 1 ? `^(${exponent})` : `^${exponent}`;
  return exponent
    .replace(/[-−]/, "⁻")
    .replace("+", "⁺")
    .replace(/\d/g, (digit) => SUPERSCRIPTS.charAt(Number(digit)));
}

/** A price has no cents in the millions, before a word of scale, or after the full stop of its sentence. */
function takesCents(before: string, after: string): boolean {
  if (!WHOLE_PRICE.test(before)) return /\d$/.test(before) && /^\s?€/.test(after);
  const endsSentence = before.endsWith(".") && /^\s+\p{Lu}(?!\p{Lu})/u.test(after);
  return !endsSentence && !MILLIONS.test(before) && !SCALE.test(after);
}

/** Nobody writes a count of less than a thousand as a power, so 2³名 is two people and a footnote. */
function takesExponent(before: string, exponent: string, after: string): boolean {
  const base = NUMBER_BASE.exec(before)?.[0];
  if (exponent === "1" || !base) return exponent !== "1" && OTHER_BASE.test(before);
  return !(
    Number(base) ** Number(exponent) < 1000 && COUNTERS.some((counter) => after.trimStart().startsWith(counter))
  );
}

/**
 * Empties the raised numbers that look like cents or exponents, but that the rest of a document or page shows to be
 * footnote marks: a note opens with them to which nothing else refers, or they count on between other marks. After a
 * price, one such neighbour is enough.
 */
export function dropMarksAfterFigures(paragraphs: readonly StyledSpan[][]): void {
  const numbers = paragraphs.flatMap((spans) => {
    let before = "";
    return spans.flatMap((span) => {
      const found = span.raised && !span.omitted && /^\s*[1-9]\d*\s*$/.test(span.text);
      const number = found ? { span, value: Number(span.text), before } : [];
      if (!span.omitted) before = (before + span.text).slice(-CONTEXT);
      return number;
    });
  });
  const inText = numbers.filter(({ before }) => before.trim());
  const isDoubtful = (before: string): boolean => WHOLE_PRICE.test(before) || NUMBER_BASE.test(before);
  const marks = inText.map(({ value, before }) => (isDoubtful(before) ? undefined : value));
  const notes = new Set(numbers.flatMap(({ value, before }) => (before.trim() ? [] : value)));
  for (const mark of marks) notes.delete(mark ?? 0);
  inText.forEach(({ span, value, before }, at) => {
    const neighbours = Number(marks[at - 1] === value - 1) + Number(marks[at + 1] === value + 1);
    const isMark = notes.has(value) || neighbours >= (WHOLE_PRICE.test(before) ? 1 : 2);
    if (isDoubtful(before) && isMark) span.text = span.text.replace(/\d+/, "");
  });
}

/** Raised text is cents, an exponent, a footnote mark, or words such as "th". None may become a figure's last digit. */
function readRaised(raised: string, before: string, after: string): string {
  const text = raised.trim();
  const space = /\s$/.test(raised) ? " " : "";
  const cents = CENTS.exec(text)?.[1];
  if (cents && takesCents(before, after)) return (before.endsWith(".") ? cents : `.${cents}`) + space;
  if (ORDINAL.test(text)) return raised;
  if (/^\d+$/.test(text) && /^[/⁄]\d/.test(after)) return FRACTION_START + text;

  const isInFormula = /\d$/.test(before) && /^\s?[=+×÷]/.test(after);
  const isIsotope = /^\d+$/.test(raised) && /^[A-Z][a-z]?\b/.test(after) && !/[\w.]$/.test(before);
  const isPower = /^[-−]/.test(text) || isIsotope || isInFormula || takesExponent(before, text, after);
  if (EXPONENT.test(text) && isPower) return raise(text) + space;
  if (FOOTNOTE_MARK.test(text)) return space || (/\d$/.test(before) && /^\d/.test(after) ? " " : "");
  return /\d$/.test(before) && /^\w/.test(text) ? ` ${raised}` : raised;
}

/** The arrow that led from a struck value to its correction goes with that value. */
function withoutCorrectionArrows(spans: readonly StyledSpan[]): StyledSpan[] {
  let followsStruck = false;
  return spans.map((span) => {
    const shown = followsStruck ? { ...span, text: span.text.replace(/^(\s*)(?:→|⇒|[-=]>)/, "$1") } : span;
    if (span.text.trim()) followsStruck = span.omitted === "struck";
    return shown;
  });
}

/** The spans that are shown, with neighbours of one look joined and raised text read. */
function shownSpans(spans: readonly StyledSpan[]): StyledSpan[] {
  const shown: StyledSpan[] = [];
  for (const span of withoutCorrectionArrows(spans)) {
    if (span.omitted || (!span.text && !span.note)) continue;
    const last = shown.at(-1);
    // A raised currency sign is part of its price.
    const raised = Boolean(span.raised) && !/^\s*[$€£¥]\s*$/.test(span.text);
    if (last && last.raised === raised && last.url === span.url && !last.note && !span.note) last.text += span.text;
    else shown.push({ ...span, raised });
  }
  let before = "";
  shown.forEach((span, at) => {
    const framesNote = (shown[at - 1]?.note ?? shown[at + 1]?.note) && AROUND_A_NOTE.test(span.text);
    if (span.raised && !span.note)
      span.text = framesNote ? "" : readRaised(span.text, before, shown[at + 1]?.text ?? "");
    before = (before + span.text.slice(-CONTEXT)).slice(-CONTEXT);
  });
  return shown;
}

function tidy(text: string): string {
  return cleanText(text.replace(/(\d?)\u2064/g, (_, digit: string) => digit && `${digit} `))
    .replace(/[ \t\u00a0]+/g, " ")
    .replace(/ ?\n[ \n]*/g, "\n")
    .trim();
}

/** What a person reads. */
export function shownText(spans: readonly StyledSpan[]): string {
  return tidy(shownSpans(spans).reduce((text, span) => text + span.text, ""));
}

/** The same as one line of Markdown, with each link and footnote where it stands. */
export function shownMarkdown(spans: readonly StyledSpan[]): string {
  const pieces = shownSpans(spans).map(({ text, url, note }) => {
    if (note) return `[^${note}]`;
    const escaped = text.replace(/\S(?:.*\S)?/s, escapeMarkdown);
    return url && text.trim() ? `[${escaped}](<${url.replace(/[<>\s]/g, encodeURIComponent)}>)` : escaped;
  });
  return tidy(pieces.join("").replaceAll("\n", " "));
}

/** An address that a reader could follow on the web, without its fragment. */
export function webAddress(address: string | undefined, base?: string): string | undefined {
  if (!address || address.startsWith("#") || !URL.canParse(address, base)) return undefined;
  const url = new URL(address, base);
  url.hash = "";
  return /^https?:$/.test(url.protocol) ? url.href : undefined;
}
