import { totalKindOf } from "../../tables/totals.ts";
import { describeChart } from "../charts/description.ts";
import type { Analysis } from "../engine.ts";
import { identifier } from "../sql/quote.ts";
import type { Interpretation } from "./interpret.ts";
import { type AskedPeriod, describePeriod } from "./period.ts";
import { fromWhere, keysOf, toSql, yearsIn } from "./query.ts";
import { mainCategory, overlappingFiles, type Probe } from "./shape.ts";
import { grainName, incompleteEnds, measureNames, titleOf } from "./title.ts";
import { addsUp, type Grain, MONTHS_IN } from "./vocabulary.ts";

/** Beyond this many months of daily data, a trend is drawn by month. */
const LONGEST_DAILY_SPAN = 36;
const MOST_TIME_BARS = 24;
/** Two columns with more values than this, and about equally many, are taken for two names of one thing. */
const MOST_ALIKE_BY_CHANCE = 10;

/** Whether the chart shows each row's own value, so that nothing is aggregated. */
function showsRows({ chart, aggregate, grain }: Interpretation): boolean {
  return (chart === "histogram" || chart === "box" || chart === "scatter") && !aggregate && (chart === "box" || !grain);
}

/** The grain of the time axis, or none where the request compares categories or asks for one figure. */
function grainFor(wanted: Interpretation, compares: boolean): Grain | undefined {
  const {
    shape: { time },
    grain,
    overTime,
    ranking,
    groups,
    aggregate,
    periods,
    chart,
  } = wanted;
  if (!time || grain || showsRows(wanted)) return grain;
  const months = covered(wanted).reduce((sum, { from, to }) => sum + to - from + 1, 0);
  const isOnePoint = months <= { day: 0, month: 1, year: 12 }[time.grain];
  const needsTime =
    chart === "line" || chart === "area" || (chart === "heatmap" && groups.length < 2) || (chart && !compares);
  const isSummed = aggregate && aggregate !== "last" && !(time.grain === "year" && periods.length === 0);
  if ((isOnePoint && compares) || (ranking && groups.length > 0)) return undefined;
  if (overTime || needsTime || !(isSummed || groups.length > 0)) {
    return time.grain === "day" && months > LONGEST_DAILY_SPAN ? "month" : time.grain;
  }
  if (periods.length < 2) return undefined;
  // Periods that are named side by side are compared.
  const areYears = (first: number): boolean =>
    periods.every(({ from, to }) => from % 12 === first && (to - from) % 12 === 11);
  if (time.grain === "year" || areYears(0)) return "year";
  return areYears(3) ? "fiscalYear" : "month";
}

/** How many points the periods hold, where they have both ends. */
function pointsIn(periods: readonly AskedPeriod[], grain: Grain | undefined): number {
  const months = periods.reduce((sum, { from, to }) => sum + to - from + 1, 0);
  const size = MONTHS_IN[grain ?? "day"] ?? 0;
  return size > 0 && Number.isFinite(months) ? Math.max(1, Math.floor(months / size)) : 1;
}

/** The parts of the request's periods that the data reaches. */
export function covered({ shape: { time }, periods }: Interpretation): AskedPeriod[] {
  if (!time) return [];
  const clipped = periods.map((period) => ({
    from: Math.max(time.span.from, period.from),
    to: Math.min(time.span.to, period.to),
    firstDay: period.from < time.span.from ? undefined : period.firstDay,
    lastDay: period.to > time.span.to ? undefined : period.lastDay,
  }));
  return periods.length > 0 ? clipped.filter(({ from, to }) => from <= to) : [time.span];
}

/** Files that follow one another in time are one table. Any others may be unlike, as a budget and its outcome are. */
async function keepsFilesApart({ shape, picks, excluded }: Interpretation, probe: Probe): Promise<string[]> {
  if (!shape.table.stacked) return [];
  const { column, tables } = shape.table.stacked;
  const files = picks.get(column) ?? tables.filter((name) => !excluded.get(column)?.includes(name));
  const overlap = await overlappingFiles(shape, probe);
  return files.some((file, at) => files.slice(0, at).some((other) => overlap(file, other))) ? [column] : [];
}

/** A total row stands for its parts, unless they are asked for, by that column or by another such as their code. */
function withTotals({ picks, excluded, values }: Interpretation, groups: readonly string[]): Interpretation["picks"] {
  const asked = [...groups, ...picks.keys(), ...excluded.keys()];
  const totals = [...values].flatMap(([column, all]): [string, string[]][] => {
    const total = all.find((value) => totalKindOf(value) === "total");
    const isAlike = (other: string): boolean =>
      all.length > MOST_ALIKE_BY_CHANCE && Math.abs((values.get(other)?.length ?? 0) - all.length) <= 1;
    return total === undefined || all.length === 1 || asked.includes(column) || asked.some(isAlike)
      ? []
      : [[column, [total]]];
  });
  return new Map([...picks, ...totals]);
}

/** Fills in what the request leaves open. A probe tells whether the rows need aggregating at all. */
async function settle(asked: Interpretation, probe: Probe): Promise<Interpretation> {
  const { shape, measures, picks, ranking } = asked;
  const several = [...picks].filter(([, chosen]) => chosen.length > 1).map(([column]) => column);
  const groups = [...new Set([...asked.groups, ...several])];
  const ranked = ranking && groups.length === 0 && !asked.grain ? mainCategory(shape) : undefined;
  if (ranked) groups.push(ranked.name);
  const grain = grainFor({ ...asked, groups: ranked ? groups : asked.groups }, groups.length > 0);
  groups.push(...(await keepsFilesApart(asked, probe)).filter((column) => !groups.includes(column)));
  const additive = measures.every(({ column }) => addsUp(column));

  // Yearly levels, such as populations, are compared in the latest year and not averaged over all of them.
  const takesLatest = shape.time?.grain === "year" && !grain && !additive && !asked.aggregate;
  const to = shape.time?.span.to ?? 0;
  const periods = takesLatest && asked.periods.length === 0 ? [{ from: to - 11, to }] : asked.periods;
  const wanted = { ...asked, groups, grain, periods, picks: withTotals(asked, groups) };
  if (measures.length > 0 && showsRows(asked)) return wanted;
  if (measures.length === 0 || asked.aggregate === "count") return { ...wanted, aggregate: "count" };

  const keys = keysOf(wanted).join(", ") || "()";
  const repeats = await probe(`SELECT count(*) ${fromWhere(wanted)}\nGROUP BY ${keys} HAVING count(*) > 1 LIMIT 1`);
  if (repeats.length === 0) return { ...wanted, aggregate: undefined };
  return { ...wanted, aggregate: asked.aggregate ?? (additive ? "sum" : "avg") };
}

/** The query, title and chart for a request. */
export async function toAnalysis(
  asked: Interpretation,
  probe: Probe,
  lang: string,
): Promise<{ analysis: Analysis; points: number }> {
  const wanted = await settle(asked, probe);
  const { grain, groups, aggregate, ranking } = wanted;
  const keys = [...(grain ? [grainName(grain, lang)] : []), ...groups];
  const y = measureNames(wanted, lang);
  const title = titleOf(
    wanted,
    covered(wanted).map((period) => describePeriod(period, lang)),
    lang,
  );

  const [x = "", series = null] = keys;
  const fewTotals =
    aggregate === "sum" &&
    !series &&
    y.length === 1 &&
    grain !== "day" &&
    pointsIn(covered(wanted), grain) <= MOST_TIME_BARS;
  const type = ranking || fewTotals ? "bar" : grain === "quarter" ? "line" : "auto";
  const years = yearsIn(wanted);
  const analysis: Analysis = {
    name: [aggregate, "by", grain === "fiscalYear" ? "fiscal-year" : (grain ?? "category")].filter(Boolean).join("-"),
    title,
    engine: "sql",
    code: toSql(wanted, [...keys, ...y]),
    exempt: true,
    charts: keys.length > 0 ? [describeChart({ type, x, y, series, title })] : [],
    filters:
      years.length > 0 ? [[...new Set([years[0], years.at(-1)])].map((name = "") => identifier(name)).join(" … ")] : [],
    notes: aggregate ? incompleteEnds(wanted, lang) : [],
  };
  return { analysis, points: ranking || asked.without.length > 0 ? 1 : pointsIn(asked.periods, grain) };
}
