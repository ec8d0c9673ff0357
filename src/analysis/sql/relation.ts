// The columns that a FROM clause offers, and how names and stars pick among them.
import { either, NOTHING } from "../lineage/flow.ts";
import type { SqlFlow } from "./expressions.ts";
import { type Cte, descendantsOf, type Expression, type From, sameName } from "./tree.ts";

export interface Field {
  /** Empty where only DuckDB knows it. */
  name: string;
  qualifier?: string;
  flow: SqlFlow;
  /** It stands for any number of columns, as after a PIVOT. */
  many?: boolean;
}

/** The part of a query that chooses rows. */
export interface Selection {
  from: From;
  where: Expression | undefined;
  ctes: Cte[];
  /** Each row that it gives is one row of the table. After a join or an unpivot that is not so. */
  plain: boolean;
}

/** One use of a source table. */
export interface TableUse {
  table: string;
  /** unknown: some are dropped in a way that cannot be run again on its own, as by a sample. */
  rows: "all" | "unknown" | Selection;
  /** It only served to choose other rows, as in WHERE day = (SELECT max(day) FROM t). */
  inCondition: boolean;
}

export interface Relation {
  fields: Field[];
  uses: TableUse[];
  /** Each row is still one row of the only table read. */
  plain: boolean;
}

export function everything(fields: readonly Field[]): SqlFlow {
  return either(fields.map(({ flow }) => flow));
}

export function renamed(relation: Relation, qualifier: string, names: readonly string[] = []): Relation {
  const fields = relation.fields.map((field, index) => ({ ...field, qualifier, name: names[index] ?? field.name }));
  return { ...relation, fields };
}

/** The column that `a`, `t.a` or `a.member` names. */
export function find(fields: readonly Field[], path: readonly string[]): SqlFlow | undefined {
  const [first, second] = path;
  const qualified = fields.filter(
    (field) => second && sameName(field.qualifier, first) && sameName(field.name, second),
  );
  const found = qualified.length > 0 ? qualified : fields.filter((field) => sameName(field.name, first));
  return found.length > 0 ? everything(found) : undefined;
}

/** The columns that `*` or COLUMNS(…) stands for. */
export function expand(star: Expression, fields: readonly Field[], flowOf: (item: Expression) => SqlFlow): Field[] {
  if (star.expr?.class === "STAR") return expand(star.expr, fields, flowOf);
  const offered = fields
    .filter((field) => !star.relation_name || sameName(field.qualifier, star.relation_name))
    .filter((field) => !star.exclude_list?.some((name) => sameName(name, field.name)))
    .map((field) => {
      const replacement = star.replace_list?.find(({ key }) => sameName(key, field.name));
      const name = star.rename_list?.find(({ key }) => sameName(key.column, field.name))?.value ?? field.name;
      return { ...field, name, flow: replacement ? flowOf(replacement.value) : field.flow };
    });
  if (!star.expr && offered.length > 0) return offered;
  // A pattern is not run here, outside the process that limits time: it may pick any column.
  const listed = star.expr?.function_name === "list_value" ? descendantsOf(star.expr) : undefined;
  const picked = listed && offered.filter(({ name }) => listed.some(({ literal }) => sameName(literal?.text, name)));
  const candidates = offered.length > 0 ? offered : fields;
  return [{ name: "", many: true, flow: everything(picked?.length ? picked : candidates) }];
}

/** Rows of several relations, one under another. */
export function stacked(relations: readonly Relation[], byName: boolean): Relation {
  const all = relations.flatMap(({ fields }) => fields);
  const uses = relations.flatMap((relation) => relation.uses);
  const head = relations[0]?.fields ?? [];
  const fields = byName
    ? all
        .filter(
          (field, index) => field.name === "" || all.findIndex(({ name }) => sameName(name, field.name)) === index,
        )
        .map((field) => ({
          ...field,
          flow: everything(all.filter(({ name }) => name === "" || sameName(name, field.name))),
        }))
    : head.map((field, index) => ({
        ...field,
        flow: all.some(({ many }) => many)
          ? everything(all)
          : either(relations.map((relation) => relation.fields[index]?.flow ?? NOTHING)),
      }));
  return { fields, uses, plain: false };
}
