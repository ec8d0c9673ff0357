import { createRequire } from "node:module";
import type * as Catalogue from "@pydantic/genai-prices";
import type { TokenUsage } from "./chat.ts";
import type { ModelSetting } from "./settings.ts";

/** US dollars for so many tokens. */
type Pricing = (usage: TokenUsage) => number;

export interface ModelListing {
  pricing?: Pricing;
  contextWindow?: number;
}

export function pricingFrom(price: NonNullable<ModelSetting["price"]>): Pricing {
  return ({ input, output, cacheRead = 0, cacheWrite = 0 }) =>
    ((input - cacheRead - cacheWrite) * price.input +
      cacheRead * (price.cacheRead ?? price.input) +
      cacheWrite * (price.cacheWrite ?? price.input) +
      output * price.output) /
    1e6;
}

/** What the bundled catalogue knows of a model. It is required, not imported, so that set-up can stay synchronous. */
export function listingOf(provider: string, model: string): ModelListing {
  if (provider === "ollama") return { pricing: () => 0 };
  // Any other name under openai/ is another server's model, and not worth loading the catalogue for.
  if (provider === "openai" && !/^(ft:)?(gpt-\d|o\d|chatgpt)/.test(model)) return {};

  const { calcPrice } = createRequire(import.meta.url)("@pydantic/genai-prices") as typeof Catalogue;
  const providerId = provider === "gemini" ? "google" : provider;
  const options = ["openai", "anthropic", "google", "openrouter"].includes(providerId) ? { providerId } : {};
  const listed = calcPrice({ input_tokens: 0 }, model, options);
  if (!listed) return {};

  const pricing: Pricing = ({ input, output, cacheRead = 0, cacheWrite = 0 }) => {
    const usage = {
      input_tokens: Math.max(input, cacheRead + cacheWrite),
      output_tokens: output,
      cache_read_tokens: cacheRead,
      cache_write_tokens: cacheWrite,
    };
    return calcPrice(usage, model, options)?.total_price ?? 0;
  };
  return { pricing, contextWindow: listed.model.context_window };
}
