import { inverse, Matrix, QrDecomposition } from "ml-matrix";
import type { Fields } from "./catalog.ts";
import { distributions, pOfT, UPPER_BOUND } from "./distributions.ts";
import { spread } from "./samples.ts";

export interface Observation {
  y: number;
  predictors: Record<string, number | boolean | string>;
}

/** A column of which the earlier ones leave less than this share unexplained adds nothing of its own. */
const COLLINEAR = 1e-10;

function asNumber(term: string, value: Observation["predictors"][string] | undefined): number {
  if (typeof value !== "string") return Number(value);
  throw new Error(`The predictor ${term} is not a number. For a category, give a condition such as sex = 'm'.`);
}

/** Ordinary least squares with an intercept. Nothing when there are no more rows than terms. */
export function leastSquares(
  rows: readonly Observation[],
): { terms: Fields<"regression">[]; fit: Fields<"regression_fit"> } | undefined {
  const names = Object.keys(rows[0]?.predictors ?? {});
  const [n, df] = [rows.length, rows.length - names.length - 1];
  if (df < 1) return undefined;
  const x = new Matrix(rows.map(({ predictors }) => [1, ...names.map((name) => asNumber(name, predictors[name]))]));
  const y = Matrix.columnVector(rows.map((row) => row.y));

  const decomposition = new QrDecomposition(x);
  const r = decomposition.upperTriangularMatrix;
  const redundant = names.find(
    (_, at) => Math.abs(r.get(at + 1, at + 1)) <= COLLINEAR * r.getColumnVector(at + 1).norm(),
  );
  if (redundant) throw new Error(`The predictor ${redundant} is constant or follows from the others. Leave it out.`);

  const estimates = decomposition.solve(y);
  const residual = Matrix.sub(y, x.mmul(estimates)).norm() ** 2;
  const inverted = inverse(r);
  const critical = distributions.t_quantile(UPPER_BOUND, df);
  const terms = ["(intercept)", ...names].map((term, at) => {
    const estimate = estimates.get(at, 0);
    const error = Math.sqrt(residual / df) * inverted.getRowVector(at).norm();
    const interval = { ci_low: estimate - critical * error, ci_high: estimate + critical * error };
    return { term, estimate, std_error: error, t: estimate / error, p_value: pOfT(estimate / error, df), ...interval };
  });

  const r2 = 1 - residual / spread(y.getColumn(0));
  const f = r2 / names.length / ((1 - r2) / df);
  const fit = { n, r2, adjusted_r2: 1 - ((1 - r2) * (n - 1)) / df, rmse: Math.sqrt(residual / n), f };
  return { terms, fit: { ...fit, p_value: distributions.f_sf(f, names.length, df) } };
}
