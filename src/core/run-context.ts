import type { Role } from "./choices.ts";
import type { EventBody, StepKind } from "./event.ts";
import type { Evidence, LabelledEvidence, SourceTable } from "./passage.ts";
import type { RunRequest } from "./request.ts";
import type { Notice } from "./result.ts";

/** Everything that a run has read or computed, each item once, by its hash. */
export interface Ledger {
  /** Stores the items and gives their hashes, in order. */
  add(items: readonly Omit<Evidence, "hash">[]): Promise<string[]>;
  /** Labels go by position, so a list that only grows keeps its labels, and a branch can label a list of its own. */
  label(hashes: readonly string[]): LabelledEvidence[];
  /** Makes whole tables known. One is stored when the first item that shows a part of it is. */
  addTables(tables: readonly SourceTable[]): void;
  /** The whole table that an item's `table` names, if it is at hand. */
  readonly table: (id: string) => SourceTable | undefined;
}

export interface Step {
  kind: StepKind;
  /** For people: the role, the query, the address, the tool's name. */
  label: string;
  /** Makes the step happen once a run, whoever asks: a page's address, say. */
  once?: string;
  /** Kept in the journal for `runs show`: the prompt, or the tool's arguments. */
  request?: unknown;
  /** Part of writing up: it may spend what the budget keeps back for that. */
  closing?: boolean;
  /** Reads only this machine, so it still runs when the time is up. */
  local?: boolean;
}

/** What one request to a model takes. */
export interface Charge {
  inputTokens: number;
  outputTokens: number;
  costUsd: number | null;
}

export interface StepScope {
  /** Aborts when the run is cancelled or the step's time is up. */
  signal: AbortSignal;
  /**
   * Holds budget for one request to a model, or throws a BudgetError. Call the function that it gives with what the
   * request really took, also when it failed: every request counts as a call.
   */
  reserve(role: Role, atMost: Charge): Promise<(actual: Charge) => void>;
}

/** A run as seen from one node or branch of it. */
export interface RunContext {
  readonly id: string;
  readonly request: RunRequest;
  /** Aborts when the run is cancelled or interrupted. */
  readonly signal: AbortSignal;
  readonly ledger: Ledger;
  /**
   * The one door to the outside. The result, which must survive JSON, is journalled under this scope and the
   * call's ordinal in it, and a resumed run gets it back without `work` being called. So steps in one scope must
   * start in a fixed order, and notices are raised outside `work`.
   */
  step<T>(step: Step, work: (scope: StepScope) => Promise<T>): Promise<T>;
  /** A context with ordinals of its own, for a sequence of steps that runs beside others. */
  branch(name: string): RunContext;
  emit(event: EventBody): void;
  /** Notes something that the user should know. */
  warn(notice: Notice): void;
  /** Notes something that was asked for and is missing, which makes the run partial. */
  gap(notice: Notice): void;
  /** Whether the budget still covers gathering, beyond what is kept back for writing up. */
  canGather(): boolean;
  /** What is left of the budget. It can differ after a resume, so it may decide when work starts, but no prompt. */
  budgetLeft(): { calls: number; tokens: number; costUsd: number };
  /** The run's own files, such as data/sales.csv. They live in the store and are copied to the run's folder. */
  readonly files: {
    put(name: string, content: string | Uint8Array): Promise<void>;
    get(name: string): Promise<Uint8Array | undefined>;
  };
}
