import { totalsAmong } from "../../tables/totals.ts";
import { identifier, literal } from "../sql/quote.ts";
import type { Interpretation } from "./interpret.ts";
import { type AskedPeriod, isWholeYears } from "./period.ts";
import { type TimeAxis, UNPIVOTED_YEAR } from "./shape.ts";
import type { Grain } from "./vocabulary.ts";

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

function during(time: TimeAxis, period: AskedPeriod): string {
  const { from, to, firstDay = 1, lastDay } = period;
  const byYear = time.grain === "year" || isWholeYears(period);
  const day = (month: number, date: number): string =>
    `DATE '${new Date(Date.UTC(0, month - 1900 * 12, date)).toISOString().slice(0, 10)}'`;
  const subject = byYear ? bucket(time, "year") : time.sql;
  const first = (): string => (byYear ? String(Math.floor(from / 12)) : day(from, firstDay));
  const last = (): string =>
    byYear
      ? String(Math.floor(Math.max(from, to - 11) / 12))
      : lastDay === undefined
        ? day(to + 1, 0)
        : day(to, lastDay);
  if (from === -Infinity) return `${subject} <= ${last()}`;
  if (to === Infinity) return `${subject} >= ${first()}`;
  return first() === last() ? `${subject} = ${first()}` : `${subject} BETWEEN ${first()} AND ${last()}`;
}

/** The named values, or else all but those that are excluded or stand for several of the others. */
function rowFilters({ picks, excluded, values, shape }: Interpretation): string[] {
  const { subtotals, columns } = shape.table;
  return [...values].flatMap(([column, all]) => {
    const name = identifier(column);
    const chosen = picks.get(column)?.map(literal);
    if (chosen) return [`${name} ${chosen.length > 1 ? `IN (${chosen.join(", ")})` : `= ${chosen[0]}`}`];
    const totals = totalsAmong(all, subtotals?.column === column ? subtotals.labels : []);
    const others = [...new Set([...(excluded.get(column) ?? []), ...totals])].map(literal);
    const test = `${name} NOT IN (${others.join(", ")})`;
    // NOT IN alone would lose the rows that have no label.
    const hasBlanks = columns.some((each) => each.name === column && each.nulls > 0);
    return others.length === 0 ? [] : [hasBlanks ? `(${test} OR ${name} IS NULL)` : test];
  });
}

function periodFilters({ shape: { time }, periods, without }: Interpretation): string[] {
  if (!time) return [];
  const any = periods.map((period) => during(time, period)).join(" OR ");
  return [
    ...(any ? [periods.length > 1 ? `(${any})` : any] : []),
    ...without.map((period) => `NOT (${during(time, period)})`),
  ];
}

/** A wide table's columns for the periods. */
export function yearsIn({ shape, periods, without }: Interpretation): string[] {
  return shape.yearColumns.filter((name) => {
    const year = Number.parseInt(name, 10);
    const holds = ({ from, to }: AskedPeriod): boolean =>
      year >= Math.floor(from / 12) && year <= Math.floor(Math.max(from, to - 11) / 12);
    return (periods.length === 0 || periods.some(holds)) && !without.some(holds);
  });
}

/** The rows that a request is about. */
export function fromWhere(wanted: Interpretation): string {
  const { shape, measures } = wanted;
  const [only] = measures.length === 1 ? shape.table.columns.filter(({ name }) => name === measures[0]?.column) : [];
  const where = (filters: string[], indent: string): string =>
    filters.length > 0 ? `\n${indent}WHERE ${filters.join(`\n${indent}  AND `)}` : "";
  const when = periodFilters(wanted);
  const table = identifier(shape.table.name);
  if (shape.yearColumns.length === 0) {
    const filled = only?.nulls ? [`${identifier(only.name)} IS NOT NULL`] : [];
    return `FROM ${table}${where([...when, ...rowFilters(wanted), ...filled], "")}`;
  }
  const inPeriod = yearsIn(wanted);
  const unpivot = [
    `UNPIVOT (SELECT * FROM ${table}${where(rowFilters(wanted), "    ")})`,
    `ON ${(inPeriod.length > 0 ? inPeriod : shape.yearColumns).map(identifier).join(", ")}`,
    `INTO NAME ${UNPIVOTED_YEAR} VALUE ${identifier(shape.measures[0] ?? "")}`,
  ];
  return `FROM (\n  ${unpivot.join("\n  ")}\n)${inPeriod.length > 0 ? "" : where(when, "")}`;
}

export function keysOf({ shape: { time }, grain, groups }: Interpretation): string[] {
  return [...(time && grain ? [bucket(time, grain)] : []), ...groups.map(identifier)];
}

function valuesOf({ measures, aggregate, shape }: Interpretation): string[] {
  if (measures.length === 0) return ["count(*)"];
  return measures.map(({ column }) => {
    const name = identifier(column);
    if (aggregate === "last") return `arg_max(${name}, ${shape.time?.sql})`;
    if (aggregate === "avg") return `round(avg(${name}), 4)`;
    return aggregate ? `${aggregate}(${name})` : name;
  });
}

export function toSql(wanted: Interpretation, names: readonly string[]): string {
  const { aggregate, grain, ranking } = wanted;
  const keys = keysOf(wanted);
  const selected = [...keys, ...valuesOf(wanted)].map((sql, index) => {
    const name = identifier(names[index] ?? "");
    return sql === name ? sql : `${sql} AS ${name}`;
  });
  const positions = keys.map((_, index) => index + 1).join(", ");
  const bySize = `${keys.length + 1} ${ranking?.descending === false ? "ASC" : "DESC"}`;
  const clauses = [
    `SELECT\n  ${selected.join(",\n  ")}`,
    fromWhere(wanted),
    aggregate && positions && `GROUP BY ${positions}`,
    positions && `ORDER BY ${grain && !ranking ? positions : `${bySize}, ${positions}`}`,
    ranking && `LIMIT ${ranking.count}`,
  ];
  return clauses.filter(Boolean).join("\n");
}
