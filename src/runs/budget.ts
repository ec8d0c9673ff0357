import { EventEmitter, once } from "node:events";
import type { Role } from "../core/choices.ts";
import { type BudgetError, FatalError } from "../core/errors.ts";
import type { RunRequest } from "../core/request.ts";
import type { Spending, Usage } from "../core/result.ts";
import type { Charge, RunContext } from "../core/run-context.ts";
import { unknownPrice } from "../models/messages.ts";
import type { Progress } from "../store/records.ts";
import { gatheringLimits, type Limit, type Limits, limitReached, limitsOf } from "./limits.ts";

const NOTHING: Spending = { calls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };

function sum(a: Spending, b: Spending): Spending {
  return {
    calls: a.calls + b.calls,
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    costUsd: a.costUsd === null || b.costUsd === null ? null : Math.round((a.costUsd + b.costUsd) * 1e9) / 1e9,
  };
}

export function usageOf(spent: Progress["spent"]): Usage {
  const roles = Object.entries(spent).toSorted(([a], [b]) => a.localeCompare(b));
  return { ...roles.map(([, spending]) => spending).reduce(sum, NOTHING), byRole: Object.fromEntries(roles) };
}

/** A run's calls, tokens, money and time. Each request holds its worst case first, so parallel work cannot overshoot. */
export class RunBudget {
  readonly #request: RunRequest;
  readonly #whole: Limits;
  readonly #gathering: Limits;
  readonly #spent: Progress["spent"];
  readonly #began: number;
  readonly #held = new Set<Charge>();
  readonly #settlements = new EventEmitter().setMaxListeners(0);
  #refusedGathering = false;

  constructor(request: RunRequest, { spent, elapsedMs }: Pick<Progress, "spent" | "elapsedMs">) {
    this.#request = request;
    this.#whole = limitsOf(request.options);
    this.#gathering = gatheringLimits(this.#whole, request.options.depth);
    this.#spent = { ...spent };
    this.#began = performance.now() - elapsedMs;
  }

  get used(): Pick<Progress, "spent" | "elapsedMs"> {
    return { spent: { ...this.#spent }, elapsedMs: Math.round(performance.now() - this.#began) };
  }

  msLeft(closing: boolean): number {
    return this.#limits(closing).timeoutSeconds * 1000 - (performance.now() - this.#began);
  }

  timeIsUp(): BudgetError {
    return limitReached("timeoutSeconds", this.#whole, this.#request.lang);
  }

  canGather(): boolean {
    if (this.#refusedGathering || this.msLeft(false) <= 0) return false;
    return Object.keys(this.#spent).length === 0 || !this.#exceeded([], false);
  }

  left(): ReturnType<RunContext["budgetLeft"]> {
    const spent = Object.values(this.#spent);
    const total = (measure: (spending: Spending) => number): number => spent.reduce((n, item) => n + measure(item), 0);
    return {
      calls: this.#whole.maxCalls - total(({ calls }) => calls),
      tokens: this.#whole.maxTokens - total(({ inputTokens, outputTokens }) => inputTokens + outputTokens),
      costUsd: this.#whole.maxCostUsd - total(({ costUsd }) => costUsd ?? 0),
    };
  }

  /** Holds `atMost` for one request, and gives the function that settles it. Only the first settlement counts. */
  async reserve(role: Role, atMost: Charge, closing: boolean, signal: AbortSignal): Promise<(actual: Charge) => void> {
    if (atMost.costUsd === null && this.#request.options.budget?.maxCostUsd !== undefined) {
      throw unknownPrice.error(FatalError, { model: this.#request.options.roles?.[role] ?? role });
    }
    for (;;) {
      signal.throwIfAborted();
      const limit = this.#exceeded([atMost], closing);
      if (limit) {
        this.#refusedGathering ||= !closing;
        throw limitReached(limit, this.#whole, this.#request.lang);
      }
      if (!this.#exceeded([atMost, ...this.#held], closing)) break;
      // Requests usually take far less than they hold, so there may be room once one of them is back.
      await once(this.#settlements, "settled", { signal }).catch(() => signal.throwIfAborted());
    }

    // A caller that was refused may have come back with a smaller request.
    this.#refusedGathering &&= closing;
    const hold = { ...atMost };
    this.#held.add(hold);
    // Counted as it goes out, so that a request cut off by a crash still counts.
    this.#spend(role, { ...NOTHING, calls: 1 });
    return (actual) => {
      if (!this.#held.delete(hold)) return;
      this.#spend(role, { ...actual, calls: 0 });
      this.#settlements.emit("settled");
    };
  }

  #limits(closing: boolean): Limits {
    return closing ? this.#whole : this.#gathering;
  }

  #spend(role: Role, spending: Spending): void {
    this.#spent[role] = sum(this.#spent[role] ?? NOTHING, spending);
  }

  /** The limit that one more call would break, with `charges` on top of what is spent. */
  #exceeded(charges: readonly Charge[], closing: boolean): Limit | undefined {
    const limits = this.#limits(closing);
    const all = [...Object.values(this.#spent), ...charges];
    const total = (measure: (charge: Charge) => number): number => all.reduce((n, charge) => n + measure(charge), 0);
    if (usageOf(this.#spent).calls >= limits.maxCalls) return "maxCalls";
    if (total((charge) => charge.inputTokens + charge.outputTokens) > limits.maxTokens) return "maxTokens";
    if (total((charge) => charge.costUsd ?? 0) > limits.maxCostUsd) return "maxCostUsd";
    return undefined;
  }
}
