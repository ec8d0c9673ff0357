// How many of each table's rows a query used.
import type { Lineage } from "../engine.ts";
import { QueryError } from "./database.ts";
import type { Rows } from "./protocol.ts";
import { identifier } from "./quote.ts";
import type { Reading, Selection } from "./relation.ts";
import type { SqlSession } from "./run.ts";
import { selectOf, unparse } from "./tree.ts";

/** Following rows through a join runs it again, on one thread. */
const MOST_ROWS_FOLLOWED = 1_000_000;
const ROW_NUMBER = identifier("#row");

async function count(sql: string, { database, signal }: SqlSession): Promise<number> {
  return Number((await database.query(sql, signal)).rows[0]?.[0]);
}

/** The rows that any of the selections takes from what they share. */
async function countSelected(table: string, selections: Selection[], session: SqlSession): Promise<number | null> {
  const [first] = selections;
  if (!first || selections.some(({ from }) => JSON.stringify(from) !== JSON.stringify(first.from))) return null;
  const children = selections.flatMap(({ where }) => where ?? []);
  const query = selectOf({
    cte_map: { map: selections.at(-1)?.ctes ?? [] },
    select_list: [{ class: "STAR", type: "STAR", alias: "" }],
    from_table: first.from,
    ...(children.length > 0 && { where_clause: { class: "CONJUNCTION", type: "CONJUNCTION_OR", alias: "", children } }),
  });
  const [sql = ""] = await unparse(session.database, [query], session.signal);
  const name = identifier(table);
  // Under the table's own name stands a copy whose rows are numbered.
  const counting = first.plain
    ? `SELECT count(*) FROM (${sql})`
    : `WITH ${name} AS (SELECT *, row_number() OVER () AS ${ROW_NUMBER} FROM main.${name})
       SELECT count(DISTINCT ${ROW_NUMBER}) FROM (${sql})`;
  // A condition may name an alias or an outer query's column, and an aggregate drops the numbers.
  return count(counting, session).catch((error) => (error instanceof QueryError ? null : Promise.reject(error)));
}

function isPlain({ rows }: Reading): boolean {
  return rows === "all" || (rows !== "unknown" && rows.plain);
}

async function rowsUsedOf(table: string, own: Reading[], rows: number, session: SqlSession): Promise<number | null> {
  const main = own.filter(({ inCondition }) => !inCondition);
  const uses = main.length > 0 ? main : own;
  if (uses.some((use) => use.rows === "all")) return rows;
  const selections = uses.flatMap((use) => (typeof use.rows === "object" ? use.rows : []));
  const canBeCounted = uses.every(isPlain) || (uses.length === 1 && rows <= MOST_ROWS_FOLLOWED);
  return canBeCounted ? countSelected(table, selections, session) : null;
}

export async function usage(
  readings: readonly Reading[],
  scan: Rows["scan"],
  session: SqlSession,
): Promise<Lineage["tables"]> {
  const { counts } = session;
  const profiled = readings.length === 1 && readings.every(isPlain) ? scan : undefined;
  const used: Lineage["tables"] = [];
  for (const { name, source } of session.tables) {
    const own = readings.filter(({ table }) => table === name);
    if (own.length === 0) continue;
    const rows =
      profiled?.read ?? counts.get(name) ?? (await count(`SELECT count(*) FROM ${identifier(name)}`, session));
    counts.set(name, rows);
    used.push({ name, source, rows, rowsUsed: profiled?.used ?? (await rowsUsedOf(name, own, rows, session)) });
  }
  return used;
}
