import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { UsageError } from "../core/errors.ts";
import { looksPrivate } from "../core/hosts.ts";
import type { Env } from "../core/request.ts";
import type { Client, Feature } from "./chat.ts";
import { badModel } from "./messages.ts";
import { Pacer } from "./pacer.ts";
import { listingOf, type ModelListing, pricingFrom } from "./prices.ts";
import { type Access, resolveModel } from "./providers.ts";
import type { ModelSetting, ModelSettings } from "./settings.ts";

const HOSTED = { contextWindow: 128_000, reasoningTokens: 8000, usualTimeoutSeconds: 600, retries: 6 };
/** A local server may need many minutes for a reply, and keeps the other requests queued meanwhile. */
const LOCAL = { contextWindow: 32_768, reasoningTokens: 2000, usualTimeoutSeconds: 3600, retries: 6 };
/** Ollama allocates the window that it is asked for. */
const OLLAMA = { ...LOCAL, contextWindow: 16_384, concurrency: 2 };

/** What a model's replies and refusals have taught, shared by all the runs of this process. */
interface Learnt {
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
  env: Env;
  setting: ModelSetting & typeof HOSTED;
  learnt: Learnt;
  listing(): Required<Pick<ModelListing, "contextWindow">> & ModelListing;
  client(): Promise<Client>;
}

const byAddress = new Map<string, Learnt>();
const byInstance = new WeakMap<BaseChatModel, Learnt>();

function nothingLearnt(setting: ModelSetting): Learnt {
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
  let listed: ModelListing | undefined;
  return () => {
    listed ??= listingOf(provider, model);
    return {
      pricing: own.price ? pricingFrom(own.price) : listed.pricing,
      contextWindow: own.contextWindow ?? listed.contextWindow ?? usual,
    };
  };
}

export function namedEndpoint(name: string, env: Env, settings: ModelSettings): Endpoint {
  const { provider, access, connection } = resolveModel(name, env);
  const own = settings[name] ?? {};
  const isLocal = connection.provider === "openai" && looksPrivate(new URL(access.baseUrl));
  const usual = connection.provider === "ollama" ? OLLAMA : isLocal ? LOCAL : HOSTED;
  const setting = { ...usual, ...own };
  const identity = JSON.stringify([name, access.baseUrl, access.key, own]);
  const learnt = byAddress.get(identity) ?? nothingLearnt(setting);
  byAddress.set(identity, learnt);

  const listing = lazyListing(connection.provider, connection.model, own, usual.contextWindow);
  const client = async (): Promise<Client> => (await provider.load(access.atOwnAddress)).connect(connection);
  return { name, access, env, setting, learnt, listing, client };
}

export function ownEndpoint(chat: BaseChatModel, env: Env, settings: ModelSettings): Endpoint {
  if (typeof chat?.invoke !== "function" || typeof chat._llmType !== "function") {
    throw badModel.error(UsageError, {});
  }
  const provider = chat._llmType().replace(/^google.*/, "gemini");
  const model = "model" in chat && typeof chat.model === "string" ? chat.model : chat.getName();
  const name = `${provider}/${model}`;
  const own = settings[name] ?? {};
  const setting = { ...HOSTED, ...own };
  const learnt = byInstance.get(chat) ?? nothingLearnt(setting);
  byInstance.set(chat, learnt);

  const listing = lazyListing(provider, model, own, chat.profile?.maxInputTokens ?? HOSTED.contextWindow);
  const client = async (): Promise<Client> => (await import("./clients/langchain.ts")).ownClient(chat);
  return { name, env, setting, learnt, listing, client };
}
