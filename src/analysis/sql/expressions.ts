// Follows a SQL expression down to the columns and literals that its value is made of.
import {
  arithmetic,
  asNumber,
  capped,
  either,
  FLAG,
  type Flow,
  MATHS,
  mapped,
  NOTHING,
  SOURCED,
  series,
  total,
  typedNumbers,
  UNKNOWN,
} from "../lineage/flow.ts";
import { isDistribution, signatureOf } from "../statistics/catalog.ts";
import * as known from "./functions.ts";
import { type Expression, partsOf, type Query } from "./tree.ts";

export type SqlFlow = Flow<Expression>;

/** What an expression can see, and where it leaves what it finds. */
export interface Scope {
  /** Whether the rows here come from a source, so that counting them is a measure. */
  readonly hasRows: boolean;
  column(reference: Expression): SqlFlow;
  subquery(query: Query, isCondition: boolean): SqlFlow;
  /** Literals that were compared with data or passed as parameters. */
  bound(flow: SqlFlow): void;
  aggregation(call: Expression): void;
}

export function flowOf(expression: Expression, scope: Scope): SqlFlow {
  const flows = (parts: readonly Expression[]): SqlFlow[] => parts.map((part) => flowOf(part, scope));
  switch (expression.class) {
    case "CONSTANT":
      return literalOf(expression);
    case "COLUMN_REF":
    case "POSITIONAL_REFERENCE":
    case "STAR":
      return scope.column(expression);
    case "CAST":
      return castOf(expression.type_expr?.type_name ?? "", either(flows(partsOf(expression))));
    case "CASE": {
      const checks = expression.case_checks ?? [];
      flows(checks.map((check) => check.when_expr));
      return either(flows([...checks.map((check) => check.then_expr), ...optional(expression.else_expr)]));
    }
    case "SUBQUERY": {
      const isScalar = expression.subquery_type === "SCALAR";
      const inner = optional(expression.subquery).map(({ node }) => scope.subquery(node, !isScalar));
      return isScalar ? either(inner) : test([...inner, ...flows(partsOf(expression))], scope);
    }
    case "COMPARISON":
    case "BETWEEN":
    case "CONJUNCTION":
      return test(flows(partsOf(expression)), scope);
    case "OPERATOR": {
      const parts = flows(partsOf(expression));
      if (/^(COMPARE_|OPERATOR_(IS|NOT)|GROUPING)/.test(expression.type)) return test(parts, scope);
      return /_(EXTRACT|SLICE)$/.test(expression.type) ? (parts[0] ?? NOTHING) : either(parts);
    }
    case "LAMBDA":
      return either(flows(optional(expression.expr)));
    case "FUNCTION":
    case "WINDOW":
      return callOf(expression, scope);
    default:
      return either(flows(partsOf(expression)));
  }
}

export function optional<T>(value: T | null | undefined): T[] {
  return value ? [value] : [];
}

function literalOf({ literal }: Expression): SqlFlow {
  if (literal?.text === undefined || literal.kind === "NULL_LITERAL") return NOTHING;
  if (literal.kind === "BOOLEAN") return FLAG;
  if (literal.kind === "STRING") return { ...NOTHING, texts: [literal.text] };
  return typedNumbers(Number(literal.text.replaceAll("_", "")));
}

function castOf(type: string, flow: SqlFlow): SqlFlow {
  if (/^(date|time|interval)/i.test(type)) return { ...NOTHING, sourced: flow.sourced };
  return /int|dec|numeric|double|float|real|long|short|signed|bignum/i.test(type) ? asNumber(flow) : flow;
}

function test(operands: readonly SqlFlow[], scope: Scope): SqlFlow {
  if (operands.some((flow) => flow.sourced)) for (const flow of operands) scope.bound(flow);
  return FLAG;
}

function callOf(call: Expression, scope: Scope): SqlFlow {
  const name = call.function_name?.toLowerCase() ?? "";
  const operands = call.arguments?.map(({ expression }) => expression) ?? [];
  const args = operands.map((operand) => flowOf(operand, scope));
  // FILTER, PARTITION BY, ORDER BY and frames choose rows. They give the value only in WITHIN GROUP.
  const clauses = partsOf(call)
    .filter((part) => !operands.includes(part))
    .map((part) => flowOf(part, scope));
  for (const clause of clauses) scope.bound(clause);
  if (known.AGGREGATES.has(name)) scope.aggregation(call);
  const [first = NOTHING, second = NOTHING, third = NOTHING] = args;
  const sourced = args.some((flow) => flow.sourced);
  const withParameters = (value: SqlFlow, parameters: readonly SqlFlow[]): SqlFlow => {
    for (const parameter of parameters) scope.bound(parameter);
    return value;
  };

  const operator = known.OPERATORS.get(name);
  if (operator && args.length === 1) return mapped(asNumber(first), (value) => (operator === "-" ? -value : value));
  if (operator) {
    const cancels = "-/%".includes(operator) && JSON.stringify(operands[0]) === JSON.stringify(operands[1]);
    return cancels ? typedNumbers(operator === "/" ? 1 : 0) : arithmetic(operator, first, second, call);
  }
  if (signatureOf(name)) return withParameters(statisticOf(name, args, scope), args.slice(1));
  if (isDistribution(name)) {
    // Of typed numbers alone it is a constant of mathematics, such as a critical value.
    return withParameters({ ...NOTHING, sourced, constants: either(args).constants }, args);
  }
  const maths = MATHS.get(name);
  if (maths) return { ...mapped(asNumber(first), maths), unit: null };
  if (known.COUNTS.has(name) || known.RANKS.has(name)) return withParameters(scope.hasRows ? SOURCED : UNKNOWN, args);
  if (known.TOTALS.has(name) && !first.sourced) return scope.hasRows ? total(first) : UNKNOWN;
  if (/^(percentile_|quantile_|mode$)/.test(name) && !sourced && clauses.length > 0) {
    return withParameters(either(clauses), args);
  }
  if (known.KEEPS_UNIT.has(name)) return withParameters(first, args.slice(1));
  if (known.FIRST_IS_VALUE.has(name)) return withParameters({ ...first, unit: null }, args.slice(1));
  if (known.TESTS.has(name)) return test(args, scope);
  if (known.CALENDAR.has(name)) {
    // A format's own words come out with the date.
    const texts = name === "strftime" ? either(args).texts.filter((text) => text.includes("%")) : [];
    return withParameters({ ...NOTHING, sourced, texts: texts.map(withoutPlaceholders) }, args);
  }
  if (known.MEASURES.has(name)) return withParameters(sourced ? SOURCED : UNKNOWN, args);
  if (known.CHOICES.has(name)) return either(args);

  switch (name) {
    case "pi":
      return typedNumbers(Math.PI);
    case "if":
      return either([second, third]);
    case "lag":
    case "lead":
      return withParameters(either([first, third]), [second]);
    case "greatest":
    case "least":
      return capped(args, call);
    case "replace":
    case "regexp_replace":
    case "translate":
    case "lpad":
    case "rpad":
      if (!first.sourced && first.texts.length > 0) return either([first, third, ...digitsUnknown(first)]);
      return withParameters(either([first, { ...third, texts: third.texts.map(withoutPlaceholders) }]), [second]);
    case "printf":
    case "format":
      return either([{ ...first, texts: first.texts.map(withoutPlaceholders) }, ...args.slice(1)]);
    case "range":
    case "generate_series":
      return series(args, name === "generate_series");
    case "upper":
    case "lower":
      return first;
    default:
      return sourced ? { ...either(args), unit: null } : UNKNOWN;
  }
}

/** A test's result comes from the data if its samples do. Its groups, like a count's, only sort the rows. */
function statisticOf(name: string, args: readonly SqlFlow[], scope: Scope): SqlFlow {
  if (!scope.hasRows) return UNKNOWN;
  const kinds = Object.values(signatureOf(name)?.parameters ?? {});
  const samples = args.filter((_, at) => kinds[at] === "number").map((flow) => total(asNumber(flow)));
  const { constants } = either(args.filter((_, at) => kinds[at] !== "setting"));
  return { ...either(samples), constants, unit: null };
}

/** Editing typed text that holds digits can make any number of them. */
function digitsUnknown(flow: SqlFlow): SqlFlow[] {
  return flow.texts.some((text) => /\d/.test(text)) ? [UNKNOWN] : [];
}

function withoutPlaceholders(format: string): string {
  return format.replace(/%[-+ ,#\d.]*[a-z]|\{[^}]*\}|\\\d/gi, " ");
}
