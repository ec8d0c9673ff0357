import { type Line, periodsOf } from "../line.ts";
import type { Source } from "../reading.ts";
import { compareTimes, type Scoped, TIME_PARTS, type When, whenOf } from "../scope.ts";
import { comparable } from "../values/compare.ts";
import { measures } from "../values/units.ts";
import { fit, inOneDocument, shareHeld, type Witness, witnessesOf } from "../witness.ts";

const YEAR_ON_YEAR = /前年|前期|\b(?:year[ -]o(?:n|ver)[ -]year|yoy|(?:previous|prior) year|year (?:earlier|before))/i;
const TIME_TERM = /^(?:year|earlier|previou|prior|[前年度期同比]{1,2})$/;
const SINCE = /\b(?:since|from|than|compared)\b|以[降来]|から|比/i;

const order = (a: When, b: When): number =>
  TIME_PARTS.map((part) => (a[part]?.[0] ?? 0) - (b[part]?.[0] ?? 0)).find(Boolean) ?? 0;

/** The two times between which a sentence has something change. "Rose 5% in 2022" starts from 2021. */
function spanOf(line: Line): [When, When] | undefined {
  const times = periodsOf(line).map((period) => whenOf([{ ...period, baseline: false }]));
  const [from, to] = times.sort(order);
  if (from && to) return times.length === 2 && compareTimes(from, to) < 0 ? [from, to] : undefined;
  const year = from && Object.keys(from).length === 1 ? from.year?.[0] : undefined;
  const isOneYear = YEAR_ON_YEAR.test(line.text) || !SINCE.test(line.text);
  return from && year && isOneYear ? [{ year: [year - 1] }, from] : undefined;
}

/** The one amount that the claim's words name at a time. Where two fit as well, there is none. */
function amountAt(claim: Scoped, when: When, all: readonly Witness[]): Witness | undefined {
  const score = (witness: Witness): number => fit({ ...claim, when }, witness) - witness.own.size / 100;
  const [first, second] = all
    .filter((witness) => order(witness.when, when) === 0 && shareHeld(claim, witness) === 1)
    .sort((a, b) => score(b) - score(a));
  const isAmbiguous = first && second && score(first) === score(second) && first.figure.text !== second.figure.text;
  return isAmbiguous ? undefined : first;
}

/** For "revenue rose 18% in 2022": the source's revenue in 2021 and in 2022. They are chosen by words, never by value. */
export function seriesFor(change: Scoped, line: Line, sources: readonly Source[]): [Witness, Witness] | undefined {
  const { figure } = change;
  const claim = { ...change, own: new Set([...change.own].filter((term) => !TIME_TERM.test(term))) };
  const span = figure.kind === "quantity" && (figure.role === "change" || measures(figure, "times")) && spanOf(line);
  if (!span || line.cells) return undefined;
  const amounts = sources
    .flatMap(witnessesOf)
    .filter(({ figure: other }) => other.kind === "quantity" && other.role !== "change" && !other.identifier);
  const to = amountAt(claim, span[1], amounts);
  const isOfSeries = (other: Witness): boolean =>
    to !== undefined &&
    inOneDocument(other, to) &&
    comparable(to.figure, other.figure) &&
    (!to.line.cells || [...to.own].join() === [...other.own].join());
  const from = amountAt(claim, span[0], amounts.filter(isOfSeries));
  return from && to && [from, to];
}
