import type { RunRequest } from "../../core/request.ts";
import type { Table } from "../../core/table.ts";
import type { Analysis } from "../analysis.ts";
import type { TableDescription } from "../engine.ts";
import { toAnalysis } from "./defaults.ts";
import { takePeriod, takeRecent } from "./period.ts";
import { mentions, type Reading, readRequest } from "./reading.ts";
import { mainCategory, type Probe, shapeOf } from "./shape.ts";
import {
  AGGREGATES,
  addsUp,
  CHART_TYPES,
  GRAINS,
  namesOfColumn,
  namesOfValue,
  OVER_TIME,
  PIE_CHART,
  RANKING,
} from "./vocabulary.ts";
import { Wording } from "./wording.ts";

interface Match {
  analyses: Analysis[];
  /** How many points the request's period holds. */
  points: number;
  /** False when the request names nothing to measure, and the analyses are only an overview. */
  matched: boolean;
  unmatched: string[];
}

const MOST_TABLES = 12;
const MOST_ROWS_READ = 2000;
const OVERVIEW_MEASURES = 3;
const OVERVIEW_RANKS = 20;

function fit({ measures, groups, picks, unmatched }: Reading): number {
  return (measures.length > 0 ? 3 : 0) + groups.length + picks.size - 2 * unmatched.length;
}

/** A request that names no measure means the table's only one, as long as all its other words were understood. */
function withImpliedMeasure(reading: Reading): Reading {
  const [only, ...others] = reading.shape.measures;
  const implied = reading.measures.length === 0 && reading.aggregate !== "count" && reading.unmatched.length === 0;
  return implied && only && others.length === 0 ? { ...reading, measures: [{ column: only, label: only }] } : reading;
}

/** The first measures over time, and by the first category. What the request did name still narrows them. */
function overview(reading: Reading): Reading[] {
  const { measures: all, dimensions, time } = reading.shape;
  const measures = all.slice(0, OVERVIEW_MEASURES).map((column) => ({ column, label: column }));
  const category = dimensions.find(({ name }) => name === reading.groups[0]) ?? mainCategory(reading.shape);
  const ranking = category && category.distinct > 50 ? { count: OVERVIEW_RANKS, descending: true } : undefined;
  const byCategory = { measures: measures.slice(0, 1), grain: undefined, overTime: false, ranking };
  return [
    ...(time || !category ? [{ ...reading, measures, groups: [], overTime: true }] : []),
    ...(category ? [{ ...reading, ...byCategory, groups: [category.name] }] : []),
  ];
}

/** Rainfall is added up and temperature averaged, so unless the request says how, each gets a result of its own. */
function byAggregate(reading: Reading): Reading[] {
  if (reading.aggregate || reading.measures.length < 2) return [reading];
  const kinds = new Set(reading.measures.map(({ column }) => addsUp(column)));
  return [...kinds].map((kind) => ({
    ...reading,
    measures: reading.measures.filter(({ column }) => addsUp(column) === kind),
  }));
}

/** Whether everything that the request names is also named by the table, so that it is not merely a related one. */
export function isAbout({ input, today }: RunRequest, { title, source, columns, rows }: Table): boolean {
  const wording = new Wording(input);
  takeRecent(wording, 0);
  takePeriod(wording, today);
  for (const pattern of [
    ...Object.values(GRAINS),
    OVER_TIME,
    RANKING,
    ...Object.values({ ...AGGREGATES, ...CHART_TYPES, PIE_CHART }),
  ])
    wording.take(pattern);
  const cells = new Set(
    rows
      .slice(0, MOST_ROWS_READ)
      .flat()
      .filter((cell) => typeof cell === "string"),
  );
  const names = [...columns.flatMap(({ name }) => namesOfColumn(name)), ...[...cells].flatMap(namesOfValue)];
  const named = names.sort((a, b) => b.length - a.length).filter((name) => wording.takeName(name));
  const text = [title, source.title, ...columns.map(({ name }) => name)].join(" ").replaceAll("_", " ");
  const words = wording.leftover();
  return named.length + words.length > 0 && words.every((word) => mentions(text, word));
}

/** The analyst when there is no model: it computes what the request names, in the table that fits it best. */
export async function matchRequest(
  request: Pick<RunRequest, "input" | "today" | "lang">,
  tables: readonly TableDescription[],
  probe: Probe,
): Promise<Match> {
  const readings: Reading[] = [];
  for (const table of tables.slice(0, MOST_TABLES)) {
    readings.push(withImpliedMeasure(await readRequest(request, await shapeOf(table, probe), probe)));
  }
  const [best] = readings.sort((a, b) => fit(b) - fit(a));
  if (!best) return { analyses: [], points: 1, matched: false, unmatched: [] };

  const matched = best.measures.length > 0 || best.aggregate === "count";
  const built = [];
  for (const reading of (matched ? [best] : overview(best)).flatMap(byAggregate))
    built.push(await toAnalysis(reading, probe, request.lang));
  const points = matched ? (built[0]?.points ?? 1) : 1;
  return { analyses: built.map(({ analysis }) => analysis), points, matched, unmatched: best.unmatched };
}
