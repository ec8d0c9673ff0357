// The statistics that SQL gains. This file loads no library: the prompt and the lineage check read it too.

export const DISTRIBUTIONS = {
  norm_cdf: ["x"],
  norm_sf: ["x"],
  norm_quantile: ["p"],
  t_cdf: ["x", "df"],
  t_sf: ["x", "df"],
  t_quantile: ["p", "df"],
  chi2_cdf: ["x", "df"],
  chi2_sf: ["x", "df"],
  f_cdf: ["x", "df1", "df2"],
  f_sf: ["x", "df1", "df2"],
} as const;
export type DistributionName = keyof typeof DISTRIBUTIONS;

/** How an argument reaches the test. A `setting` is a number that is no data, such as the mean under the hypothesis. */
export type ParameterKind = "number" | "label" | "condition" | "setting" | "predictors";

export interface Signature {
  parameters: Record<string, ParameterKind>;
  fields: readonly string[];
  /** It gives a row for each term, not one. */
  isList?: boolean;
  note?: string;
}

const TWO_SAMPLES = { x: "number", in_first_group: "condition" } as const;
const GROUPS = { x: "number", grp: "label" } as const;
const PAIRS = { x: "number", y: "number" } as const;
const MODEL = { y: "number", predictors: "predictors" } as const;
const MEAN_DIFFERENCE = [
  "n1",
  "n2",
  "mean1",
  "mean2",
  "difference",
  "t",
  "df",
  "p_value",
  "ci_low",
  "ci_high",
] as const;

export const TESTS = {
  t_test: {
    parameters: { x: "number", mu: "setting" },
    fields: ["n", "mean", "t", "df", "p_value", "ci_low", "ci_high"],
    note: "paired: t_test(a - b, 0)",
  },
  welch_t_test: { parameters: TWO_SAMPLES, fields: MEAN_DIFFERENCE },
  student_t_test: { parameters: TWO_SAMPLES, fields: MEAN_DIFFERENCE, note: "equal variances" },
  mann_whitney: { parameters: TWO_SAMPLES, fields: ["n1", "n2", "u", "p_value"] },
  anova: { parameters: GROUPS, fields: ["n", "f", "df1", "df2", "p_value"] },
  kruskal_wallis: { parameters: GROUPS, fields: ["n", "h", "df", "p_value"] },
  chi2_test: {
    parameters: { a: "label", b: "label", frequency: "number" },
    fields: ["n", "chi2", "df", "p_value"],
    note: "frequency is 1 where a row is one case; Yates' correction for 2×2",
  },
  shapiro_wilk: { parameters: { x: "number" }, fields: ["n", "w", "p_value"] },
  ks_test: {
    parameters: { z: "number" },
    fields: ["n", "d", "p_value"],
    note: "against the standard normal, so standardise first",
  },
  pearson: { parameters: PAIRS, fields: ["n", "r", "p_value", "ci_low", "ci_high"] },
  spearman: { parameters: PAIRS, fields: ["n", "r", "p_value"] },
  regression: {
    parameters: MODEL,
    fields: ["term", "estimate", "std_error", "t", "p_value", "ci_low", "ci_high"],
    isList: true,
    note: `least squares, a row for each term: SELECT unnest(regression(y, {'Age': age, 'Male': sex = 'm'}), recursive := true) FROM t`,
  },
  regression_fit: { parameters: MODEL, fields: ["n", "r2", "adjusted_r2", "rmse", "f", "p_value"] },
} as const satisfies Record<string, Signature>;
export type TestName = keyof typeof TESTS;

/** What a test gives, field by field. */
export type Fields<Name extends TestName> = {
  [Field in (typeof TESTS)[Name]["fields"][number]]: Field extends "term" ? string : number;
};

export function signatureOf(name: string): Signature | undefined {
  return Object.hasOwn(TESTS, name) ? TESTS[name as TestName] : undefined;
}

export function isDistribution(name: string): boolean {
  return Object.hasOwn(DISTRIBUTIONS, name);
}

/** Whether a query may call one of these, so that their library is worth loading. */
export function mentionsStatistics(sql: string): boolean {
  const words = sql.toLowerCase().match(/\w+/g) ?? [];
  return words.some((word) => isDistribution(word) || signatureOf(word));
}

const distributions = Object.entries(DISTRIBUTIONS).map(([name, parameters]) => `${name}(${parameters.join(", ")})`);
const tests = Object.entries<Signature>(TESTS).map(
  ([name, { parameters, fields, note }]) =>
    `- ${name}(${Object.keys(parameters).join(", ")}): ${fields.join(", ")}${note ? ` (${note})` : ""}`,
);

export const STATISTICS_GUIDE = `Statistics are built in and agree with SciPy, so never approximate a distribution yourself. These aggregates skip rows with a NULL, are two-sided, give 95% intervals, and give NULL for too few rows. Each gives a struct: SELECT s.r, s.p_value FROM (SELECT pearson(a, b) AS s FROM t).
${tests.join("\n")}
Distributions (sf is the upper tail): ${distributions.join(", ")}. DuckDB's skewness() and kurtosis() are the bias-corrected ones of pandas.`;
