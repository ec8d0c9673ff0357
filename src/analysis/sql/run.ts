// One query from start to end: guard it, run it, and account for what it gave.
import type { Lineage, Program, Success, TableInfo } from "../engine.ts";
import { asNumber } from "../lineage/flow.ts";
import { invented, judge, namesIn, type OutputColumn } from "../lineage/judge.ts";
import { unitOf } from "../results/columns.ts";
import type { QueryContext } from "./database.ts";
import { guard } from "./guard.ts";
import type { Rows } from "./protocol.ts";
import { everything, type Field } from "./relation.ts";
import { type QueryTrace, trace } from "./trace.ts";
import { type Expression, parse, sameName, selectOf, unparse } from "./tree.ts";
import { usage } from "./usage.ts";

/** DuckDB quotes "year"(…) and "売上". Strings and other names are matched only to be stepped over. */
const NEEDLESS_QUOTES = /'[^']*'|"(\p{L}[\p{L}\p{N}_]*)"(?!")|"(?:[^"]|"")*"/gu;

export async function runSql(program: Program, context: QueryContext): Promise<Success> {
  const { database, tables, signal } = context;
  const query = await parse(database, program.code, signal);
  guard(
    query,
    tables.map(({ name }) => name),
  );
  const result = await database.query(program.code, signal);
  const traced = trace(query, tables);
  const outputs = outputsOf(result, traced.fields);
  const assumed = program.exempt ? [] : review(outputs, traced, tables, program.grounds ?? []);

  const show = (expressions: readonly Expression[]): Promise<string[]> => fragments(expressions, context);
  const sites = await show(assumed.map(({ site }) => site));
  const lineage: Lineage = {
    tables: await usage(traced.uses, result.scan, context),
    filters: [...new Set(await show(traced.filters))],
    aggregations: [...new Set(await show(traced.aggregations))],
    groups: [...new Set(await show(traced.groups))],
    assumptions: assumed.map(({ value }, index) => ({ value, expression: sites[index] ?? "" })),
  };
  const table = { name: "result", columns: outputs.map(({ column }) => column), rows: result.rows };
  return { ok: true, tables: [table], lineage, printed: "", value: null, figures: [] };
}

function outputsOf({ columns, rows }: Rows, fields: readonly Field[]): OutputColumn<Expression>[] {
  const aligned = fields.length === columns.length && !fields.some(({ many }) => many);
  const unnamed = fields.filter(({ name }) => name === "");
  return columns.map(({ name, type }, index) => {
    const named = fields.filter((field) => sameName(field.name, name));
    const candidates = aligned ? fields.slice(index, index + 1) : [named, unnamed].find(({ length }) => length > 0);
    const flow = everything(candidates ?? fields);
    const isNumber = type === "integer" || type === "number";
    return {
      column: {
        name: name.replaceAll("count_star()", "count(*)"),
        type,
        unit: isNumber ? unitOf(name, flow.unit) : null,
      },
      cells: rows.map((row) => row[index] ?? null),
      flow: isNumber ? asNumber(flow) : flow,
    };
  });
}

function review(
  outputs: readonly OutputColumn<Expression>[],
  { uses, bounds, fields }: QueryTrace,
  tables: readonly TableInfo[],
  grounds: readonly string[],
): ReturnType<typeof judge<Expression>> {
  if (uses.length === 0) throw invented("The query reads no table.");
  const assumed = judge(outputs, {
    bounds: bounds.flatMap(({ typed }) => typed.map(({ value }) => value)),
    names: [...namesIn(tables), ...bounds.flatMap(({ texts }) => texts)],
    captions: fields.map(({ name }) => name),
    grounds,
  });
  const saysNothing = outputs.every(({ flow }) => !flow.sourced) && bounds.length === 0;
  if (saysNothing) throw invented("No column of the result comes from the data.");
  return assumed;
}

/** Expressions as people write them. */
async function fragments(expressions: readonly Expression[], { database, signal }: QueryContext): Promise<string[]> {
  const queries = expressions.map((expression) => selectOf({ select_list: [{ ...expression, alias: "" }] }));
  return (await unparse(database, queries, signal)).map((sql, index) => {
    const text = sql
      .slice("SELECT ".length)
      .replace(NEEDLESS_QUOTES, (token, name) => name ?? token)
      .replace(/\(\(((?:[^()']|'[^']*'|\([^()']*\))*)\)\)/g, "($1)")
      .replace(/^CASE +/, "CASE ")
      .replaceAll("count_star()", "count(*)")
      .replace(/ (!?)~~(\*?) /g, (_, not, folded) => ` ${not ? "NOT " : ""}${folded ? "I" : ""}LIKE `)
      .replace(/CAST\(('[^']*') AS "?(date|timestamp)"?\)/gi, (_, value, type) => `${type.toUpperCase()} ${value}`);
    return expressions[index]?.class === "WINDOW" ? text : text.replace(/^\((.*)\)$/s, "$1");
  });
}
