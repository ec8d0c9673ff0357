import type { RunRequest } from "../../core/request.ts";
import type { Span } from "../../text/spans.ts";
import { foldWidth } from "../../text/width.ts";
import type { ChartType } from "../charts/description.ts";
import { identifier } from "../sql/quote.ts";
import { chartTypeIn, FORM_PHRASES, FORM_UNLESS_NAMES } from "../wishes.ts";
import { type AskedPeriod, takePeriods } from "./period.ts";
import { grainsOf, type Ranking, takeRankedUnit, takeRanking } from "./ranking.ts";
import type { Probe, Shape } from "./shape.ts";
import {
  AGGREGATES,
  type Aggregate,
  addsUp,
  FOR_EACH,
  GRAINS,
  type Grain,
  HOW_MANY,
  isAggregateWord,
  MIXED_NAMES,
  namesOfColumn,
  namesOfValue,
  OVER_TIME,
  RANKING,
  SUPERLATIVE,
  singularsOf,
  synonymsOf,
} from "./vocabulary.ts";
import { RequestText } from "./wording.ts";

/** What a request asks of one table. */
export interface Interpretation {
  shape: Shape;
  /** `label` is what the request calls it, where that says more than the column's name. */
  measures: { column: string; label: string }[];
  groups: string[];
  /** For each column, the values that were named. */
  picks: Map<string, string[]>;
  /** For each column, the values that are to be left out. */
  excluded: Map<string, string[]>;
  /** Every text column's values. */
  values: Map<string, string[]>;
  /** None means all of the data. */
  periods: AskedPeriod[];
  without: AskedPeriod[];
  chart?: ChartType;
  grain?: Grain;
  aggregate?: Aggregate;
  ranking?: Ranking;
  overTime: boolean;
  /** Words of the request that were not understood, and might change the answer. */
  unmatched: string[];
}

const MOST_VALUES = 5000;
const MOST_PROBED_COLUMNS = 6;

async function valuesIn({ table, dimensions }: Shape, probe: Probe): Promise<Map<string, string[]>> {
  const values = new Map<string, string[]>();
  let probed = 0;
  for (const { name, type, distinct, values: listed } of dimensions) {
    if (type !== "text") continue;
    values.set(name, listed);
    if (listed.length >= distinct || distinct > MOST_VALUES || ++probed > MOST_PROBED_COLUMNS) continue;
    const rows = await probe(`SELECT DISTINCT ${identifier(name)} FROM ${identifier(table.name)} ORDER BY 1`);
    values.set(
      name,
      rows.flatMap(([cell]) => (cell === null ? [] : [String(cell)])),
    );
  }
  return values;
}

/** What a header's upper row adds to every measure, such as a station's name. */
function sharedPrefix(names: readonly string[]): string {
  const prefix = /^\S+ /.exec(names[0] ?? "")?.[0] ?? "";
  return names.length > 1 && names.every((name) => name.startsWith(prefix)) ? prefix : "";
}

/** The longest names first, so that 最高気温 is not read as the highest 気温. */
function takeNames(wording: RequestText, wanted: Interpretation, context: string): void {
  const { measures, dimensions } = wanted.shape;
  const prefix = sharedPrefix(measures);
  const candidates: { name: string; column: string; value?: string }[] = [
    ...[...measures, ...dimensions.map(({ name }) => name)].flatMap((column) =>
      namesOfColumn(column.startsWith(prefix) ? column.slice(prefix.length) : column).map((name) => ({ name, column })),
    ),
    ...[...wanted.values].flatMap(([column, values]) =>
      values.length > 1 ? values.flatMap((value) => namesOfValue(value).map((name) => ({ name, column, value }))) : [],
    ),
  ];
  const take = (some: typeof candidates): ((typeof candidates)[number] & Span)[] =>
    some
      .sort((a, b) => b.name.length - a.name.length)
      .flatMap((candidate) => wording.takeName(candidate.name).map((span) => ({ ...candidate, ...span })));
  // "Total" in a request is an aggregation. It means a column of that name only when no other measure is named.
  const found = take(candidates.filter(({ name }) => !isAggregateWord(name)));
  if (!found.some(({ column }) => measures.includes(column))) {
    found.push(...take(candidates.filter(({ name, value }) => isAggregateWord(name) && value === undefined)));
  }
  found.sort((a, b) => a.start - b.start);
  const excluded = wording.takeExcluded(found.filter(({ value }) => value !== undefined));

  for (const name of found) {
    const { column, value, start, end } = name;
    if (value !== undefined) {
      const values = excluded.includes(name) ? wanted.excluded : wanted.picks;
      values.set(column, [...new Set([...(values.get(column) ?? []), value])]);
    } else if (!measures.includes(column)) {
      if (!wanted.groups.includes(column)) wanted.groups.push(column);
    } else if (!wanted.measures.some((measure) => measure.column === column)) {
      // 10年 is the column, and 金利 from the table's title says what it holds.
      const next = /^(?:\p{Script=Han}{2}| [a-z]{4,})/u.exec(wording.original.slice(end))?.[0] ?? "";
      const says = /^\d/.test(column) && next && mentions(context, next.trim());
      wanted.measures.push({ column, label: says ? wording.original.slice(start, end) + next : column });
    }
  }
}

/** 2年と10年の金利: the word after the last term goes for all of them. */
function nameTerms({ original }: RequestText, wanted: Interpretation, context: string): void {
  const word = [...original.matchAll(/\d年[物債]?の?(\p{Script=Han}{2})/gu)]
    .map(([, next = ""]) => next)
    .findLast((next) => mentions(context, next));
  if (!word) return;
  for (const measure of wanted.measures) if (/^\d+年$/.test(measure.label)) measure.label += word;
}

/** Whether a text holds the word, or another name for the same thing. */
export function mentions(text: string, word: string): boolean {
  const folded = foldWidth(text).toLowerCase();
  const whole = (name: string): boolean =>
    /^[\w ]+$/.test(name) ? new RegExp(`(?<![a-z0-9])${name}(e?s)?(?![a-z0-9])`).test(folded) : folded.includes(name);
  return synonymsOf(word).some(whole);
}

function asksToGroupBy({ original }: RequestText, word: string): boolean {
  return original
    .split(word)
    .some(
      (text, index, all) =>
        (index > 0 && /^(別|ごと|毎)/.test(text)) || (index < all.length - 1 && /\b(by|per|each) $/i.test(text)),
    );
}

/** Words that are part of a column's name, as 気温 is of 平均気温, or of the table's own. */
function takePartsOfNames(wording: RequestText, wanted: Interpretation, context: string): void {
  const { measures, dimensions } = wanted.shape;
  const categories = dimensions.map(({ name }) => name);
  const shortest = (names: readonly string[], word: string): string | undefined =>
    names.filter((name) => mentions(name, word)).sort((a, b) => a.length - b.length)[0];
  for (const word of wording.leftover()) {
    const isKnown = mentions([sharedPrefix(measures), ...wanted.measures.map(({ column }) => column)].join(" "), word);
    const inContext = mentions(context, word);
    const measure = inContext && wanted.measures.length > 0 ? undefined : shortest(measures, word);
    const [group] = singularsOf(word).flatMap((form) => shortest(categories, form) ?? []);
    if (isKnown || /^\d/.test(word)) {
      if (!isKnown) continue;
    } else if (measure) wanted.measures.push({ column: measure, label: measure });
    else if (group && (wanted.ranking || asksToGroupBy(wording, word))) wanted.groups.push(group);
    else if (!inContext && !mentions(wanted.shape.table.columns.map(({ name }) => name).join(" "), word)) continue;
    wording.takeName(word);
  }
}

/** "How many" counts rows, unless an amount is named. Of a category it would count its different values. */
function takeAggregate(wording: RequestText, wanted: Interpretation): Aggregate | undefined {
  const named = (Object.keys(AGGREGATES) as Aggregate[]).find((key) => wording.takeAll(AGGREGATES[key]).length > 0);
  if (named === "last" && !wanted.shape.time) wanted.unmatched.push(AGGREGATES.last.exec(wording.original)?.[0] ?? "");
  const asked = wording.take(HOW_MANY);
  const counted = asked ?? (named === "count" ? AGGREGATES.count.exec(wording.original) : null);
  const subject = counted ? wording.original.slice(counted.index + counted[0].length).replace(/^ (?:of )?/, "") : "";
  const isCategory = wanted.groups.some((group) =>
    namesOfColumn(group).some((name) => subject.toLowerCase().startsWith(name.toLowerCase().replace(/y$/, ""))),
  );
  if (counted && isCategory) wanted.unmatched.push(counted[0]);
  if (!asked || named) return named;
  if (wanted.measures.length === 0) return "count";
  return wanted.measures.every(({ column }) => addsUp(column)) ? "sum" : undefined;
}

/** Matches a request's words with a table's columns, values and dates. */
export async function interpret(
  { input, today }: Pick<RunRequest, "input" | "today">,
  shape: Shape,
  probe: Probe,
): Promise<Interpretation> {
  const wording = new RequestText(input);
  const { table, time } = shape;
  const values = await valuesIn(shape, probe);
  const constants = [...values.values()].filter((each) => each.length === 1);
  const context = [table.name, table.title, table.source.title, ...constants].join(" ").replaceAll("_", " ");
  const wanted: Interpretation = {
    shape,
    measures: [],
    groups: [],
    picks: new Map(),
    excluded: new Map(),
    periods: [],
    without: [],
    chart: chartTypeIn(input),
    values,
    overTime: false,
    unmatched: [],
  };

  for (const pattern of FORM_PHRASES) wording.takeAll(pattern);
  // Before the periods, since 上位3年 names no year.
  const ranked = wording.take(RANKING)?.[0].trim();
  if (time) {
    Object.assign(wanted, takePeriods(wording, today, time));
    wanted.grain = grainsOf(time).find(({ pattern }) => wording.takeAll(pattern).length > 0)?.grain;
    wanted.overTime = wording.takeAll(OVER_TIME).length > 0;
  }
  takeNames(wording, wanted, context);
  nameTerms(wording, wanted, context);
  wanted.aggregate = takeAggregate(wording, wanted);
  if (ranked) wanted.ranking = takeRanking(wording, ranked);
  takeRankedUnit(wording, wanted);
  if (time?.columns.some((column) => wording.takeName(column).length > 0)) wanted.overTime = true;
  // What is left of these is a second grain, or one finer than the data's.
  const grains = GRAINS.flatMap(({ pattern }) => wording.take(pattern)?.[0] ?? []);
  const isAmount = (word: string): boolean => wanted.measures.some(({ column }) => mentions(column, word));
  for (const name of MIXED_NAMES.filter((each) => mentions(context, each))) wording.takeName(name);
  takePartsOfNames(wording, wanted, context);
  for (const pattern of FORM_UNLESS_NAMES) wording.takeAll(pattern);
  // "Average monthly sales" may be the mean of the months' totals, which takes two steps.
  const mayBeOfTotals =
    wanted.aggregate === "avg" && wanted.grain && wanted.measures.some(({ column }) => addsUp(column));
  if (mayBeOfTotals && !FOR_EACH.test(wording.original)) grains.push(AGGREGATES.avg.exec(wording.original)?.[0] ?? "");
  const keys = wanted.groups.length + Number(wanted.grain !== undefined);
  // "The top 3 shops by month" may rank within each month, and "the trend of the top 3" takes two steps.
  if (ranked && (keys > 1 || (wanted.overTime && !wanted.grain))) wanted.unmatched.push(ranked);
  if (!ranked && keys > 0) wording.take(SUPERLATIVE);
  // "Per shop" groups the rows, but "per customer" may divide one amount by another.
  const [, divisor] = /\bper (\w+)/i.exec(wording.original) ?? [];
  if (divisor && wanted.groups.length > 0 && !isAmount(divisor)) wording.take(/\bper\b/i);
  return { ...wanted, unmatched: [...wanted.unmatched, ...grains, ...wording.leftover()] };
}
