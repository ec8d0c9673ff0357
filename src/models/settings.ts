import { z } from "zod";

const perMillion = z.number().nonnegative();

export const ModelSetting = z.strictObject({
  /** US dollars per million tokens. Cached tokens cost the same as other input unless given. */
  price: z
    .strictObject({
      input: perMillion,
      output: perMillion,
      cacheRead: perMillion.optional(),
      cacheWrite: perMillion.optional(),
    })
    .optional(),
  contextWindow: z.int().min(1024).optional(),
  /** The longest output of one request, reasoning included. */
  maxOutputTokens: z.int().min(256).optional(),
  /** Room for the model's reasoning, on top of the room for its reply. */
  reasoningTokens: z.int().nonnegative().optional(),
  /** In the provider's own words, such as low or high. */
  reasoningEffort: z
    .string()
    .regex(/^[a-z]+$/, "must be a word such as low or high")
    .optional(),
  requestsPerMinute: z.number().positive().optional(),
  tokensPerMinute: z.int().min(1024).optional(),
  concurrency: z.int().positive().optional(),
  /** For one request. */
  timeoutSeconds: z.number().positive().max(86_400).optional(),
  retries: z.int().nonnegative().optional(),
});
export type ModelSetting = z.infer<typeof ModelSetting>;

/** What the user knows about models, by PROVIDER/NAME. */
export const ModelSettings = z.record(z.string().regex(/^[^/]+\/./, "must be PROVIDER/NAME"), ModelSetting);
export type ModelSettings = z.infer<typeof ModelSettings>;
