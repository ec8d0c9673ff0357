import { inLanguage } from "../../../core/language.ts";
import type { Analysis } from "../state.ts";
import { describePeriod, isWholeYears, type Period } from "./period.ts";
import type { Probe, Reading } from "./reading.ts";
import { quoted, type Shape, type TimeAxis, UNPIVOTED_YEAR } from "./shape.ts";
import { grainName, titleOf } from "./title.ts";
import { ADDS_UP, type Aggregate, type Grain, IS_RATIO, TOTAL_ROW } from "./vocabulary.ts";

/** Beyond this many months of daily data, a trend is drawn by month. */
const LONGEST_DAILY_SPAN = 36;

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

function source({ table, yearColumns, measures }: Shape): string {
  if (yearColumns.length === 0) return quoted(table.name);
  const into = `INTO NAME ${UNPIVOTED_YEAR} VALUE ${quoted(measures[0] ?? "")}`;
  return `(\n  UNPIVOT ${quoted(table.name)}\n  ON ${yearColumns.map(quoted).join(", ")}\n  ${into}\n)`;
}

/** The named values. A total row is left out beside its parts, and stands for them where they are not asked for. */
function rowFilters({ picks, values }: Reading, groups: readonly string[]): string[] {
  const named = [...picks].map(([column, chosen]) =>
    chosen.length > 1
      ? `${quoted(column)} IN (${chosen.map(literal).join(", ")})`
      : `${quoted(column)} = ${literal(chosen[0] ?? "")}`,
  );
  const totals = [...values].flatMap(([column, all]) => {
    const total = all.find((value) => TOTAL_ROW.test(value.trim()));
    if (total === undefined || all.length === 1 || picks.has(column)) return [];
    if (groups.includes(column)) return [`${quoted(column)} <> ${literal(total)}`];
    return [`${quoted(column)} = ${literal(total)}`];
  });
  return [...named, ...totals];
}

function aggregated(aggregate: Aggregate | undefined, column: string, time: TimeAxis | undefined): string {
  const name = quoted(column);
  if (!aggregate) return name;
  if (aggregate === "last") return `arg_max(${name}, ${time?.sql}) AS ${name}`;
  return aggregate === "avg" ? `round(avg(${name}), 4) AS ${name}` : `${aggregate}(${name}) AS ${name}`;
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
  const size = { fiscalYear: 12, year: 12, quarter: 3, month: 1, week: 0, day: 0 }[grain ?? "day"];
  return size > 0 && Number.isFinite(months) ? Math.max(1, Math.floor(months / size)) : 1;
}

/** The query, title and chart for a reading. It probes whether rows need aggregating at all. */
export async function toAnalysis(
  reading: Reading,
  probe: Probe,
  lang: string,
): Promise<{ analysis: Analysis; points: number }> {
  const { shape, measures, picks, ranking } = reading;
  const { time } = shape;
  const columns = measures.map(({ column }) => column);
  const several = [...picks].filter(([, chosen]) => chosen.length > 1).map(([column]) => column);
  const groups = [...new Set([...reading.groups, ...several])].slice(0, 2);
  const span = time?.span ?? { from: 0, to: 0 };
  const within = (period: Period): Period => ({
    from: Math.max(span.from, period.from),
    to: Math.min(span.to, period.to),
  });
  const grain = grainFor(reading, within(reading.period ?? span), groups.length > 0);
  const addsUp = columns.every((column) => ADDS_UP.test(column) && !IS_RATIO.test(column));

  // Yearly levels, such as populations, are compared in the latest year and not averaged over all of them.
  const takesLatest = time?.grain === "year" && !grain && !addsUp && !reading.aggregate;
  const period = reading.period ?? (takesLatest ? { from: span.to - 11, to: span.to } : undefined);
  const filters = [
    ...(time && period ? [during(time, period)] : []),
    ...rowFilters(reading, groups),
    ...(columns.length === 1 && shape.table.columns.some(({ name, nulls }) => name === columns[0] && nulls > 0)
      ? [`${quoted(columns[0] ?? "")} IS NOT NULL`]
      : []),
  ];
  const rows = `FROM ${source(shape)}${filters.length > 0 ? `\nWHERE ${filters.join("\n  AND ")}` : ""}`;

  const timeName = grain && grainName(grain, lang);
  const keys = [...(time && grain ? [bucket(time, grain)] : []), ...groups.map(quoted)];
  const names = [...(timeName ? [timeName] : []), ...groups];
  const repeats = async (): Promise<boolean> =>
    keys.length === 0 ||
    (await probe(`SELECT count(*) ${rows}\nGROUP BY ${keys.join(", ")} HAVING count(*) > 1 LIMIT 1`)).length > 0;
  const asked = reading.aggregate === "last" && !time ? undefined : reading.aggregate;
  const needed = asked === "count" || columns.length === 0 || (await repeats());
  const aggregate = needed ? (columns.length === 0 ? "count" : (asked ?? (addsUp ? "sum" : "avg"))) : undefined;

  const countName = inLanguage(lang, { en: "count", ja: "件数" });
  const y = columns.length > 0 ? columns : [countName];
  const selected = [
    ...keys.map((key, index) => (key === quoted(names[index] ?? "") ? key : `${key} AS ${quoted(names[index] ?? "")}`)),
    ...(columns.length > 0
      ? columns.map((column) => aggregated(aggregate, column, time))
      : [`count(*) AS ${quoted(countName)}`]),
  ];
  const positions = keys.map((_, index) => index + 1).join(", ");
  const bySize = `${keys.length + 1} ${ranking?.descending === false ? "ASC" : "DESC"}`;
  const code = [
    `SELECT\n  ${selected.join(",\n  ")}`,
    rows,
    aggregate && positions && `GROUP BY ${positions}`,
    positions && `ORDER BY ${grain && !ranking ? positions : `${bySize}, ${positions}`}`,
    ranking && `LIMIT ${ranking.count}`,
  ];

  const covered = within(period ?? span);
  const when = time && covered.from <= covered.to ? describePeriod(covered, lang) : undefined;
  const title = titleOf({ ...reading, groups, grain, aggregate }, when, lang);
  const [x = "", series = null] = names;
  const type = ranking ? "bar" : grain === "quarter" ? "line" : "auto";
  const name = [aggregate, `by-${grain === "fiscalYear" ? "fiscal-year" : (grain ?? "category")}`]
    .filter(Boolean)
    .join("-");
  return {
    analysis: {
      name,
      title,
      engine: "sql",
      code: code.filter(Boolean).join("\n"),
      exempt: true,
      charts: [{ type, x, y, series, title }],
    },
    points: ranking ? 1 : pointsIn(reading.period, grain),
  };
}
