import type { RunRequest } from "../../core/request.ts";
import type { Table } from "../../core/table.ts";
import type { Analysis, TableDescription } from "../engine.ts";
import { FORM_PHRASES, FORM_UNLESS_NAMES } from "../wishes.ts";
import { chooseTable, isMeasured } from "./choice.ts";
import { covered, toAnalysis } from "./defaults.ts";
import { type Interpretation, mentions } from "./interpret.ts";
import { describePeriod, takePeriods } from "./period.ts";
import { mainCategory, type Probe } from "./shape.ts";
import { AGGREGATES, addsUp, GRAINS, namesOfColumn, namesOfValue, OVER_TIME, RANKING } from "./vocabulary.ts";
import { RequestText } from "./wording.ts";

export interface Match {
  analyses: Analysis[];
  /** How many points the request's period holds. */
  points: number;
  /**
   * answer: every word was understood. overview: the request names nothing to measure. doubtful: it does, but a word
   * that was not understood could change the figures, so the analyses are only a query to adapt.
   */
  kind: "answer" | "overview" | "doubtful";
  unmatched: string[];
  /** Periods of the request that lie outside the data, and the span that the data has. */
  outside?: { asked: string; span: string };
}

const MOST_ROWS_READ = 2000;
const OVERVIEW_MEASURES = 3;
const OVERVIEW_RANKS = 20;

/** The first measures over time, and by the first category. A request that was wholly understood narrows them. */
function overview(asked: Interpretation): Interpretation[] {
  const whole = { picks: new Map(), excluded: new Map(), without: [], aggregate: undefined, ranking: undefined };
  const wanted = asked.unmatched.length > 0 ? { ...asked, ...whole } : asked;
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
  const wording = new RequestText(input);
  const patterns = [
    ...FORM_PHRASES,
    ...FORM_UNLESS_NAMES,
    ...GRAINS.map(({ pattern }) => pattern),
    OVER_TIME,
    RANKING,
    ...Object.values(AGGREGATES),
  ];
  takePeriods(wording, today, { grain: "day", span: { from: 0, to: 0 } });
  for (const pattern of patterns) wording.takeAll(pattern);
  const cells = new Set(
    rows
      .slice(0, MOST_ROWS_READ)
      .flat()
      .filter((cell) => typeof cell === "string"),
  );
  const names = [...columns.flatMap(({ name }) => namesOfColumn(name)), ...[...cells].flatMap(namesOfValue)];
  const named = names.sort((a, b) => b.length - a.length).filter((name) => wording.takeName(name).length > 0);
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
  const best = await chooseTable(request, tables, probe);
  if (!best) return { analyses: [], points: 1, kind: "overview", unmatched: [] };

  const { shape, periods, picks, excluded, unmatched } = best;
  const isNarrowed = isMeasured(best) || picks.size + excluded.size > 0 || best.aggregate !== undefined;
  const kind = isNarrowed && unmatched.length > 0 ? "doubtful" : isMeasured(best) ? "answer" : "overview";
  const asked = periods.filter((period) => covered({ ...best, periods: [period] }).length === 0);
  const inWords = (some: typeof periods): string =>
    some.map((period) => describePeriod(period, request.lang)).join(", ");
  const outside =
    asked.length > 0 ? { asked: inWords(asked), span: inWords(shape.time ? [shape.time.span] : []) } : undefined;
  if (outside && asked.length === periods.length) return { analyses: [], points: 1, kind, unmatched, outside };

  const built = [];
  for (const wanted of (isMeasured(best) ? [best] : overview(best)).flatMap(byAggregate)) {
    built.push(await toAnalysis(wanted, probe, request.lang));
  }
  const points = kind === "answer" && !outside ? (built[0]?.points ?? 1) : 1;
  return { analyses: built.map(({ analysis }) => analysis), points, kind, unmatched, outside };
}
