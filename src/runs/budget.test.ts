import { setMaxListeners } from "node:events";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BudgetError } from "../core/errors.ts";
import type { Budget } from "../core/request.ts";
import { noProgress } from "../store/records.ts";
import { RunBudget, usageOf } from "./budget.ts";

const { signal } = new AbortController();
setMaxListeners(0, signal);
const tokens = (count: number) => ({ inputTokens: count, outputTokens: 0, costUsd: count / 1024 });

function budgetOf(budget: Budget, used: RunBudget["used"] = noProgress(), lang = "en") {
  return new RunBudget({ workflow: "research", input: "", lang, today: "", options: { budget } }, used);
}

test("parallel requests never overshoot or hang, whatever order they come back in", async () => {
  const request = fc.record({ atMost: fc.integer({ min: 1, max: 400 }), share: fc.nat(100), closing: fc.boolean() });
  const limits = fc.record({
    maxCalls: fc.integer({ min: 1, max: 20 }),
    maxTokens: fc.integer({ min: 1, max: 2000 }),
    maxCostUsd: fc.integer({ min: 1, max: 20 }).map((tenths) => tenths / 10),
  });
  const property = fc.asyncProperty(
    fc.scheduler(),
    limits,
    fc.array(request, { size: "medium" }),
    async (order, limit, requests) => {
      const budget = budgetOf(limit);
      const work = requests.map(async ({ atMost, share, closing }) => {
        const settle = await budget.reserve("writer", tokens(atMost), closing, signal);
        await order.schedule(Promise.resolve());
        settle(tokens(Math.floor((atMost * share) / 100)));
      });
      const outcomes = await order.waitFor(Promise.allSettled(work));
      const usage = usageOf(budget.used.spent);
      expect(usage.calls).toBe(outcomes.filter(({ status }) => status === "fulfilled").length);
      expect(usage.calls).toBeLessThanOrEqual(limit.maxCalls);
      expect(usage.inputTokens).toBeLessThanOrEqual(limit.maxTokens);
      expect(usage.costUsd).toBeLessThanOrEqual(limit.maxCostUsd);
    },
  );
  await fc.assert(property, { seed: 6 });
});

test("a request waits for others to settle rather than being refused", async () => {
  const budget = budgetOf({ maxTokens: 1000 });
  const settle = await budget.reserve("judge", tokens(800), true, signal);
  const waiting = budget.reserve("judge", tokens(800), true, signal);
  settle(tokens(100));
  (await waiting)(tokens(100));
  expect(usageOf(budget.used.spent)).toMatchObject({ calls: 2, inputTokens: 200 });
});

test("a waiting request ends with its signal", async () => {
  const [budget, control] = [budgetOf({ maxTokens: 1000 }), new AbortController()];
  await budget.reserve("judge", tokens(800), true, signal);
  const waiting = budget.reserve("judge", tokens(800), true, control.signal);
  control.abort("cancelled");
  await expect(waiting).rejects.toBe("cancelled");
});

test("gathering leaves enough to write up, also after a resume", async () => {
  const first = budgetOf({ maxCalls: 3, timeoutSeconds: 100 });
  for (const role of ["planner", "researcher"] as const) await first.reserve(role, tokens(1), false, signal);
  const resumed = budgetOf({ maxCalls: 3, timeoutSeconds: 100 }, { ...first.used, elapsedMs: 80_000 });

  expect([resumed.canGather(), resumed.msLeft(false) > 0, resumed.msLeft(true) > 0]).toEqual([false, false, true]);
  await expect(resumed.reserve("researcher", tokens(1), false, signal)).rejects.toThrow(BudgetError);
  await resumed.reserve("writer", tokens(1), true, signal);
  await expect(resumed.reserve("judge", tokens(1), true, signal)).rejects.toThrow("--max-calls 3");
});

test("gathering goes on once a refused request has been made smaller", async () => {
  const budget = budgetOf({ maxTokens: 1000 }, noProgress(), "ja");
  await expect(budget.reserve("planner", tokens(900), false, signal)).rejects.toThrow(
    /トークン数の上限.*--max-tokens 1000/,
  );
  expect(budget.canGather()).toBe(false);
  await budget.reserve("planner", tokens(100), false, signal);
  expect(budget.canGather()).toBe(true);
});

test("an unknown price is refused only under a limit on cost", async () => {
  const unpriced = { ...tokens(1), costUsd: null };
  await expect(budgetOf({ maxCostUsd: 1 }).reserve("writer", unpriced, true, signal)).rejects.toThrow("price");
  const budget = budgetOf({});
  (await budget.reserve("writer", unpriced, true, signal))(unpriced);
  expect(usageOf(budget.used.spent).costUsd).toBeNull();
});
