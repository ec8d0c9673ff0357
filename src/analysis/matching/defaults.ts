import { totalKindOf } from "../../tables/totals.ts";
import type { Analysis } from "../analysis.ts";
import { identifier } from "../sql/quote.ts";
import type { Interpretation } from "./interpret.ts";
import { describePeriod, type Period } from "./period.ts";
import { fromWhere, keysOf, toSql, yearsIn } from "./query.ts";
import { mainCategory, type Probe, type Shape } from "./shape.ts";
import { grainName, incompleteEnds, measureNames, titleOf } from "./title.ts";
import { addsUp, type Grain, MONTHS_IN } from "./vocabulary.ts";

/** Beyond this many months of daily data, a trend is drawn by month. */
const LONGEST_DAILY_SPAN = 36;
const MOST_TIME_BARS = 24;
/** Two columns with more values than this, and about equally many, are taken for two names of one thing. */
const MOST_ALIKE_BY_CHANCE = 10;

/** The grain of the time axis, or none where the request compares categories. */
function grainFor(
  { shape: { time }, grain, overTime, ranking, groups }: Interpretation,
  period: Period,
  compares: boolean,
): Grain | undefined {
  if (!time || grain) return grain;
  const months = period.to - period.from + 1;
  const isOnePoint = months <= { day: 0, month: 1, year: 12 }[time.grain];
  if ((isOnePoint && compares) || ((ranking || !overTime) && groups.length > 0)) return undefined;
  return time.grain === "day" && months > LONGEST_DAILY_SPAN ? "month" : time.grain;
}

/** How many points the request's own period holds, where it names both ends. */
function pointsIn(period: Period | undefined, grain: Grain | undefined): number {
  const months = period ? period.to - period.from + 1 : Infinity;
  const size = MONTHS_IN[grain ?? "day"] ?? 0;
  return size > 0 && Number.isFinite(months) ? Math.max(1, Math.floor(months / size)) : 1;
}

function within({ time }: Shape, period: Period | undefined): Period {
  const span = time?.span ?? { from: 0, to: 0 };
  return period ? { from: Math.max(span.from, period.from), to: Math.min(span.to, period.to) } : span;
}

/** A total row stands for its parts, unless they are asked for, by that column or by another such as their code. */
function withTotals({ picks, values }: Interpretation, groups: readonly string[]): Interpretation["picks"] {
  const asked = [...groups, ...picks.keys()];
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
  const groups = [...new Set([...asked.groups, ...several])].slice(0, 2);
  const ranked = ranking && groups.length === 0 && !asked.grain ? mainCategory(shape) : undefined;
  if (ranked) groups.push(ranked.name);
  const grain = grainFor(
    { ...asked, groups: ranked ? groups : asked.groups },
    within(shape, asked.period),
    groups.length > 0,
  );
  const additive = measures.every(({ column }) => addsUp(column));

  // Yearly levels, such as populations, are compared in the latest year and not averaged over all of them.
  const takesLatest = shape.time?.grain === "year" && !grain && !additive && !asked.aggregate;
  const { to } = within(shape, undefined);
  const period = asked.period ?? (takesLatest ? { from: to - 11, to } : undefined);
  const wanted = { ...asked, groups, grain, period, picks: withTotals(asked, groups) };
  if (measures.length === 0 || asked.aggregate === "count") return { ...wanted, aggregate: "count" };

  const keys = keysOf(wanted).join(", ") || "()";
  const repeats = await probe(`SELECT count(*) ${fromWhere(wanted)}\nGROUP BY ${keys} HAVING count(*) > 1 LIMIT 1`);
  if (repeats.length === 0) return { ...wanted, aggregate: undefined };
  const named = asked.aggregate === "last" && !shape.time ? undefined : asked.aggregate;
  return { ...wanted, aggregate: named ?? (additive ? "sum" : "avg") };
}

/** The query, title and chart for a request. */
export async function toAnalysis(
  asked: Interpretation,
  probe: Probe,
  lang: string,
): Promise<{ analysis: Analysis; points: number }> {
  const wanted = await settle(asked, probe);
  const { shape, grain, groups, aggregate, ranking } = wanted;
  const keys = [...(grain ? [grainName(grain, lang)] : []), ...groups];
  const y = measureNames(wanted, lang);
  const covered = within(shape, wanted.period);
  const title = titleOf(
    wanted,
    shape.time && covered.from <= covered.to ? describePeriod(covered, lang) : undefined,
    lang,
  );

  const [x = "", series = null] = keys;
  const fewTotals =
    aggregate === "sum" && !series && y.length === 1 && grain !== "day" && pointsIn(covered, grain) <= MOST_TIME_BARS;
  const type = ranking || fewTotals ? "bar" : grain === "quarter" ? "line" : "auto";
  const years = yearsIn(wanted);
  const analysis: Analysis = {
    name: [aggregate, "by", grain === "fiscalYear" ? "fiscal-year" : (grain ?? "category")].filter(Boolean).join("-"),
    title,
    engine: "sql",
    code: toSql(wanted, [...keys, ...y]),
    exempt: true,
    charts: [{ type, x, y, series, title }],
    filters:
      years.length > 0 ? [[...new Set([years[0], years.at(-1)])].map((name = "") => identifier(name)).join(" … ")] : [],
    notes: aggregate ? incompleteEnds(wanted, lang) : [],
  };
  return { analysis, points: ranking ? 1 : pointsIn(asked.period, grain) };
}
