// Follows a query from its sources to its columns, through CTEs, subqueries, joins, unions and pivots.
import type { TableInfo } from "../engine.ts";
import { either, isOrdinal, NOTHING, SOURCED, UNKNOWN } from "../lineage/flow.ts";
import { flowOf, optional, type Scope, type SqlFlow } from "./expressions.ts";
import { AGGREGATES } from "./functions.ts";
import { everything, expand, type Field, find, type Relation, renamed, stacked, type TableUse } from "./relation.ts";
import { type Cte, descendantsOf, type Expression, type From, type Query, sameName } from "./tree.ts";

export interface QueryTrace extends Clauses {
  fields: Field[];
  uses: TableUse[];
}

interface Clauses {
  filters: Expression[];
  aggregations: Expression[];
  groups: Expression[];
  /** Literals that were compared with data or passed as parameters. */
  bounds: SqlFlow[];
}

interface Context {
  whole: Query;
  tables: readonly TableInfo[];
  ctes: readonly { cte: Cte; relation: Relation }[];
  /** The columns of enclosing queries, innermost first. */
  outer: readonly Field[][];
  found: Clauses;
}

const EMPTY: Relation = { fields: [], uses: [], plain: false };

export function trace(query: Query, tables: readonly TableInfo[]): QueryTrace {
  const found: Clauses = { filters: [], aggregations: [], groups: [], bounds: [] };
  const { fields, uses } = traceQuery(query, { whole: query, tables, ctes: [], outer: [], found });
  return { ...found, fields, uses };
}

function traceQuery(query: Query, outer: Context): Relation {
  let context = outer;
  for (const cte of query.cte_map.map) {
    const relation = cte.value.query_node.type === "RECURSIVE_CTE_NODE" ? traceRecursion(cte, context) : undefined;
    context = withCte(context, cte, relation ?? traceQuery(cte.value.query_node, context));
  }
  if (query.type === "SELECT_NODE") return traceSelect(query, context);
  const branches = (query.children ?? []).map((branch) => traceQuery(branch, context));
  const all = stacked(branches, query.setop_type === "UNION_BY_NAME");
  return query.setop_type?.startsWith("UNION") ? all : { ...all, uses: uncertain(all.uses) };
}

function withCte(context: Context, cte: Cte, relation: Relation): Context {
  return { ...context, ctes: [...context.ctes, { cte, relation: renamed(relation, cte.key, cte.value.aliases) }] };
}

/** One step shows what each column is made of. Typed numbers that change with it, counters aside, can become anything. */
function traceRecursion(cte: Cte, context: Context): Relation {
  const { left, right } = cte.value.query_node;
  if (!left || !right) return EMPTY;
  const start = traceQuery(left, context);
  const all = stacked([start, traceQuery(right, withCte(context, cte, start))], false);
  const fields = all.fields.map((field, index) => {
    const values = field.flow.typed.map(({ value }) => value);
    const drifts = values.length > (start.fields[index]?.flow.typed.length ?? 0) && !isOrdinal(values);
    return drifts ? { ...field, flow: either([field.flow, UNKNOWN]) } : field;
  });
  return { ...all, fields };
}

function scopeOver(source: Relation, context: Context, uses: TableUse[], aliases: readonly Field[] = []): Scope {
  const scope: Scope = {
    hasRows: source.uses.length > 0,
    column(reference) {
      if (reference.class === "STAR")
        return everything(expand(reference, source.fields, (item) => flowOf(item, scope)));
      const path = reference.column_names ?? [];
      const named = [source.fields, aliases, ...context.outer].map((fields) => find(fields, path)).find(Boolean);
      if (named) return named;
      if (/^current_(date|timestamp)$/i.test(path.join())) return NOTHING;
      // A column that only DuckDB can name, a whole row, or a lambda's parameter.
      const unnamed = source.fields.filter(({ name }) => name === "");
      return everything(unnamed.length > 0 && path.length > 0 ? unnamed : source.fields);
    },
    subquery(query, isCondition) {
      const inner = traceQuery(query, { ...context, outer: [[...source.fields, ...aliases], ...context.outer] });
      uses.push(...inner.uses.map((use) => ({ ...use, inCondition: use.inCondition || isCondition })));
      return everything(inner.fields);
    },
    bound: (flow) => void context.found.bounds.push(flow),
    aggregation: (call) => void context.found.aggregations.push(call),
  };
  return scope;
}

function traceSelect(query: Query, context: Context): Relation {
  const from = query.from_table;
  const source = from ? traceFrom(from, context) : EMPTY;
  const items = query.select_list ?? [];
  const fields: Field[] = [];
  const nested: TableUse[] = [];
  const scope = scopeOver(source, context, nested, fields);
  for (const item of items) {
    if (item.class === "STAR") {
      const columns = expand(item, source.fields, (replacement) => flowOf(replacement, scope));
      fields.push(...columns.map((field) => (item.alias ? { ...field, name: "", many: true } : field)));
    } else {
      const many = descendantsOf(item).some((part) => part.class === "STAR" && part.columns);
      const name = many ? "" : item.alias || (item.column_names?.at(-1) ?? "");
      fields.push({ name, many, flow: flowOf(item, scope) });
    }
  }

  const conditions = [query.where_clause, query.having, query.qualify].flatMap(optional);
  const inConditions: TableUse[] = [];
  // What a condition aggregates shows in the filter itself.
  const quiet = { ...context, found: { ...context.found, aggregations: [], groups: [], filters: [] } };
  for (const condition of conditions) flowOf(condition, scopeOver(source, quiet, inConditions, fields));
  context.found.filters.push(...conditions.flatMap(conjunctsOf));
  const groups = groupsOf(query, source);
  context.found.groups.push(...groups);

  let { uses } = source;
  const where = query.where_clause ?? undefined;
  if (query.sample) uses = uncertain(uses);
  else if (from && (where || from.left)) {
    const rows = { from, where, ctes: context.ctes.map(({ cte }) => cte), plain: source.plain };
    const isChosen = (use: TableUse): boolean => !use.inCondition && (!!where || use.rows === "unknown");
    uses = uses.map((use) => (isChosen(use) ? { ...use, rows } : use));
  }
  const merges = groups.length > 0 || items.some(aggregates);
  const cuts = query.qualify || query.modifiers.some(({ type }) => type !== "ORDER_MODIFIER");
  // Only the first rows go on. A final ranking, though, has weighed them all.
  const ranks = query === context.whole && query.modifiers.some(({ type }) => type === "ORDER_MODIFIER");
  const truncates = source.plain && !merges && !ranks && query.modifiers.some(({ type }) => /LIMIT/.test(type));
  return {
    fields,
    uses: [
      ...(truncates ? uncertain(uses) : uses),
      ...nested,
      ...inConditions.map((use) => ({ ...use, inCondition: true })),
    ],
    plain: source.plain && !merges && !cuts && nested.length === 0,
  };
}

function aggregates(item: Expression): boolean {
  return descendantsOf(item).some(
    (part) => part.class === "FUNCTION" && AGGREGATES.has(part.function_name?.toLowerCase() ?? ""),
  );
}

function conjunctsOf(condition: Expression): Expression[] {
  return condition.type === "CONJUNCTION_AND" ? (condition.children ?? []).flatMap(conjunctsOf) : [condition];
}

/** With ALL, positions and aliases spelt out. */
function groupsOf(query: Query, source: Relation): Expression[] {
  const items = query.select_list ?? [];
  if (query.aggregate_handling === "FORCE_AGGREGATES") return items.filter((item) => !aggregates(item));
  return (query.group_expressions ?? []).map((group) => {
    if (group.literal?.kind === "INTEGER") return items[Number(group.literal.text) - 1] ?? group;
    const path = group.column_names;
    if (!path || find(source.fields, path)) return group;
    return items.find(({ alias }) => sameName(alias, path.join("."))) ?? group;
  });
}

function uncertain(uses: readonly TableUse[]): TableUse[] {
  return uses.map((use) => ({ ...use, rows: "unknown" }));
}

function traceFrom(from: From, context: Context): Relation {
  if (from.left && from.right) return traceJoin(from, from.left, from.right, context);
  const relation = renamed(traceSource(from, context), from.alias || (from.table_name ?? ""), from.column_name_alias);
  return from.sample ? { ...relation, uses: uncertain(relation.uses), plain: false } : relation;
}

function traceSource(from: From, context: Context): Relation {
  const uses: TableUse[] = [];
  const scope = scopeOver({ ...EMPTY, fields: context.outer[0] ?? [] }, context, uses);
  if (from.type === "BASE_TABLE") return traceTable(from.table_name, context);
  if (from.subquery) return traceQuery(from.subquery.node, context);
  if (from.source) return tracePivot(from, traceFrom(from.source, context), context);
  if (from.function) {
    const fields = [{ name: from.function.function_name ?? "", flow: flowOf(from.function, scope) }];
    return { fields, uses, plain: false };
  }
  if (from.query) {
    // SUMMARIZE and DESCRIBE
    const inner = traceQuery(from.query, context);
    return {
      ...inner,
      fields: [{ name: "", many: true, flow: { ...everything(inner.fields), unit: null } }],
      plain: false,
    };
  }
  const rows = (from.values ?? []).map((row) => ({
    ...EMPTY,
    fields: row.map((cell, index) => ({ name: `col${index}`, flow: flowOf(cell, scope) })),
  }));
  return { ...stacked(rows, false), uses };
}

function traceTable(name: string | undefined, context: Context): Relation {
  const cte = context.ctes.findLast(({ cte }) => sameName(cte.key, name));
  const table = context.tables.find((candidate) => sameName(candidate.name, name));
  if (cte || !table) return cte?.relation ?? EMPTY;
  return {
    fields: table.columns.map(({ name, unit }) => ({ name, flow: { ...SOURCED, unit } })),
    uses: [{ table: table.name, rows: "all", inCondition: false }],
    plain: true,
  };
}

function traceJoin(join: From, leftSide: From, rightSide: From, context: Context): Relation {
  const left = traceFrom(leftSide, context);
  const right = traceFrom(rightSide, { ...context, outer: [left.fields, ...context.outer] });
  const both: Relation = { fields: [...left.fields, ...right.fields], uses: [], plain: false };
  if (join.condition) flowOf(join.condition, scopeOver(both, context, []));

  if (join.condition && join.join_type === "INNER") context.found.filters.push(...conjunctsOf(join.condition));

  const shared = ({ name }: Field): boolean =>
    join.ref_type === "NATURAL"
      ? name !== "" && [left, right].every((side) => find(side.fields, [name]))
      : (join.using_columns ?? []).some((key) => sameName(key, name));
  const keys = both.fields.filter(shared);
  if (keys.some(({ flow }) => flow.sourced)) context.found.bounds.push(...keys.map(({ flow }) => flow));

  const keepsAll = (side: "LEFT" | "RIGHT"): boolean =>
    join.ref_type === "CROSS" || [side, "FULL", "OUTER"].includes(join.join_type ?? "");
  const kept = (relation: Relation, side: "LEFT" | "RIGHT"): TableUse[] =>
    keepsAll(side) ? relation.uses : uncertain(relation.uses);
  const merged = left.fields.map((field) =>
    shared(field) ? { ...field, flow: find(keys, [field.name]) ?? field.flow } : field,
  );
  const onlyLeft = join.join_type === "SEMI" || join.join_type === "ANTI";
  return {
    fields: onlyLeft ? left.fields : [...merged, ...right.fields.filter((field) => !shared(field))],
    uses: [...kept(left, "LEFT"), ...kept(right, "RIGHT")],
    plain: false,
  };
}

function tracePivot(pivot: From, source: Relation, context: Context): Relation {
  const scope = scopeOver(source, context, []);
  const axes = pivot.pivots ?? [];
  const entries = axes.flatMap((axis) => axis.entries);
  const listed = entries.flatMap((entry) => optional(entry.star_expr));
  const without = (used: readonly Expression[]): Field[] => {
    const names = used.flatMap(descendantsOf).map((part) => part.column_names?.at(-1) ?? part.literal?.text);
    return source.fields.filter((field) => !names.some((name) => sameName(name, field.name)));
  };

  if (pivot.unpivot_names?.length) {
    // In this list a string names a column.
    const columnOf = (item: Expression): SqlFlow =>
      (item.literal?.text !== undefined && find(source.fields, [item.literal.text])) || flowOf(item, scope);
    const labels = { ...SOURCED, texts: entries.flatMap((entry) => optional(entry.alias)) };
    const value = either(listed.map(columnOf));
    const fields = [
      ...without(listed),
      ...axes.flatMap((axis) => axis.unpivot_names ?? []).map((name) => ({ name, flow: labels })),
      ...pivot.unpivot_names.map((name) => ({ name, flow: value })),
    ];
    return { ...source, fields, plain: false };
  }

  const keys = axes.flatMap((axis) => axis.pivot_expressions ?? []);
  const measures = pivot.aggregates ?? [];
  context.found.groups.push(...keys);
  context.found.bounds.push(...listed.filter((item) => item.literal).map((item) => flowOf(item, scope)));
  const groups = pivot.groups?.length
    ? pivot.groups.map((name) => ({ name, flow: find(source.fields, [name]) ?? everything(source.fields) }))
    : without([...keys, ...measures]);
  const flow = measures.length > 0 ? either(measures.map((measure) => flowOf(measure, scope))) : SOURCED;
  const isComplete = listed.every((item) => item.literal?.kind === "NULL_LITERAL");
  return {
    fields: [...groups, { name: "", many: true, flow }],
    uses: isComplete ? source.uses : uncertain(source.uses),
    plain: false,
  };
}
