// Which table a request is about. A follow-up has several that fit: corrected files, and earlier results.
import type { RunRequest } from "../../core/request.ts";
import type { TableDescription } from "../engine.ts";
import { isResult } from "../stacking.ts";
import { type Interpretation, interpret } from "./interpret.ts";
import { overlappingFiles, type Probe, shapeOf } from "./shape.ts";
import { EARLIER_RESULT } from "./vocabulary.ts";
import { RequestText } from "./wording.ts";

type Request = Pick<RunRequest, "input" | "today">;

const MOST_TABLES = 12;

export function isMeasured({ measures, aggregate }: Interpretation): boolean {
  return measures.length > 0 || aggregate === "count";
}

function fit({ measures, groups, picks, excluded, unmatched }: Interpretation): number {
  return (measures.length > 0 ? 3 : 0) + groups.length + picks.size + excluded.size - 2 * unmatched.length;
}

/** A request that names no measure means the table's only one, as long as all its other words were understood. */
function withImpliedMeasure(wanted: Interpretation): Interpretation {
  const [only, ...others] = wanted.shape.measures;
  const implied = !isMeasured(wanted) && wanted.unmatched.length === 0;
  return implied && only && others.length === 0 ? { ...wanted, measures: [{ column: only, label: only }] } : wanted;
}

/** The tables that the request names, and the request without those names. A bare "sales" names no file. */
function takeTables(input: string, tables: readonly TableDescription[]): { named: TableDescription[]; rest: string } {
  const wording = new RequestText(input);
  const namesOf = (table: TableDescription): string[] => {
    if (!isResult(table)) return table.stacked || !/\.\w+$/.test(table.source.title) ? [] : [table.source.title];
    return [`${table.name.replaceAll("_", "-")}.csv`, ...(table.name.includes("_") ? [table.name] : [])];
  };
  const names = tables.flatMap(namesOf).sort((a, b) => b.length - a.length);
  const taken = names.filter((name) => wording.takeName(name).length > 0);
  const meansResult = tables.some(isResult) && wording.take(EARLIER_RESULT);
  const named = tables.filter(
    (table) =>
      namesOf(table).some((name) => taken.includes(name)) || (meansResult && isResult(table) && table.carried === 1),
  );
  return { named, rest: wording.rest };
}

/** Those of a stack's files that count: the ones that are named, or else all that no newer file overlaps. */
async function currentFiles(
  stack: TableDescription,
  files: readonly TableDescription[],
  named: readonly TableDescription[],
  probe: Probe,
): Promise<TableDescription[]> {
  const meant = files.filter((file) => named.includes(file));
  // Two versions of a file may share a name.
  if (new Set(meant.map(({ source }) => source.title)).size > 1) return meant;
  const open = meant.length > 0 ? meant : [...files];
  if (new Set(open.map(({ carried }) => carried)).size === 1) return open;
  const overlap = await overlappingFiles(await shapeOf(stack, probe), probe);
  return open.filter(
    (file) => !open.some((other) => (other.carried ?? 0) < (file.carried ?? 0) && overlap(file.name, other.name)),
  );
}

/** The request as read against the table that answers it best. */
export async function chooseTable(
  request: Request,
  tables: readonly TableDescription[],
  probe: Probe,
): Promise<Interpretation | undefined> {
  const { named, rest } = takeTables(request.input, tables);
  const stacked = tables.flatMap((table) => table.stacked?.tables ?? []);
  const offers = [];
  for (const whole of tables.filter(({ name }) => !stacked.includes(name))) {
    const all = tables.filter(({ name }) => whole.stacked?.tables.includes(name));
    const files = whole.stacked ? await currentFiles(whole, all, named, probe) : [whole];
    const isNamed = files.some((file) => named.includes(file));
    offers.push({
      table: (files.length === 1 && files[0]) || whole,
      leftOut: all.filter((file) => !files.includes(file)).map(({ name }) => name),
      // What is named comes first, then sources, then results, and of each the newest.
      rank: isNamed ? 0 : isResult(whole) ? 2 : 1,
      age: Math.min(...files.map(({ carried = 0 }) => carried)),
    });
  }
  offers.sort((a, b) => a.rank - b.rank || a.age - b.age);

  const candidates = [];
  for (const { table, leftOut, rank, age } of offers.slice(0, MOST_TABLES)) {
    // A file that is named is the only one meant. "The result" may be the one that is being asked for.
    if (rank > 0 && named.some((each) => !isResult(each))) break;
    const wanted = withImpliedMeasure(await interpret({ ...request, input: rest }, await shapeOf(table, probe), probe));
    if (table.stacked && leftOut.length > 0)
      wanted.excluded.set(table.stacked.column, [...(wanted.excluded.get(table.stacked.column) ?? []), ...leftOut]);
    candidates.push({ wanted, rank, age });
  }
  const answers = candidates.filter(({ wanted }) => isMeasured(wanted) && wanted.unmatched.length === 0);
  const foremost = answers.filter(({ rank, age }) => rank === answers[0]?.rank && age === answers[0]?.age);
  return (foremost.length > 0 ? foremost : candidates).map(({ wanted }) => wanted).sort((a, b) => fit(b) - fit(a))[0];
}
