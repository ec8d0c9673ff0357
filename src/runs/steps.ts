import { setMaxListeners } from "node:events";
import { messageOf, SourceError, UnusableReplyError } from "../core/errors.ts";
import type { EventBody } from "../core/event.ts";
import type { Charge, RunContext, Step, StepScope } from "../core/run-context.ts";
import { giveWay, unlessAborted } from "../core/waiting.ts";
import type { JournalEntry } from "../store/records.ts";
import { type RunBudget, usageOf } from "./budget.ts";
import type { Recorder } from "./recorder.ts";

type Work<T> = (scope: StepScope) => Promise<T>;

/** The longest delay that a timer takes. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/** A source that fails, or a reply of no use, is an answer. An outage or a spent budget is tried again on resuming. */
function failureOf(error: unknown): JournalEntry["failure"] {
  if (!(error instanceof SourceError || error instanceof UnusableReplyError)) return undefined;
  const { code, message, hint, values } = error;
  return { type: error instanceof SourceError ? "source" : "reply", code, message, hint, values };
}

/** A first run and a resumed one both get the reply as JSON gives it back, so they cannot differ. */
function replay<T>({ reply, failure }: JournalEntry): T {
  if (!failure) return (reply === undefined ? reply : JSON.parse(JSON.stringify(reply))) as T;
  const Failure = failure.type === "source" ? SourceError : UnusableReplyError;
  throw new Failure(failure.code, failure.message, failure.hint, { values: failure.values });
}

/** Which model answered does not matter: a run that is resumed with another keeps what it has paid for. */
function question({ kind, label, request }: Pick<Step, "kind" | "label" | "request">): string {
  return JSON.stringify([kind, label, kind === "model" ? { ...(request as object), model: undefined } : request]);
}

/** The one door to the outside: budget, signal, events and journal for every step of one attempt. */
export class Steps {
  readonly #journal: Map<string, JournalEntry>;
  readonly #budget: RunBudget;
  readonly #recorder: Recorder;
  readonly #signal: AbortSignal;
  readonly #underway = new Map<string, Promise<JournalEntry>>();
  readonly #halt = new AbortController();

  constructor(journal: readonly JournalEntry[], budget: RunBudget, recorder: Recorder, signal: AbortSignal) {
    this.#journal = new Map(journal.map((entry) => [entry.key, entry]));
    this.#budget = budget;
    this.#recorder = recorder;
    this.#signal = signal;
  }

  get halted(): boolean {
    return this.#halt.signal.aborted || this.#signal.aborted;
  }

  /** Steps that only read the index or the journal never wait, so a long run of them has to give way. */
  run<T>(key: string, step: Step, work: Work<T>): Promise<T> {
    return this.#replayOrPerform(key, step, work).finally(giveWay);
  }

  /** Starts nothing more, and waits for the steps underway, whose replies are being paid for. */
  async drain(): Promise<void> {
    this.#halt.abort(new Error("The run is stopping"));
    await Promise.allSettled(this.#underway.values());
  }

  async #replayOrPerform<T>(key: string, step: Step, work: Work<T>): Promise<T> {
    this.#throwIfHalted();
    const entry = this.#journal.get(key);
    // A resumed run can ask something else in the same place, when its sources or its budget have changed.
    if (entry && (step.once || question(entry) === question(step))) return replay(entry);

    const underway =
      this.#underway.get(key) ?? this.#perform(key, step, work).finally(() => this.#underway.delete(key));
    this.#underway.set(key, underway);
    return replay(await underway);
  }

  #throwIfHalted(): void {
    this.#signal.throwIfAborted();
    this.#halt.signal.throwIfAborted();
  }

  async #perform<T>(key: string, step: Step, work: Work<T>): Promise<JournalEntry> {
    const { kind, label, request } = step;
    const msLeft = step.local ? MAX_DELAY_MS : this.#budget.msLeft(step.closing ?? false);
    if (msLeft <= 0) throw this.#budget.timeIsUp();

    const control = new AbortController();
    setMaxListeners(0, control.signal);
    const stop = (): void => control.abort(this.#signal.reason);
    this.#signal.addEventListener("abort", stop);
    const timer = setTimeout(() => control.abort(this.#budget.timeIsUp()), Math.min(msLeft, MAX_DELAY_MS));
    const began = new Date();
    const finish = (error?: unknown): JournalEntry => {
      const ms = Date.now() - began.getTime();
      this.#recorder.emit({
        type: "step.finished",
        key,
        kind,
        label,
        ms,
        ...(error ? { error: messageOf(error) } : {}),
      });
      return { key, kind, label, at: began.toISOString(), ms, request };
    };

    let entry: JournalEntry;
    this.#recorder.emit({ type: "step.started", key, kind, label });
    try {
      const reply = await unlessAborted(this.#metered(step, work, control.signal), control.signal);
      entry = { ...finish(), reply };
    } catch (error) {
      entry = { ...finish(error), failure: failureOf(error) };
      if (!entry.failure) throw error;
    } finally {
      clearTimeout(timer);
      this.#signal.removeEventListener("abort", stop);
    }
    await this.#recorder.save({ type: "step", entry });
    if (step.once) this.#journal.set(key, entry);
    return entry;
  }

  async #metered<T>({ closing = false }: Step, work: Work<T>, signal: AbortSignal): Promise<T> {
    const unsettled = new Set<() => void>();
    const reserve: StepScope["reserve"] = async (role, atMost) => {
      this.#throwIfHalted();
      const settleBudget = await this.#budget.reserve(role, atMost, closing, signal);
      const settle = (actual: Charge = atMost): void => {
        if (!unsettled.delete(settle)) return;
        settleBudget(actual);
        this.#recorder.emit({ type: "usage", usage: usageOf(this.#budget.used.spent) });
      };
      unsettled.add(settle);
      return settle;
    };
    try {
      return await work({ signal, reserve });
    } finally {
      for (const settle of unsettled) settle();
    }
  }
}

type Shared = Pick<RunContext, "id" | "request" | "signal" | "ledger" | "canGather" | "budgetLeft" | "files">;

/** The context of one scope of a run. Its steps are keyed by the scope and their ordinal in it. */
export function createContext(shared: Shared, steps: Steps, emit: (event: EventBody) => void, scope = ""): RunContext {
  let ordinal = 0;
  const branches = new Map<string, RunContext>();
  return {
    ...shared,
    step: (step, work) => steps.run(step.once ? `once:${step.once}` : `${scope}#${ordinal++}`, step, work),
    branch(name): RunContext {
      if (!scope) return createContext(shared, steps, emit, name);
      // Within a node, a name that is asked for again goes on counting, so that no two steps share a key.
      const branch = branches.get(name) ?? createContext(shared, steps, emit, `${scope}/${name}`);
      branches.set(name, branch);
      return branch;
    },
    emit,
    warn: ({ code, message, values }) => emit({ type: "warning", code, message, values }),
    gap: ({ code, message, values }) => emit({ type: "gap", code, message, values }),
  };
}
