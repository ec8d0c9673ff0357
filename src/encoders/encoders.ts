import type { Encoders } from "../core/encoders.ts";
import { EncoderError } from "../core/errors.ts";
import type { Models } from "../core/model.ts";
import type { RunOptions } from "../core/request.ts";
import { encodersOff } from "./messages.ts";

const refuse = (): Promise<never> => Promise.reject(encodersOff.error(EncoderError, {}));

export const NO_ENCODERS: Encoders = {
  modelOf: () => "none",
  isAvailable: () => false,
  embed: refuse,
  rerank: refuse,
  entail: refuse,
};

/** An agent's encoders, which all its runs share. */
export class LocalEncoders {
  forRun(_: Pick<RunOptions, "encoders"> & { models: Models }): Encoders {
    return NO_ENCODERS;
  }
}
