// The first of two fences. The second is DuckDB's own: its access to files and the network is off, and locked.
import { ProgramError } from "../limits.ts";
import { type Expression, type From, type Query, sameName } from "./tree.ts";

const QUERIES = ["SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE"];
const TABLE_FUNCTIONS = ["range", "generate_series", "unnest"];
/** These show the engine's settings and paths, change its state, or take SQL as text. */
const ENGINE_FUNCTIONS =
  /^(current_setting|getvariable|json_(de)?serialize_\w+|pg_\w+|duckdb_\w+|write_log|setseed|(next|set)val)$/i;

/** Throws unless the query reads nothing but the tables named. */
export function guard(query: Query, tables: readonly string[]): void {
  const refuse = (what: string): never => {
    throw new ProgramError("refused", `${what} A query can read only these tables: ${tables.join(", ") || "none"}.`);
  };

  const visit = (value: unknown, outer: readonly string[]): void => {
    if (typeof value !== "object" || value === null) return;
    const { cte_map, ...node } = value as Partial<Query & From & Expression>;
    const names = [...outer];
    for (const { key, value: cte } of cte_map?.map ?? []) {
      visit(cte, cte.query_node.type === "RECURSIVE_CTE_NODE" ? [...names, key] : names);
      names.push(key);
    }
    if (cte_map && !QUERIES.includes(node.type ?? "")) refuse("Only a SELECT can be run.");
    if (node.type === "SHOW_REF" && !node.query) refuse("SHOW is not available.");
    if (node.type === "BASE_TABLE") {
      const known = names.some((name) => sameName(name, node.table_name));
      const path = [node.catalog_name, node.schema_name, node.table_name].filter(Boolean);
      if (!known || path.length > 1) refuse(`There is no table "${path.join(".")}".`);
    }
    if (
      node.type === "TABLE_FUNCTION" &&
      !TABLE_FUNCTIONS.some((name) => sameName(name, node.function?.function_name))
    ) {
      refuse(`The table function ${node.function?.function_name}() is not available.`);
    }
    if (ENGINE_FUNCTIONS.test(node.function_name ?? ""))
      refuse(`The function ${node.function_name}() is not available.`);
    for (const child of Object.values(node)) visit(child, names);
  };
  visit(query, tables);
}
