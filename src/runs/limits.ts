import type { Depth } from "../core/choices.ts";
import { BudgetError } from "../core/errors.ts";
import type { Budget, RunOptions } from "../core/request.ts";
import { budgetSpent } from "../workflows/kit/messages.ts";

export type Limit = keyof Budget;
export type Limits = Required<Budget>;

/** Far above what a run with default bounds takes: they stop a runaway, not ordinary work. */
const DEFAULTS: Record<Depth, Limits> = {
  quick: { maxCalls: 50, maxTokens: 500_000, maxCostUsd: 3, timeoutSeconds: 1200 },
  standard: { maxCalls: 200, maxTokens: 2_000_000, maxCostUsd: 10, timeoutSeconds: 3600 },
  deep: { maxCalls: 600, maxTokens: 8_000_000, maxCostUsd: 40, timeoutSeconds: 7200 },
};

export function limitsOf({ budget = {}, depth = "standard" }: Pick<RunOptions, "budget" | "depth">): Limits {
  const defaults = DEFAULTS[depth];
  return {
    maxCalls: budget.maxCalls ?? defaults.maxCalls,
    maxTokens: budget.maxTokens ?? defaults.maxTokens,
    maxCostUsd: budget.maxCostUsd ?? defaults.maxCostUsd,
    timeoutSeconds: budget.timeoutSeconds ?? defaults.timeoutSeconds,
  };
}

/** What gathering may take. The rest is kept back to write up and to check what was written. */
export function gatheringLimits({ maxCalls, maxTokens, maxCostUsd, timeoutSeconds }: Limits, depth?: Depth): Limits {
  // A deep report is written and checked section by section, which takes as much as finding its evidence.
  if (depth === "deep") {
    return {
      maxCalls: Math.floor(maxCalls * 0.4),
      maxTokens: maxTokens * 0.5,
      maxCostUsd: maxCostUsd * 0.4,
      timeoutSeconds: timeoutSeconds * 0.5,
    };
  }
  return {
    maxCalls: maxCalls - Math.min(10, Math.ceil(maxCalls / 3)),
    maxTokens: maxTokens - Math.min(200_000, maxTokens * 0.4),
    maxCostUsd: maxCostUsd - Math.min(3, maxCostUsd * 0.4),
    timeoutSeconds: timeoutSeconds - Math.min(600, timeoutSeconds * 0.3),
  };
}

/** It becomes a gap in the report, so it is worded in the run's language. */
export function limitReached(limit: Limit, limits: Limits, lang: string): BudgetError {
  const { code, message, values } = budgetSpent.notice(lang, { limit, amount: limits[limit] });
  return new BudgetError(code, message, "", { values });
}
