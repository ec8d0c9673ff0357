import type { EngineLimits, Failure } from "./engine.ts";

export const DEFAULT_LIMITS: EngineLimits = { seconds: 60, memoryMb: 2048, rows: 100_000, outputMb: 32 };

/** Generated code was turned down, failed or was stopped. It becomes a Failure for whoever wrote the code. */
export class ProgramError extends Error {
  readonly reason: Failure["reason"];

  constructor(reason: Failure["reason"], message: string) {
    super(message);
    this.reason = reason;
  }
}

export function overLimit(limit: keyof EngineLimits, limits: EngineLimits): ProgramError {
  const cause = {
    seconds: `it ran for more than ${limits.seconds} s`,
    memoryMb: `it needed more than ${limits.memoryMb} MB of memory`,
    rows: `its result has more than ${limits.rows} rows`,
    outputMb: `its output is larger than ${limits.outputMb} MB`,
  }[limit];
  return new ProgramError("limit", `The code was stopped: ${cause}. Filter or aggregate the data first.`);
}
