import { z } from "zod";
import { ENCODER_KINDS, type EncoderKind, type EncoderProgress } from "../core/encoders.ts";
import type { Assembly } from "./assembly.ts";
import { Options, parseOptions } from "./options.ts";

export const IndexOptions = Options.pick({ docs: true, encoders: true, signal: true }).extend({
  onProgress: z.custom<(progress: EncoderProgress) => void>((value) => typeof value === "function").optional(),
});
export type IndexOptions = z.input<typeof IndexOptions>;

export interface Indexed {
  /** Those that are now on disk; none when they are off. */
  encoders: EncoderKind[];
}

export async function index(parts: Assembly, given: IndexOptions = {}): Promise<Indexed> {
  const { onProgress, ...rest } = parseOptions(IndexOptions, given);
  const options = parts.withDefaults(rest);
  const encoders = options.encoders === "off" ? [] : [...ENCODER_KINDS];
  for (const kind of encoders) await parts.localEncoders.each[kind].download({ signal: options.signal, onProgress });
  return { encoders };
}
