import kstest from "@stdlib/stats-kstest";
import type { Fields } from "./catalog.ts";
import { distributions } from "./distributions.ts";
import { spread, sum } from "./samples.ts";

// Royston's approximations (Applied Statistics algorithm R94, 1995), the lowest power first.
const OUTERMOST_WEIGHTS = [
  [0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056],
  [0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
];
const SMALL_SAMPLE = {
  largest: 11,
  bound: [-2.273, 0.459],
  mean: [0.544, -0.39978, 0.025054, -0.0006714],
  logDeviation: [1.3822, -0.77857, 0.062767, -0.0020322],
};
const LARGE_SAMPLE = { mean: [-1.5861, -0.31082, -0.083751, 0.0038915], logDeviation: [-0.4803, -0.082676, 0.0030302] };
const FAR_TAIL = 2.2;
const LARGEST_EXACT_SAMPLE = 2000;

function polynomial(coefficients: readonly number[], x: number): number {
  return coefficients.reduceRight((value, coefficient) => value * x + coefficient, 0);
}

/** The weight of the largest value less the smallest, then of the next pair inwards, and so on. */
function weightsFor(n: number): number[] {
  if (n === 3) return [Math.SQRT1_2];
  const squares = (half: readonly number[]): number => 2 * sum(half.map((value) => value ** 2));
  const scores = Array.from({ length: n >> 1 }, (_, i) => -distributions.norm_quantile((i + 0.625) / (n + 0.25)));
  const outer = OUTERMOST_WEIGHTS.slice(0, n > 5 ? 2 : 1).map(
    (correction, i) => Number(scores[i]) / Math.sqrt(squares(scores)) + polynomial(correction, 1 / Math.sqrt(n)),
  );
  const inner = scores.slice(outer.length);
  const scale = Math.sqrt(squares(inner) / (1 - squares(outer)));
  return [...outer, ...inner.map((score) => score / scale)];
}

function pOfW(w: number, n: number): number {
  if (n === 3) return Math.max(0, (6 / Math.PI) * Math.asin(Math.sqrt(w)) - 2);
  const isSmall = n <= SMALL_SAMPLE.largest;
  const { mean, logDeviation } = isSmall ? SMALL_SAMPLE : LARGE_SAMPLE;
  const size = isSmall ? n : Math.log(n);
  const y = isSmall ? -Math.log(Math.max(0, polynomial(SMALL_SAMPLE.bound, n) - Math.log(1 - w))) : Math.log(1 - w);
  return distributions.norm_sf((y - polynomial(mean, size)) / Math.exp(polynomial(logDeviation, size)));
}

export function shapiroWilk(x: number[]): Fields<"shapiro_wilk"> | undefined {
  const n = x.length;
  if (n < 3 || spread(x) === 0) return undefined;
  const sorted = x.toSorted((a, b) => a - b);
  const slope = sum(weightsFor(n).map((weight, i) => weight * (Number(sorted[n - 1 - i]) - Number(sorted[i]))));
  const w = Math.min(1, slope ** 2 / spread(x));
  return { n, w, p_value: pOfW(w, n) };
}

/** The chance that the one-sided distance reaches `d`, by Birnbaum and Tingey's sum. */
function oneSidedTail(d: number, n: number): number {
  let [tail, logWays] = [0, 0];
  for (let j = 0; d + j / n < 1; j += 1) {
    tail += Math.exp(logWays + (n - j) * Math.log(1 - d - j / n) + (j - 1) * Math.log(d + j / n));
    logWays += Math.log((n - j) / (j + 1));
  }
  return d * tail;
}

function limitingTail(d: number, n: number): number {
  const x = d * Math.sqrt(n) + 1 / (6 * Math.sqrt(n));
  return Math.min(1, 2 * sum(Array.from({ length: 100 }, (_, k) => (-1) ** k * Math.exp(-2 * ((k + 1) * x) ** 2))));
}

export function kolmogorovSmirnov(z: number[]): Fields<"ks_test"> | undefined {
  const n = z.length;
  if (n < 2) return undefined;
  const shares = z.toSorted((a, b) => a - b).map((value) => distributions.norm_cdf(value));
  const d = shares.reduce((most, share, i) => Math.max(most, share - i / n, (i + 1) / n - share), 0);
  // The library's exact method loses a small p-value to rounding, and is slow on a large sample.
  if (n * d * d >= FAR_TAIL) return { n, d, p_value: 2 * oneSidedTail(d, n) };
  return { n, d, p_value: n > LARGEST_EXACT_SAMPLE ? limitingTail(d, n) : kstest(z, "normal", 0, 1).pValue };
}
