// Each tail is computed for itself: as one minus the other, a small p-value would come out as zero.
import betainc from "@stdlib/math-base-special-betainc";
import gammainc from "@stdlib/math-base-special-gammainc";
import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import type { DistributionName } from "./catalog.ts";

function tUpperTail(x: number, df: number): number {
  const beyond = betainc(df / (df + x * x), df / 2, 0.5) / 2;
  return x > 0 ? beyond : 1 - beyond;
}

function fCdf(x: number, df1: number, df2: number): number {
  return betainc(1 / (1 + df2 / (df1 * Math.max(0, x))), df1 / 2, df2 / 2);
}

export const distributions = {
  norm_cdf: (x: number): number => normalCdf(x, 0, 1),
  norm_sf: (x: number): number => normalCdf(-x, 0, 1),
  norm_quantile: (p: number): number => normalQuantile(p, 0, 1),
  t_cdf: (x: number, df: number): number => tUpperTail(-x, df),
  t_sf: tUpperTail,
  t_quantile: (p: number, df: number): number => tQuantile(p, df),
  chi2_cdf: (x: number, df: number): number => gammainc(Math.max(0, x) / 2, df / 2),
  chi2_sf: (x: number, df: number): number => gammainc(Math.max(0, x) / 2, df / 2, true, true),
  f_cdf: fCdf,
  f_sf: (x: number, df1: number, df2: number): number => fCdf(1 / Math.max(0, x), df2, df1),
} satisfies Record<DistributionName, unknown>;

/** The two-sided p-value of a t statistic. */
export function pOfT(t: number, df: number): number {
  return 2 * tUpperTail(Math.abs(t), df);
}

/** The quantile that bounds a 95% interval. */
export const UPPER_BOUND = 0.975;
