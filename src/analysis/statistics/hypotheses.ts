// Tests of a difference or an association. Each gives nothing where its sample is too small.
import anova1 from "@stdlib/stats-anova1";
import statsRanks from "@stdlib/stats-ranks";
import ttest from "@stdlib/stats-ttest";
import ttest2 from "@stdlib/stats-ttest2";
import type { Fields } from "./catalog.ts";
import { distributions, pOfT, UPPER_BOUND } from "./distributions.ts";
import { groupBy, mean, spread, sum } from "./samples.ts";

/** Up to this size of the smaller sample, and without ties, Mann-Whitney's p-value is exact, as in SciPy. */
const LARGEST_EXACT_SAMPLE = 8;

/** Ties share their mean rank. No value is missing, and the library's default for those takes quadratic time. */
function ranks(values: number[]): number[] {
  return statsRanks(values, { missing: "remove" });
}

export function oneSampleT(x: number[], mu: number): Fields<"t_test"> | undefined {
  if (x.length < 2) return undefined;
  const { statistic: t, df, ci } = ttest(x, { mu });
  return { n: x.length, mean: mean(x), t, df, p_value: pOfT(t, df), ci_low: Number(ci[0]), ci_high: Number(ci[1]) };
}

export function twoSampleT(
  a: number[],
  b: number[],
  variance: "equal" | "unequal",
): Fields<"welch_t_test"> | undefined {
  if (a.length < 2 || b.length < 2) return undefined;
  const { statistic: t, df, ci } = ttest2(a, b, { variance });
  const means = { mean1: mean(a), mean2: mean(b), difference: mean(a) - mean(b) };
  const interval = { ci_low: Number(ci[0]), ci_high: Number(ci[1]) };
  return { n1: a.length, n2: b.length, ...means, t, df, p_value: pOfT(t, df), ...interval };
}

/** The chance that U is at most `u`. Its frequencies are the coefficients of a Gaussian binomial. */
function exactTail(u: number, smaller: number, larger: number): number {
  const ways: number[] = [1, ...Array(u).fill(0)];
  let all = 1;
  for (let i = 1; i <= smaller; i += 1) {
    for (let k = u; k >= larger + i; k -= 1) ways[k] = Number(ways[k]) - Number(ways[k - larger - i]);
    for (let k = i; k <= u; k += 1) ways[k] = Number(ways[k]) + Number(ways[k - i]);
    all *= (larger + i) / i;
  }
  return sum(ways) / all;
}

export function mannWhitney(a: number[], b: number[]): Fields<"mann_whitney"> | undefined {
  const [n1, n2, n] = [a.length, b.length, a.length + b.length];
  if (n1 === 0 || n2 === 0) return undefined;
  const ranked = ranks([...a, ...b]);
  const u = sum(ranked.slice(0, n1)) - (n1 * (n1 + 1)) / 2;
  const lesser = Math.min(u, n1 * n2 - u);
  const isExact = Math.min(n1, n2) <= LARGEST_EXACT_SAMPLE && new Set(ranked).size === n;
  // Taken from the ranks themselves, the variance allows for ties.
  const deviation = Math.sqrt((n1 * n2 * spread(ranked)) / (n * (n - 1)));
  const tail = isExact
    ? exactTail(lesser, Math.min(n1, n2), Math.max(n1, n2))
    : distributions.norm_cdf((lesser + 0.5 - (n1 * n2) / 2) / deviation);
  return { n1, n2, u, p_value: Math.min(1, 2 * tail) };
}

export function anova(x: number[], groups: string[]): Fields<"anova"> | undefined {
  const count = new Set(groups).size;
  if (count < 2 || x.length <= count) return undefined;
  const [f, df1, df2] = [anova1(x, groups).statistic, count - 1, x.length - count];
  return { n: x.length, f, df1, df2, p_value: distributions.f_sf(f, df1, df2) };
}

export function kruskalWallis(x: number[], groups: string[]): Fields<"kruskal_wallis"> | undefined {
  const ranked = ranks(x);
  const samples = [...groupBy([...ranked.entries()], ([row]) => groups[row]).values()];
  if (samples.length < 2) return undefined;
  const within = sum(samples.map((sample) => spread(sample.map(([, rank]) => rank))));
  const [h, df] = [(x.length - 1) * (1 - within / spread(ranked)), samples.length - 1];
  return { n: x.length, h, df, p_value: distributions.chi2_sf(h, df) };
}

export function chiSquared(rows: { a: string; b: string; frequency: number }[]): Fields<"chi2_test"> | undefined {
  const total = (some: typeof rows = []): number => sum(some.map(({ frequency }) => frequency));
  const cases = rows.filter(({ frequency }) => frequency > 0);
  const lines = [...groupBy(cases, ({ a }) => a).values()];
  const columns = [...groupBy(cases, ({ b }) => b)].map(([name, column]) => ({ name, size: total(column) }));
  if (lines.length < 2 || columns.length < 2) return undefined;
  const [n, df] = [total(cases), (lines.length - 1) * (columns.length - 1)];
  const correction = df === 1 ? 0.5 : 0;
  const terms = lines.flatMap((line) => {
    const [cells, share] = [groupBy(line, ({ b }) => b), total(line) / n];
    return columns.map(({ name, size }) => {
      const expected = share * size;
      return Math.max(0, Math.abs(total(cells.get(name)) - expected) - correction) ** 2 / expected;
    });
  });
  return { n, chi2: sum(terms), df, p_value: distributions.chi2_sf(sum(terms), df) };
}

export function pearson(x: number[], y: number[]): Fields<"pearson"> | undefined {
  const n = x.length;
  if (n < 3) return undefined;
  const [meanX, meanY] = [mean(x), mean(y)];
  const products = sum(x.map((value, row) => (value - meanX) * (Number(y[row]) - meanY)));
  const r = Math.max(-1, Math.min(1, products / Math.sqrt(spread(x) * spread(y))));
  const margin = distributions.norm_quantile(UPPER_BOUND) / Math.sqrt(n - 3);
  const interval = { ci_low: Math.tanh(Math.atanh(r) - margin), ci_high: Math.tanh(Math.atanh(r) + margin) };
  return { n, r, p_value: pOfT(r * Math.sqrt((n - 2) / (1 - r * r)), n - 2), ...interval };
}

export function spearman(x: number[], y: number[]): Fields<"spearman"> | undefined {
  return pearson(ranks(x), ranks(y));
}
