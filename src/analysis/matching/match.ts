import type { RunRequest } from "../../core/request.ts";
import type { Table } from "../../core/table.ts";
import type { Analysis } from "../analysis.ts";
import type { TableDescription } from "../engine.ts";
import { toAnalysis } from "./defaults.ts";
import { type Interpretation, interpret, mentions } from "./interpret.ts";
import { takePeriod, takeRecent } from "./period.ts";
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

function fit({ measures, groups, picks, unmatched }: Interpretation): number {
  return (measures.length > 0 ? 3 : 0) + groups.length + picks.size - 2 * unmatched.length;
}

/** A request that names no measure means the table's only one, as long as all its other words were understood. */
function withImpliedMeasure(wanted: Interpretation): Interpretation {
  const [only, ...others] = wanted.shape.measures;
  const implied = wanted.measures.length === 0 && wanted.aggregate !== "count" && wanted.unmatched.length === 0;
  return implied && only && others.length === 0 ? { ...wanted, measures: [{ column: only, label: only }] } : wanted;
}

/** The first measures over time, and by the first category. What the request did name still narrows them. */
function overview(wanted: Interpretation): Interpretation[] {
  const { measures: all, dimensions, time } = wanted.shape;
  const measures = all.slice(0, OVERVIEW_MEASURES).map((column) => ({ column, label: column }));
  const category = dimensions.find(({ name }) => name === wanted.groups[0]) ?? mainCategory(wanted.shape);
  const ranking = category && category.distinct > 50 ? { count: OVERVIEW_RANKS, descending: true } : undefined;
  const byCategory = { measures: measures.slice(0, 1), grain: undefined, overTime: false, ranking };
  return [
    ...(time || !category ? [{ ...wanted, measures, groups: [], overTime: true }] : []),
    ...(category ? [{ ...wanted, ...byCategory, groups: [category.name] }] : []),
  ];
}

/** Rainfall is added up and temperature averaged, so unless the request says how, each gets a result of its own. */
function byAggregate(wanted: Interpretation): Interpretation[] {
  if (wanted.aggregate || wanted.measures.length < 2) return [wanted];
  const kinds = new Set(wanted.measures.map(({ column }) => addsUp(column)));
  return [...kinds].map((kind) => ({
    ...wanted,
    measures: wanted.measures.filter(({ column }) => addsUp(column) === kind),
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
  const candidates: Interpretation[] = [];
  for (const table of tables.slice(0, MOST_TABLES)) {
    candidates.push(withImpliedMeasure(await interpret(request, await shapeOf(table, probe), probe)));
  }
  const [best] = candidates.sort((a, b) => fit(b) - fit(a));
  if (!best) return { analyses: [], points: 1, matched: false, unmatched: [] };

  const matched = best.measures.length > 0 || best.aggregate === "count";
  const built = [];
  for (const wanted of (matched ? [best] : overview(best)).flatMap(byAggregate))
    built.push(await toAnalysis(wanted, probe, request.lang));
  const points = matched ? (built[0]?.points ?? 1) : 1;
  return { analyses: built.map(({ analysis }) => analysis), points, matched, unmatched: best.unmatched };
}
