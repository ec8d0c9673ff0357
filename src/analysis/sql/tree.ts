// DuckDB's syntax tree, as json_serialize_sql gives it: the fields that we read.
import { ProgramError } from "../limits.ts";
import type { DuckDb } from "./database.ts";
import { literal } from "./quote.ts";

export interface Expression {
  class: string;
  type: string;
  alias: string;
  literal?: { kind: string; text?: string };
  column_names?: string[];
  function_name?: string;
  arguments?: { expression: Expression }[];
  children?: Expression[];
  type_expr?: { type_name?: string };
  case_checks?: { when_expr: Expression; then_expr: Expression }[];
  else_expr?: Expression;
  subquery_type?: string;
  subquery?: { node: Query };
  /** A lambda's body, or what COLUMNS(…) selects by. */
  expr?: Expression | null;
  columns?: boolean;
  relation_name?: string;
  exclude_list?: string[];
  replace_list?: { key: string; value: Expression }[];
  rename_list?: { key: { column: string }; value: string }[];
}

export interface From {
  type: string;
  alias: string;
  column_name_alias?: string[];
  sample?: object | null;
  table_name?: string;
  schema_name?: string;
  catalog_name?: string;
  subquery?: { node: Query };
  query?: Query | null;
  function?: Expression;
  values?: Expression[][];
  left?: From;
  right?: From;
  condition?: Expression | null;
  join_type?: string;
  ref_type?: string;
  using_columns?: string[];
  source?: From;
  aggregates?: Expression[];
  groups?: string[];
  unpivot_names?: string[];
  pivots?: {
    pivot_expressions?: Expression[];
    unpivot_names?: string[];
    entries: { star_expr?: Expression | null; alias?: string }[];
  }[];
}

export interface Cte {
  key: string;
  value: { aliases: string[]; query_node: Query };
}

export interface Query {
  type: string;
  cte_map: { map: Cte[] };
  modifiers: { type: string }[];
  select_list?: Expression[];
  from_table?: From;
  where_clause?: Expression | null;
  group_expressions?: Expression[];
  aggregate_handling?: string;
  having?: Expression | null;
  qualify?: Expression | null;
  sample?: object | null;
  setop_type?: string;
  children?: Query[];
  left?: Query;
  right?: Query;
}

interface Serialized {
  statements?: { node: Query }[];
  error_type?: string;
  error_message?: string;
}

/** A PIVOT that does not list its values becomes several statements, which have no tree. With a list it is one. */
const UNLISTED_PIVOT = /(\bPIVOT\b[^;]+?\bON\b(?:(?!\bIN\b|\bUSING\b)[^;])+)(\bUSING\b)/gi;

export async function parse(database: DuckDb, sql: string, signal?: AbortSignal): Promise<Query> {
  const serialize = async (text: string): Promise<Serialized> => {
    const { rows } = await database.query(`SELECT json_serialize_sql(${literal(text)})`, signal);
    // Positions would make equal expressions differ, and some are too large for a double.
    return JSON.parse(String(rows[0]?.[0]), (key, value) => (key.startsWith("query_location") ? undefined : value));
  };
  let parsed = await serialize(sql);
  if (parsed.error_type === "parser") throw new ProgramError("error", `Parser Error: ${parsed.error_message}`);
  if (!parsed.statements) parsed = await serialize(sql.replace(UNLISTED_PIVOT, "$1 IN (NULL) $2"));
  const [statement, ...others] = parsed.statements ?? [];
  if (statement && others.length === 0) return statement.node;
  const pivot = /\bPIVOT\b/i.test(sql) ? " In a PIVOT, list the values: ON year IN (2023, 2024)." : "";
  throw new ProgramError("refused", `Only a single SELECT statement can be run.${pivot}`);
}

/** The SQL of each query. */
export async function unparse(database: DuckDb, queries: readonly Query[], signal?: AbortSignal): Promise<string[]> {
  if (queries.length === 0) return [];
  const calls = queries.map((node) => {
    const json = JSON.stringify({ error: false, statements: [{ node, named_param_map: [] }] });
    return `json_deserialize_sql(${literal(json)})`;
  });
  const { rows } = await database.own(`SELECT ${calls.join()}`, signal);
  return (rows[0] ?? []).map(String);
}

export function selectOf(fields: Partial<Query>): Query {
  return {
    type: "SELECT_NODE",
    cte_map: { map: [] },
    modifiers: [],
    from_table: { type: "EMPTY", alias: "" },
    aggregate_handling: "STANDARD_HANDLING",
    ...fields,
  };
}

/** The nearest expressions inside a node, of whatever kind. It does not enter subqueries. */
export function partsOf(node: object): Expression[] {
  return Object.entries(node).flatMap(([key, value]: [string, unknown]) => {
    if (typeof value !== "object" || value === null || key === "subquery" || key === "type_expr") return [];
    return "class" in value ? [value as Expression] : partsOf(value);
  });
}

export function descendantsOf(expression: Expression): Expression[] {
  return [expression, ...partsOf(expression).flatMap(descendantsOf)];
}

/** SQL's names ignore case. */
export function sameName(a: string | undefined, b: string | undefined): boolean {
  return a?.toLowerCase() === b?.toLowerCase();
}
