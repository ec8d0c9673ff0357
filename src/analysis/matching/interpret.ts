import type { RunRequest } from "../../core/request.ts";
import { foldWidth } from "../../text/width.ts";
import { identifier } from "../sql/quote.ts";
import { type Period, takePeriod, takeRecent } from "./period.ts";
import type { Probe, Shape } from "./shape.ts";
import {
  AGGREGATES,
  type Aggregate,
  CHART_TYPES,
  GRAINS,
  type Grain,
  namesOfColumn,
  namesOfValue,
  OVER_TIME,
  PIE_CHART,
  RANKING,
  SUPERLATIVE,
  synonymsOf,
} from "./vocabulary.ts";
import { Wording } from "./wording.ts";

/** What a request asks of one table. */
export interface Interpretation {
  shape: Shape;
  /** `label` is what the request calls it, where that says more than the column's name. */
  measures: { column: string; label: string }[];
  groups: string[];
  /** For each column, the values that were named. */
  picks: Map<string, string[]>;
  /** Every text column's values. */
  values: Map<string, string[]>;
  period?: Period;
  grain?: Grain;
  aggregate?: Aggregate;
  ranking?: { count: number; descending: boolean };
  overTime: boolean;
  /** Words of the request that match nothing in the table. */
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
function takeNames(wording: Wording, wanted: Interpretation, context: string): void {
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
  const found = candidates
    .sort((a, b) => b.name.length - a.name.length)
    .flatMap((candidate) => {
      const match = wording.takeName(candidate.name);
      return match ? [{ ...candidate, start: match.index, end: match.index + match[0].length }] : [];
    });

  for (const { column, value, start, end } of found.sort((a, b) => a.start - b.start)) {
    if (value !== undefined) {
      wanted.picks.set(column, [...new Set([...(wanted.picks.get(column) ?? []), value])]);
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
function nameTerms({ original }: Wording, wanted: Interpretation, context: string): void {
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

function asksToGroupBy({ original }: Wording, word: string): boolean {
  return original
    .split(word)
    .some(
      (text, index, all) =>
        (index > 0 && /^(別|ごと|毎)/.test(text)) || (index < all.length - 1 && /\b(by|per|each) $/i.test(text)),
    );
}

/** Words that are part of a column's name, as 気温 is of 平均気温, or of the table's own. */
function takePartsOfNames(wording: Wording, wanted: Interpretation, context: string): void {
  const { measures, dimensions } = wanted.shape;
  const shortest = (names: readonly string[], word: string): string | undefined =>
    names.filter((name) => mentions(name, word)).sort((a, b) => a.length - b.length)[0];
  for (const word of wording.leftover()) {
    const isKnown = mentions([sharedPrefix(measures), ...wanted.measures.map(({ column }) => column)].join(" "), word);
    const inContext = mentions(context, word);
    const measure = inContext && wanted.measures.length > 0 ? undefined : shortest(measures, word);
    const group = shortest(
      dimensions.map(({ name }) => name),
      word,
    );
    if (isKnown || /^\d/.test(word)) {
      if (!isKnown) continue;
    } else if (measure) wanted.measures.push({ column: measure, label: measure });
    else if (group && (wanted.ranking || asksToGroupBy(wording, word))) wanted.groups.push(group);
    else if (!inContext && !mentions(wanted.shape.table.columns.map(({ name }) => name).join(" "), word)) continue;
    wording.takeName(word);
  }
}

function takeOneOf<Key extends string>(wording: Wording, patterns: Record<Key, RegExp>, keys: Key[]): Key | undefined {
  return keys.find((key) => wording.take(patterns[key]));
}

/** Matches a request's words with a table's columns, values and dates. */
export async function interpret(
  { input, today }: Pick<RunRequest, "input" | "today">,
  shape: Shape,
  probe: Probe,
): Promise<Interpretation> {
  const wording = new Wording(input);
  const { table, time } = shape;
  const values = await valuesIn(shape, probe);
  const constants = [...values.values()].filter((each) => each.length === 1);
  const context = [table.name, table.title, table.source.title, ...constants].join(" ").replaceAll("_", " ");
  const wanted: Interpretation = {
    shape,
    measures: [],
    groups: [],
    picks: new Map(),
    values,
    overTime: false,
    unmatched: [],
  };

  // A scatter plot is left over, since no query is written for one.
  for (const type of [CHART_TYPES.stacked, CHART_TYPES.bar, CHART_TYPES.line, PIE_CHART]) wording.take(type);
  if (time) {
    const grains = Object.keys(GRAINS) as Grain[];
    wanted.period = takeRecent(wording, time.span.to) ?? takePeriod(wording, today);
    wanted.grain = takeOneOf(wording, GRAINS, grains.slice(0, grains.indexOf(time.grain) + 1));
    wanted.overTime = wording.take(OVER_TIME) !== undefined;
  }
  const [direction, count] = wording.take(RANKING)?.slice(1).filter(Boolean) ?? [];
  if (direction) wanted.ranking = { count: Number(count), descending: /上|トップ|top|largest/i.test(direction) };
  takeNames(wording, wanted, context);
  nameTerms(wording, wanted, context);
  wanted.aggregate = takeOneOf(wording, AGGREGATES, Object.keys(AGGREGATES) as Aggregate[]);
  if (time?.columns.some((column) => wording.takeName(column))) wanted.overTime = true;
  takePartsOfNames(wording, wanted, context);
  if (wanted.groups.length > 0) wording.take(SUPERLATIVE);
  // A grain finer than the data's is still there, and 月別 alone would pass for a filler word.
  const finer = Object.values(GRAINS).flatMap((pattern) => wording.take(pattern)?.[0] ?? []);
  return { ...wanted, unmatched: [...finer, ...wording.leftover()] };
}
