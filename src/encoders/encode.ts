import type { EncoderCall } from "../core/encoders.ts";
import { EncoderError } from "../core/errors.ts";
import { reword } from "../core/messages.ts";
import type { Notice } from "../core/result.ts";
import type { RunContext, Step } from "../core/run-context.ts";

/**
 * Does work that needs an encoder as one step of a run, with progress, so that a resumed run gets the same answer.
 * Where the encoder cannot be had, it warns and gives undefined, and the caller goes on by words.
 */
export async function encode<T>(
  run: RunContext,
  step: Pick<Step, "label" | "request">,
  work: (call: EncoderCall) => Promise<T>,
): Promise<T | undefined> {
  const outcome = await run.step<{ value?: T; without?: Notice }>(
    { ...step, kind: "encoder", local: true },
    async ({ signal }) => {
      try {
        return { value: await work({ signal, onProgress: (progress) => run.emit({ type: "progress", ...progress }) }) };
      } catch (error) {
        if (!(error instanceof EncoderError)) throw error;
        return { without: reword(error, run.request.lang, { advice: true }) };
      }
    },
  );
  if (outcome.without) run.warn(outcome.without);
  return outcome.value;
}
