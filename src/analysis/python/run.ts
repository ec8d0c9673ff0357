// One cell from start to end: run it, and account for what it gave.
import type { EngineLimits, Program, Success, TableInfo } from "../engine.ts";
import { overLimit, ProgramError } from "../limits.ts";
import { asNumber, either } from "../lineage/flow.ts";
import { invented, judge, namesIn, type OutputColumn } from "../lineage/judge.ts";
import { unitOf } from "../results/columns.ts";
import type { Observations } from "./observations.ts";
import type { Repl, ReplOutput } from "./repl.ts";
import type { Node } from "./tree.ts";
import { columnOf, flatten, isSourced, merge, type PythonFlow, type Value } from "./value.ts";

interface PythonSession {
  repl: Repl;
  tables: readonly TableInfo[];
  counts: ReadonlyMap<string, number>;
  limits: EngineLimits;
  signal: AbortSignal | undefined;
}

export async function runPython(program: Program, session: PythonSession): Promise<Success> {
  const { repl, tables, counts, signal } = session;
  const { tree, output, error, over, links } = await repl.run(program.code, signal);
  // What ran before a fault has still set its variables.
  const ran = tree.filter(({ line = 0 }) => line <= (error?.line ?? Number.POSITIVE_INFINITY));
  const found = repl.tracer.trace(ran, tables);
  if (links.length > 0)
    throw new ProgramError("refused", `Symbolic links are not accepted as output: ${links.join(", ")}.`);
  if (over) throw overLimit(over, session.limits);
  if (!output) {
    const place = error?.line ? `\nLine ${error.line}: ${program.code.split("\n")[error.line - 1]?.trim()}` : "";
    throw new ProgramError("error", `${error?.message}${place}`);
  }

  const results = output.tables.map((table) => {
    const value = originOf(table.name, found);
    const outputs = table.columns.map(({ name, type }, index): OutputColumn<string> => {
      const isNumber = type === "integer" || type === "number";
      const flow = columnOf(value, name);
      const cells = table.rows.map((row) => row[index] ?? null);
      return {
        column: { name, type, unit: isNumber ? unitOf(name, flow.unit) : null },
        cells,
        flow: isNumber ? asNumber(flow) : flow,
      };
    });
    if (!program.exempt && !isSourced(value)) throw invented(`The table "${table.name}" does not come from the data.`);
    return { table: { ...table, columns: outputs.map(({ column }) => column) }, outputs };
  });
  const judged = results.flatMap(({ outputs }) => outputs);
  const assumed = program.exempt ? [] : review(judged, output, found, tables, program.grounds ?? []);

  const filters = found.texts("filter");
  const usesAll = filters.length + found.texts("selection").length === 0;
  const used = tables.filter(({ name }) => found.texts("table").includes(name));
  return {
    ok: true,
    ...output,
    valueAt: startOf(tree.at(-1), program.code),
    tables: results.map(({ table }) => table),
    lineage: {
      tables: used.map(({ name, source }) => {
        const rows = counts.get(name) ?? 0;
        return { name, source, rows, rowsUsed: usesAll ? rows : null };
      }),
      filters,
      aggregations: found.texts("aggregation"),
      groups: found.texts("group"),
      assumptions: assumed.map(({ value, site }) => ({ value, expression: site })),
    },
  };
}

function startOf(statement: Node | undefined, code: string): number | undefined {
  if (statement?.line === undefined || statement.column === undefined) return undefined;
  const lines = code.split(/(?<=\n)/);
  const before = Buffer.from(lines[statement.line - 1] ?? "").subarray(0, statement.column);
  return lines.slice(0, statement.line - 1).join("").length + before.toString().length;
}

function originOf(name: string, { saved, last }: Observations): Value {
  const named = saved.get(name);
  if (name === "result") return merge(named ? [named, last] : [last]);
  return named ?? merge([...saved.values()]);
}

function review(
  columns: readonly OutputColumn<string>[],
  output: ReplOutput,
  found: Observations,
  tables: readonly TableInfo[],
  grounds: readonly string[],
): ReturnType<typeof judge<string>> {
  if (!found.isComplete)
    throw new ProgramError("refused", "The cell is too involved to trace. Split it into simpler ones.");
  const drawsData = found.plotted.some((flow) => flow.sourced) || found.texts("table").length > 0;
  if (output.figures.length > 0 && !drawsData) throw invented("The figure plots nothing from the data.");

  const loose = (name: string, type: "number" | "text", flow: PythonFlow): OutputColumn<string> => ({
    column: { name, type, unit: null },
    cells: [],
    flow,
  });
  const isShown = output.value !== null && !output.tables.some(({ name }) => name === "result");
  const outputs = [
    ...columns,
    ...found.plotted.map((flow) => loose("plotted data", "number", flow)),
    ...[...found.printed, ...(isShown ? [flatten(found.last)] : [])].map((flow) => loose("printed text", "text", flow)),
  ];
  const bounds = either(found.bounds);
  return judge(outputs, {
    bounds: bounds.typed.map(({ value }) => value),
    names: [...namesIn(tables), ...bounds.texts],
    captions: [...found.captions, ...columns.map(({ column }) => column.name)],
    grounds,
  });
}
