// Adds the statistics to a DuckDB connection. Its client cannot define aggregates, so each test is a macro that
// gathers its rows as JSON and hands them to one scalar function.
import type * as DuckDb from "@duckdb/node-api";
import { literal } from "../sql/quote.ts";
import {
  DISTRIBUTIONS,
  type DistributionName,
  type ParameterKind,
  type Signature,
  TESTS,
  type TestName,
} from "./catalog.ts";
import { distributions } from "./distributions.ts";
import {
  anova,
  chiSquared,
  kruskalWallis,
  mannWhitney,
  oneSampleT,
  pearson,
  spearman,
  twoSampleT,
} from "./hypotheses.ts";
import { kolmogorovSmirnov, shapiroWilk } from "./normality.ts";
import { leastSquares, type Observation } from "./regression.ts";

/** A row under the names of the parameters. Each test reads only its own. */
interface SampleRow extends Observation {
  x: number;
  z: number;
  mu: number;
  frequency: number;
  in_first_group: boolean;
  grp: string;
  a: string;
  b: string;
}

const RUN_TEST = "run_statistical_test";
const CASTS: Record<ParameterKind, string> = {
  number: "::DOUBLE",
  setting: "::DOUBLE",
  label: "::VARCHAR",
  condition: "::BOOLEAN",
  predictors: "",
};

function column<Name extends keyof SampleRow>(rows: readonly SampleRow[], name: Name): SampleRow[Name][] {
  return rows.map((row) => row[name]);
}

function twoSamples(rows: readonly SampleRow[]): [number[], number[]] {
  const sample = (first: boolean): number[] => rows.filter((row) => row.in_first_group === first).map(({ x }) => x);
  return [sample(true), sample(false)];
}

const RUNNERS: Record<TestName, (rows: SampleRow[]) => object | undefined> = {
  t_test: (rows) => oneSampleT(column(rows, "x"), rows[0]?.mu ?? 0),
  welch_t_test: (rows) => twoSampleT(...twoSamples(rows), "unequal"),
  student_t_test: (rows) => twoSampleT(...twoSamples(rows), "equal"),
  mann_whitney: (rows) => mannWhitney(...twoSamples(rows)),
  anova: (rows) => anova(column(rows, "x"), column(rows, "grp")),
  kruskal_wallis: (rows) => kruskalWallis(column(rows, "x"), column(rows, "grp")),
  chi2_test: chiSquared,
  shapiro_wilk: (rows) => shapiroWilk(column(rows, "x")),
  ks_test: (rows) => kolmogorovSmirnov(column(rows, "z")),
  pearson: (rows) => pearson(column(rows, "x"), column(rows, "y")),
  spearman: (rows) => spearman(column(rows, "x"), column(rows, "y")),
  regression: (rows) => leastSquares(rows)?.terms,
  regression_fit: (rows) => leastSquares(rows)?.fit,
};

function isComplete(value: unknown): boolean {
  return typeof value === "object" ? value !== null && Object.values(value).every(isComplete) : true;
}

function runTest(name: TestName, json: string): string | null {
  // DuckDB writes NaN and Infinity bare, which is no JSON. They count as missing.
  const rows: SampleRow[] = JSON.parse(json.replace(/(?<=":)-?(?:NaN|Infinity)(?=[,}])/g, "null"));
  return JSON.stringify(RUNNERS[name](rows.filter(isComplete))) ?? null;
}

function macroOf(name: string, { parameters, fields, isList }: Signature): string {
  const row = Object.entries(parameters).map(([parameter, kind]) => `'${parameter}': ${parameter}${CASTS[kind]}`);
  const typeOf = (field: string): string => (field === "term" ? "VARCHAR" : /^n\d?$/.test(field) ? "BIGINT" : "DOUBLE");
  const struct = Object.fromEntries(fields.map((field) => [field, typeOf(field)]));
  const result = `${RUN_TEST}('${name}', to_json(list({${row.join()}}))::VARCHAR)`;
  const shape = literal(JSON.stringify(isList ? [struct] : struct));
  return `CREATE MACRO ${name}(${Object.keys(parameters).join()}) AS from_json(${result}, ${shape})`;
}

export async function installStatistics(duckdb: typeof DuckDb, connection: DuckDb.DuckDBConnection): Promise<void> {
  const define = (name: string, type: DuckDb.DuckDBType, count: number, apply: (...args: never[]) => unknown): void => {
    const mainFunction: DuckDb.DuckDBScalarMainFunction = (_, input, output) => {
      for (const [index, args] of input.getRows().entries()) {
        const value = args.includes(null) ? null : apply(...(args as never[]));
        output.setItem(index, (Number.isNaN(value) ? null : value) as DuckDb.DuckDBValue);
      }
      output.flush();
    };
    const parameterTypes = Array(count).fill(type);
    connection.registerScalarFunction(
      duckdb.DuckDBScalarFunction.create({ name, parameterTypes, returnType: type, mainFunction }),
    );
  };
  for (const [name, parameters] of Object.entries(DISTRIBUTIONS)) {
    define(name, duckdb.DOUBLE, parameters.length, distributions[name as DistributionName]);
  }
  define(RUN_TEST, duckdb.VARCHAR, 2, runTest);
  for (const [name, signature] of Object.entries(TESTS)) await connection.run(macroOf(name, signature));
}
