// A statement that repeats its source needs no reader.
import type { LabelledEvidence } from "../../core/passage.ts";
import type { ClaimFigure } from "../../core/result.ts";
import { pointsBack, withoutConnective } from "../../text/discourse.ts";
import * as english from "../../text/english/qualifiers.ts";
import * as japanese from "../../text/japanese/qualifiers.ts";
import { scanNumerals, toNumber } from "../../text/numerals.ts";
import { anyOf } from "../../text/pattern.ts";
import { scanPeriods } from "../../text/periods.ts";
import { splitSentences } from "../../text/sentences.ts";
import { termsOf } from "../../text/terms.ts";
import { foldWidth } from "../../text/width.ts";
import type { Statement } from "../types.ts";
import { plain, scanFigures } from "../values/scan.ts";
import { fingerprint, fingerprintOf } from "../verbatim.ts";
import { type Place, placesIn } from "./nearest.ts";
import { qualifiersIn } from "./qualifiers.ts";

const TOKEN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]|-?\d+(?:[.,:/]\d+)*|[\p{sc=Latin}']+|[\p{L}%$¥€£▲△<>]/gu;
const COPULA = new RegExp(`${anyOf(japanese.COPULAS)}[。、]?$`);
const ROUGHLY = new RegExp(`(?:\\b${anyOf(english.ROUGHLY)} |${anyOf(japanese.ROUGHLY)})$`, "i");
const ASIDE = / ?\([^()]*\)/g;
/** The text of a link that closes a sentence as its citation: (Reuters). */
const LINKED_SOURCE = /\([^()\d]{1,30}\)(?=[.。]?$)/;
const CLAUSE_END = /[,;](?= )|、/g;
/** Comparing two orders of words takes the square of their number. */
const MOST_TOKENS = 200;

/** A tool that repeats its arguments must not get them, or their numbers, through as a copied sentence. */
function isOriginal({ item: { echo }, segment }: Place): boolean {
  if (!echo) return true;
  const numbersIn = (text: string): number[] => scanNumerals(foldWidth(text)).map(toNumber);
  const echoed = numbersIn(echo);
  return (
    !fingerprint(echo).includes(fingerprintOf(segment)) && !numbersIn(segment.text).some((one) => echoed.includes(one))
  );
}

/** "It …" is a copy only if the sentence before it names nothing that the source does not. */
export function pointsAtTheSame(
  { text, context }: Statement,
  { source, heading = "", text: body }: LabelledEvidence,
): boolean {
  if (!pointsBack(text) || !context) return true;
  const known = new Set(termsOf([source.title, heading, body].join("\n")));
  const before = context.split("\n").at(-1) ?? "";
  const names = before.match(/(?<=.)\p{Lu}\p{L}+|^[^はが]{1,20}(?=[はが])/gu) ?? [];
  const isKnown = (term: string): boolean => known.has(term);
  const isSentence = /[.。]$/.test(before);
  return (!isSentence || termsOf(before).some(isKnown)) && names.flatMap(termsOf).every(isKnown);
}

function copiedRow(cells: NonNullable<Statement["cells"]>, places: readonly Place[]): Place[] | undefined {
  const filled = cells.filter(({ text }) => text).map(({ header, text }) => [fingerprint(header), fingerprint(text)]);
  const place = places.find(({ segment }) => {
    if (segment.kind !== "row" || !filled.every(([, text = ""]) => fingerprintOf(segment).includes(text))) return false;
    const columns = segment.table.header?.cells.map(fingerprint) ?? [];
    // With a column left out, the rest might be said of more than the source says it of.
    return (
      filled.length === segment.cells.filter(Boolean).length &&
      filled.every(([header = "", text]) => fingerprint(segment.cells[columns.indexOf(header)] ?? "") === text)
    );
  });
  return place && [place];
}

/** The source's own sentences or row, when the statement is just those. */
export function exactCopy(statement: Statement, evidence: readonly LabelledEvidence[]): Place[] | undefined {
  const whole = fingerprint(statement.text);
  if (!whole) return undefined;
  if (statement.cells) return copiedRow(statement.cells, placesIn(evidence).filter(isOriginal));

  const prints = splitSentences(statement.text).map(({ text }) => fingerprint(text));
  for (const item of evidence) {
    if (!fingerprintOf(item).includes(prints[0] ?? whole)) continue;
    if (!pointsAtTheSame(statement, item)) continue;
    const places = placesIn([item]).filter(isOriginal);
    const find = (print: string): Place | [] => places.find(({ segment }) => fingerprintOf(segment) === print) ?? [];
    const copied = [[whole], prints].find((wanted) => wanted.flatMap(find).length === wanted.length);
    if (copied) return copied.flatMap(find);
  }
  return undefined;
}

/** The statement with each figure as the source spells it. Code has compared the values, so "about" can go. A limit stays as it is: "under 10" is true of 9, and does not say "under 9". */
export function respelled(text: string, figures: readonly ClaimFigure[]): string {
  const limits = scanFigures(plain(text)).filter(
    (one) => one.kind === "quantity" && one.bound !== "exact" && one.bound !== "about",
  );
  return figures.reduceRight((result, { span: [start, end], binding }) => {
    if (binding?.kind !== "span" || limits.some((limit) => limit.start < end && start < limit.end)) return result;
    return result.slice(0, start).replace(ROUGHLY, "") + binding.value + result.slice(end);
  }, text);
}

export function tokensOf(text: string): string[] {
  const tokens = withoutConnective(text).trim().replace(COPULA, "").toLowerCase().match(TOKEN) ?? [];
  return tokens.filter((token) => !english.ARTICLES.includes(token));
}

/** Whether two neighbouring phrases have changed places, and nothing else: "In 2022 it grew", "It grew in 2022". */
function isReordered(one: readonly string[], other: readonly string[]): boolean {
  const from = one.findIndex((token, at) => token !== other[at]);
  if (from < 0) return true;
  const isSwap = (start: number, middle: number, end: number): boolean =>
    [...one.slice(0, start), ...one.slice(middle, end), ...one.slice(start, middle), ...one.slice(end)].join() ===
    other.join();
  const positions = [...one.keys(), one.length];

  // In English only a phrase that opens with a preposition can move, between the two ends.
  const opensPhrase = (at: number): boolean => english.PREPOSITIONS.includes(one[at] ?? "");
  if (positions.some((at) => (opensPhrase(0) || opensPhrase(at)) && isSwap(0, at, one.length))) return true;
  // In Japanese a phrase takes its role along, in its particle.
  const borders = positions.filter((at) => at === 0 || japanese.PARTICLES.includes(one[at - 1] ?? ""));
  const start = borders.findLast((at) => at <= from) ?? 0;
  const later = borders.filter((at) => at > start);
  return later.some((middle) => later.some((end) => end > middle && isSwap(start, middle, end)));
}

/** A sentence without the date that opens or ends it. */
function undated(sentence: string): string[] {
  return scanPeriods(sentence).flatMap(({ start, end }) => {
    const [before, after] = [sentence.slice(0, start), sentence.slice(end)];
    if (/^(?:In|On) $/.test(before) && after.startsWith(",")) return after;
    if (before === "" && /^(?:に、?|、)/.test(after)) return after.replace(/^に?、?/, "");
    return / (?:in|on) $/.test(before) && /^\.?$/.test(after) ? before.slice(0, -" in ".length) : [];
  });
}

/** What a sentence can be cut down to and still be true: without its asides, its closing clauses or its date. */
export function shortenings(sentence: string): string[] {
  const isPlain = (dropped: string): boolean => qualifiersIn(dropped).every((kind) => kind === "cause");
  const wholes = new Set([sentence, sentence.replace(ASIDE, (aside) => (isPlain(aside) ? "" : aside))]);
  const openings = [...wholes].flatMap((whole) =>
    [...whole.matchAll(CLAUSE_END)]
      .filter(({ index }) => isPlain(whole.slice(index)))
      .map(({ index }) => whole.slice(0, index)),
  );
  return [...wholes, ...openings].flatMap((text) => [text, ...undated(text)]);
}

/**
 * The sentence of which the statement is a near copy: the same words in the same roles, with the figures in any
 * spelling, and nothing left out that denies, hedges, limits or attributes it.
 */
export function nearCopy(
  statement: Statement,
  figures: readonly ClaimFigure[],
  places: readonly Place[],
): Place | undefined {
  const wordings = [statement.text, respelled(statement.text, figures)].map((text) =>
    tokensOf(statement.links.length > 0 ? plain(text).replace(LINKED_SOURCE, "") : plain(text)),
  );
  return places.find(({ item, segment }) => {
    if (segment.kind !== "sentence" || !isOriginal({ item, segment }) || !pointsAtTheSame(statement, item))
      return false;
    return shortenings(plain(segment.text))
      .map(tokensOf)
      .some((stated) =>
        wordings.some(
          (claimed) =>
            claimed.length > 1 &&
            claimed.length === stated.length &&
            claimed.length <= MOST_TOKENS &&
            isReordered(claimed, stated),
        ),
      );
  });
}
