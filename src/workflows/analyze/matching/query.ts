import type { Analysis } from "../state.ts";
import { describePeriod, isWholeYears, type Period } from "./period.ts";
import type { Probe, Reading } from "./reading.ts";
import { quoted, type Shape, type TimeAxis, UNPIVOTED_YEAR } from "./shape.ts";
import { grainName, incompleteEnds, measureNames, titleOf } from "./title.ts";
import { addsUp, type Grain, groupingsAmong, MONTHS_IN, TOTAL_ROW } from "./vocabulary.ts";

/** Beyond this many months of daily data, a trend is drawn by month. */
const LONGEST_DAILY_SPAN = 36;
const MOST_TIME_BARS = 24;
/** Two columns with more values than this, and equally many, are taken for two names of one thing. */
const MOST_ALIKE_BY_CHANCE = 10;

function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

function bucket({ sql, grain: own }: TimeAxis, grain: Grain): string {
  if (own === "year") return sql;
  return {
    fiscalYear: `year(${sql} - INTERVAL 3 MONTH)`,
    year: `year(${sql})`,
    quarter: `year(${sql}) || '-Q' || quarter(${sql})`,
    month: `strftime(${sql}, '%Y-%m')`,
    week: `CAST(date_trunc('week', ${sql}) AS DATE)`,
    day: sql,
  }[grain];
}

function during(time: TimeAxis, period: Period): string {
  const { from, to } = period;
  const byYear = time.grain === "year" || isWholeYears(period);
  const day = (month: number, date: number): string =>
    `DATE '${new Date(Date.UTC(0, month - 1900 * 12, date)).toISOString().slice(0, 10)}'`;
  const subject = byYear ? bucket(time, "year") : time.sql;
  const first = (): string => (byYear ? String(Math.floor(from / 12)) : day(from, 1));
  const last = (): string => (byYear ? String(Math.floor(Math.max(from, to - 11) / 12)) : day(to + 1, 0));
  if (from === -Infinity) return `${subject} <= ${last()}`;
  if (to === Infinity) return `${subject} >= ${first()}`;
  return first() === last() ? `${subject} = ${first()}` : `${subject} BETWEEN ${first()} AND ${last()}`;
}

/** The named values. A total row is left out beside its parts, and stands for them where they are not asked for. */
function rowFilters({ picks, values, groups }: Reading): string[] {
  const named = [...picks].map(([column, chosen]) =>
    chosen.length > 1
      ? `${quoted(column)} IN (${chosen.map(literal).join(", ")})`
      : `${quoted(column)} = ${literal(chosen[0] ?? "")}`,
  );
  const totals = [...values].flatMap(([column, all]) => {
    const total = all.find((value) => TOTAL_ROW.test(value.trim()));
    if (all.length === 1 || picks.has(column)) return [];

    // A name and its code single out the same rows, so neither is narrowed to the total when the other is asked for.
    const isAsked = [...groups, ...picks.keys()].some(
      (other) => values.get(other)?.length === all.length && (other === column || all.length > MOST_ALIKE_BY_CHANCE),
    );
    if (total !== undefined && !isAsked) return [`${quoted(column)} = ${literal(total)}`];
    const groupings = groupingsAmong(all);
    return groupings.length > 0 ? [`${quoted(column)} NOT IN (${groupings.map(literal).join(", ")})`] : [];
  });
  return [...named, ...totals];
}

/** The grain of the time axis, or none where the request compares categories. */
function grainFor(
  { shape: { time }, grain, overTime, ranking, groups }: Reading,
  period: Period,
  compares: boolean,
): Grain | undefined {
  if (!time || grain) return grain;
  const months = period.to - period.from + 1;
  const isOnePoint = months <= { day: 0, month: 1, year: 12 }[time.grain];
  if (ranking || (isOnePoint && compares) || (!overTime && groups.length > 0)) return undefined;
  return time.grain === "day" && months > LONGEST_DAILY_SPAN ? "month" : time.grain;
}

/** How many points the request's own period holds, where it names both ends. */
function pointsIn(period: Period | undefined, grain: Grain | undefined): number {
  const months = period ? period.to - period.from + 1 : Infinity;
  const size = MONTHS_IN[grain ?? "day"] ?? 0;
  return size > 0 && Number.isFinite(months) ? Math.max(1, Math.floor(months / size)) : 1;
}

/** The rows that a reading is about. */
function fromWhere(reading: Reading): string {
  const { shape, measures, period } = reading;
  const [only] = measures.length === 1 ? shape.table.columns.filter(({ name }) => name === measures[0]?.column) : [];
  const where = (filters: string[], indent: string): string =>
    filters.length > 0 ? `\n${indent}WHERE ${filters.join(`\n${indent}  AND `)}` : "";
  const when = shape.time && period ? [during(shape.time, period)] : [];
  const table = quoted(shape.table.name);
  if (shape.yearColumns.length === 0) {
    const filled = only?.nulls ? [`${quoted(only.name)} IS NOT NULL`] : [];
    return `FROM ${table}${where([...when, ...rowFilters(reading), ...filled], "")}`;
  }
  const unpivot = [
    `UNPIVOT (SELECT * FROM ${table}${where(rowFilters(reading), "    ")})`,
    `ON ${shape.yearColumns.map(quoted).join(", ")}`,
    `INTO NAME ${UNPIVOTED_YEAR} VALUE ${quoted(shape.measures[0] ?? "")}`,
  ];
  return `FROM (\n  ${unpivot.join("\n  ")}\n)${where(when, "")}`;
}

function keysOf({ shape: { time }, grain, groups }: Reading): string[] {
  return [...(time && grain ? [bucket(time, grain)] : []), ...groups.map(quoted)];
}

function within({ time }: Shape, period: Period | undefined): Period {
  const span = time?.span ?? { from: 0, to: 0 };
  return period ? { from: Math.max(span.from, period.from), to: Math.min(span.to, period.to) } : span;
}

/** Fills in what the request leaves open. A probe tells whether the rows need aggregating at all. */
async function settle(asked: Reading, probe: Probe): Promise<Reading> {
  const { shape, measures, picks } = asked;
  const several = [...picks].filter(([, chosen]) => chosen.length > 1).map(([column]) => column);
  const groups = [...new Set([...asked.groups, ...several])].slice(0, 2);
  const grain = grainFor(asked, within(shape, asked.period), groups.length > 0);
  const additive = measures.every(({ column }) => addsUp(column));

  // Yearly levels, such as populations, are compared in the latest year and not averaged over all of them.
  const takesLatest = shape.time?.grain === "year" && !grain && !additive && !asked.aggregate;
  const { to } = within(shape, undefined);
  const reading = {
    ...asked,
    groups,
    grain,
    period: asked.period ?? (takesLatest ? { from: to - 11, to } : undefined),
  };
  if (measures.length === 0 || asked.aggregate === "count") return { ...reading, aggregate: "count" };

  const keys = keysOf(reading).join(", ");
  const repeats = `SELECT count(*) ${fromWhere(reading)}\nGROUP BY ${keys} HAVING count(*) > 1 LIMIT 1`;
  if (keys && (await probe(repeats)).length === 0) return { ...reading, aggregate: undefined };
  const named = asked.aggregate === "last" && !shape.time ? undefined : asked.aggregate;
  return { ...reading, aggregate: named ?? (additive ? "sum" : "avg") };
}

function valuesOf({ measures, aggregate, shape }: Reading): string[] {
  if (measures.length === 0) return ["count(*)"];
  return measures.map(({ column }) => {
    const name = quoted(column);
    if (aggregate === "last") return `arg_max(${name}, ${shape.time?.sql})`;
    if (aggregate === "avg") return `round(avg(${name}), 4)`;
    return aggregate ? `${aggregate}(${name})` : name;
  });
}

function toSql(reading: Reading, names: readonly string[]): string {
  const { aggregate, grain, ranking } = reading;
  const keys = keysOf(reading);
  const selected = [...keys, ...valuesOf(reading)].map((sql, index) => {
    const name = quoted(names[index] ?? "");
    return sql === name ? sql : `${sql} AS ${name}`;
  });
  const positions = keys.map((_, index) => index + 1).join(", ");
  const bySize = `${keys.length + 1} ${ranking?.descending === false ? "ASC" : "DESC"}`;
  const clauses = [
    `SELECT\n  ${selected.join(",\n  ")}`,
    fromWhere(reading),
    aggregate && positions && `GROUP BY ${positions}`,
    positions && `ORDER BY ${grain && !ranking ? positions : `${bySize}, ${positions}`}`,
    ranking && `LIMIT ${ranking.count}`,
  ];
  return clauses.filter(Boolean).join("\n");
}

/** The query, title and chart for a reading. */
export async function toAnalysis(
  asked: Reading,
  probe: Probe,
  lang: string,
): Promise<{ analysis: Analysis; points: number }> {
  const reading = await settle(asked, probe);
  const { shape, grain, groups, aggregate, ranking } = reading;
  const keys = [...(grain ? [grainName(grain, lang)] : []), ...groups];
  const y = measureNames(reading, lang);
  const covered = within(shape, reading.period);
  const title = titleOf(
    reading,
    shape.time && covered.from <= covered.to ? describePeriod(covered, lang) : undefined,
    lang,
  );

  const [x = "", series = null] = keys;
  const fewTotals =
    aggregate === "sum" && !series && y.length === 1 && grain !== "day" && pointsIn(covered, grain) <= MOST_TIME_BARS;
  const type = ranking || fewTotals ? "bar" : grain === "quarter" ? "line" : "auto";
  const analysis: Analysis = {
    name: [aggregate, "by", grain === "fiscalYear" ? "fiscal-year" : (grain ?? "category")].filter(Boolean).join("-"),
    title,
    engine: "sql",
    code: toSql(reading, [...keys, ...y]),
    exempt: true,
    charts: [{ type, x, y, series, title }],
    notes: aggregate ? incompleteEnds(reading, lang) : [],
  };
  return { analysis, points: ranking ? 1 : pointsIn(asked.period, grain) };
}
