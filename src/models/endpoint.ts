import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { UsageError } from "../core/errors.ts";
import type { Env } from "../core/request.ts";
import type { Client, Feature } from "./chat.ts";
import { Pacer } from "./pacer.ts";
import { type Listing, listingOf, pricingFrom } from "./prices.ts";
import { type Access, accessTo, PROVIDERS } from "./providers.ts";
import type { ModelSetting, ModelSettings } from "./settings.ts";

const HOSTED = { contextWindow: 128_000, reasoningTokens: 8000, timeoutSeconds: 600, retries: 6 };
/** A local server may need many minutes for a reply, and keeps the other requests queued meanwhile. */
const LOCAL = { contextWindow: 32_768, reasoningTokens: 2000, timeoutSeconds: 3600, retries: 6 };
/** Ollama allocates the window that it is asked for. */
const OLLAMA = { ...LOCAL, contextWindow: 16_384, concurrency: 2 };

/** What a model's replies and refusals have taught, shared by all the runs of this process. */
interface Experience {
  pacer: Pacer;
  refused: Set<Feature>;
  contextWindow: number;
  maxOutputTokens: number;
  /** Real tokens for each that we estimate, where the estimate has proved too low. */
  density: number;
  /** Its address is then right, and a refused connection more likely a restart. */
  hasAnswered: boolean;
}

/** One model at one address. */
export interface Endpoint {
  /** PROVIDER/NAME */
  name: string;
  /** Absent for the user's own LangChain model. */
  access?: Access;
  isLocal: boolean;
  env: Env;
  setting: ModelSetting & typeof HOSTED;
  experience: Experience;
  listing(): Required<Pick<Listing, "contextWindow">> & Listing;
  client(): Promise<Client>;
}

const byAddress = new Map<string, Experience>();
const byInstance = new WeakMap<BaseChatModel, Experience>();

function inexperience(setting: ModelSetting): Experience {
  const unknown = Number.POSITIVE_INFINITY;
  return {
    pacer: new Pacer(setting),
    refused: new Set(),
    contextWindow: unknown,
    maxOutputTokens: setting.maxOutputTokens ?? unknown,
    density: 1,
    hasAnswered: false,
  };
}

function lazyListing(provider: string, model: string, own: ModelSetting, usual: number): Endpoint["listing"] {
  let listed: Listing | undefined;
  return () => {
    listed ??= listingOf(provider, model);
    return {
      pricing: own.price ? pricingFrom(own.price) : listed.pricing,
      contextWindow: own.contextWindow ?? listed.contextWindow ?? usual,
    };
  };
}

export function namedEndpoint(name: string, env: Env, settings: ModelSettings): Endpoint {
  const [, providerName = "", model = ""] = /^([^/]+)\/(.+)$/.exec(name) ?? [];
  const provider = PROVIDERS.get(providerName);
  if (!provider) {
    const known = [...PROVIDERS.keys()].join(", ");
    const hint = `Write PROVIDER/NAME, as in anthropic/claude-sonnet-5-5, or none. The providers are ${known}.`;
    throw new UsageError("unknown_provider", `The model "${name}" names no known provider.`, hint);
  }
  const access = accessTo(provider, env);
  if (provider.hosted && access.atOwnAddress && !access.key) {
    const hint = `Set ${access.keyName} in the environment or in .env, or set ${access.addressName} to use another server.`;
    throw new UsageError("missing_key", `The model ${name} needs ${access.keyName}, which is not set.`, hint);
  }

  const own = settings[name] ?? {};
  const isLocal = providerName === "openai" && !access.atOwnAddress;
  const usual = providerName === "ollama" ? OLLAMA : isLocal ? LOCAL : HOSTED;
  const setting = { ...usual, ...own };
  const identity = JSON.stringify([name, access.baseUrl, access.key, own]);
  const experience = byAddress.get(identity) ?? inexperience(setting);
  byAddress.set(identity, experience);

  const connection = { provider: providerName, model, baseUrl: access.baseUrl, key: access.key, env };
  const listing = lazyListing(providerName, model, own, usual.contextWindow);
  const client = async (): Promise<Client> => (await provider.load(access.atOwnAddress)).connect(connection);
  return { name, access, isLocal: usual !== HOSTED, env, setting, experience, listing, client };
}

export function ownEndpoint(chat: BaseChatModel, env: Env, settings: ModelSettings): Endpoint {
  if (typeof chat?.invoke !== "function" || typeof chat._llmType !== "function") {
    const hint = "Pass PROVIDER/NAME, or the chat model itself rather than a chain or a binding made from it.";
    throw new UsageError("bad_model", "The model is neither a name nor a LangChain chat model.", hint);
  }
  const provider = chat._llmType().replace(/^google.*/, "gemini");
  const model = "model" in chat && typeof chat.model === "string" ? chat.model : chat.getName();
  const name = `${provider}/${model}`;
  const own = settings[name] ?? {};
  const setting = { ...HOSTED, ...own };
  const experience = byInstance.get(chat) ?? inexperience(setting);
  byInstance.set(chat, experience);

  const listing = lazyListing(provider, model, own, chat.profile?.maxInputTokens ?? HOSTED.contextWindow);
  const client = async (): Promise<Client> => (await import("./clients/langchain.ts")).ownClient(chat);
  return { name, isLocal: false, env, setting, experience, listing, client };
}
