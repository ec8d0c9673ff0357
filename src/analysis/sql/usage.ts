// How many of each table's rows a query used.
import type { Lineage } from "../engine.ts";
import { type QueryContext, QueryError } from "./database.ts";
import type { Rows } from "./protocol.ts";
import { identifier } from "./quote.ts";
import type { Selection, TableUse } from "./relation.ts";
import { selectOf, unparse } from "./tree.ts";

/** Following rows through a join runs it again, on one thread. */
const MOST_ROWS_FOLLOWED = 1_000_000;
const ROW_NUMBER = identifier("#row");

async function count(sql: string, { database, signal }: QueryContext): Promise<number> {
  return Number((await database.query(sql, signal)).rows[0]?.[0]);
}

/** The rows that any of the selections takes from what they share. */
async function countSelected(table: string, selections: Selection[], context: QueryContext): Promise<number | null> {
  const [first] = selections;
  if (!first || selections.some(({ from }) => JSON.stringify(from) !== JSON.stringify(first.from))) return null;
  const children = selections.flatMap(({ where }) => where ?? []);
  const query = selectOf({
    cte_map: { map: selections.at(-1)?.ctes ?? [] },
    select_list: [{ class: "STAR", type: "STAR", alias: "" }],
    from_table: first.from,
    ...(children.length > 0 && { where_clause: { class: "CONJUNCTION", type: "CONJUNCTION_OR", alias: "", children } }),
  });
  const [sql = ""] = await unparse(context.database, [query], context.signal);
  const name = identifier(table);
  // Under the table's own name stands a copy whose rows are numbered.
  const counting = first.plain
    ? `SELECT count(*) FROM (${sql})`
    : `WITH ${name} AS (SELECT *, row_number() OVER () AS ${ROW_NUMBER} FROM main.${name})
       SELECT count(DISTINCT ${ROW_NUMBER}) FROM (${sql})`;
  // A condition may name an alias or an outer query's column, and an aggregate drops the numbers.
  return count(counting, context).catch((error) => (error instanceof QueryError ? null : Promise.reject(error)));
}

function isPlain({ rows }: TableUse): boolean {
  return rows === "all" || (rows !== "unknown" && rows.plain);
}

async function rowsUsedOf(table: string, own: TableUse[], rows: number, context: QueryContext): Promise<number | null> {
  const main = own.filter(({ inCondition }) => !inCondition);
  const counted = main.length > 0 ? main : own;
  if (counted.some((use) => use.rows === "all")) return rows;
  const selections = counted.flatMap((use) => (typeof use.rows === "object" ? use.rows : []));
  const canBeCounted = counted.every(isPlain) || (counted.length === 1 && rows <= MOST_ROWS_FOLLOWED);
  return canBeCounted ? countSelected(table, selections, context) : null;
}

export async function usage(
  uses: readonly TableUse[],
  scan: Rows["scan"],
  context: QueryContext,
): Promise<Lineage["tables"]> {
  const { counts } = context;
  const profiled = uses.length === 1 && uses.every(isPlain) ? scan : undefined;
  const used: Lineage["tables"] = [];
  for (const { name, source } of context.tables) {
    const own = uses.filter(({ table }) => table === name);
    if (own.length === 0) continue;
    const rows =
      profiled?.read ?? counts.get(name) ?? (await count(`SELECT count(*) FROM ${identifier(name)}`, context));
    counts.set(name, rows);
    used.push({ name, source, rows, rowsUsed: profiled?.used ?? (await rowsUsedOf(name, own, rows, context)) });
  }
  return used;
}
