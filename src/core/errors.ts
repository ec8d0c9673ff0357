import type { Values } from "./result.ts";

/** A fault with a stable code and a hint at the remedy. Anything else that is thrown is a bug. */
export class UratoriError extends Error {
  readonly code: string;
  readonly hint: string;
  /** What its message was made from, so that it can be put into another language. */
  readonly values: Values | undefined;

  constructor(code: string, message: string, hint: string, options?: ErrorOptions & { values?: Values }) {
    super(message, options);
    this.name = new.target.name;
    this.code = code;
    this.hint = hint;
    this.values = options?.values;
  }
}

/** Wrong usage or configuration, found before a run starts. The command exits with 2. */
export class UsageError extends UratoriError {}

/** A fault that only the user can cure, such as a refused key. It fails the run, and nothing stands in. */
export class FatalError extends UratoriError {}

/** A model's service stayed out of reach through every retry. The run can be resumed later. */
export class OutageError extends UratoriError {}

/** A model answered, but not in a form that can be used, even when asked again. */
export class UnusableReplyError extends UratoriError {}

/** The run's calls, tokens, money or time do not cover the next step. */
export class BudgetError extends UratoriError {}

/** One file, page or search failed. The run goes on without it. */
export class SourceError extends UratoriError {}

/** A local encoder is off, absent or has crashed. The run goes on by words. */
export class EncoderError extends UratoriError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
