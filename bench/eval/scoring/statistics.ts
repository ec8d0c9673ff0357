export interface Estimate {
  value: number;
  low: number;
  high: number;
}

const Z = 1.959964;

/** A proportion with Wilson's 95% interval. */
export function wilson(hits: number, n: number): Estimate {
  const value = hits / n;
  const centre = value + Z ** 2 / (2 * n);
  const spread = Z * Math.sqrt((value * (1 - value)) / n + Z ** 2 / (4 * n ** 2));
  const scale = 1 + Z ** 2 / n;
  return { value, low: Math.max(0, (centre - spread) / scale), high: Math.min(1, (centre + spread) / scale) };
}

/** The mean of two independent proportions, their intervals combined by Newcombe's method. */
export function meanOfTwo(a: Estimate, b: Estimate): Estimate {
  const value = (a.value + b.value) / 2;
  return {
    value,
    low: value - Math.hypot(a.value - a.low, b.value - b.low) / 2,
    high: value + Math.hypot(a.high - a.value, b.high - b.value) / 2,
  };
}

/** The exact two-sided sign test, on the cases that only one of two systems got right. */
export function signTest(wins: number, losses: number): number {
  const n = wins + losses;
  let [logTerm, tail] = [-n * Math.LN2, 0];
  for (let k = 0; k <= Math.min(wins, losses); k++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((n - k) / (k + 1));
  }
  return Math.min(1, 2 * tail);
}
