import { UsageError } from "../core/errors.ts";
import { isOwnAddress } from "../core/hosts.ts";
import { addressSetting, keySetting } from "../core/http.ts";
import type { Env } from "../core/request.ts";
import { missingKey } from "../core/service-messages.ts";
import type { Client, Connection } from "./chat.ts";
import { unknownProvider } from "./messages.ts";

type ClientModule = { connect(connection: Connection): Client };

interface Provider {
  /** The settings that may hold the key, the usual one first. */
  keyNames: readonly string[];
  addressNames: readonly [string, ...string[]];
  address: string;
  /** Whether the default address is a hosted service, which needs a key. */
  hosted: boolean;
  /** `light` serves the roles that are called most. */
  defaults?: { main: string; light: string };
  load(atOwnAddress: boolean): Promise<ClientModule>;
}

const OLLAMA_PORT = "11434";

const chatCompletions = (): Promise<ClientModule> => import("./clients/chat-completions.ts");

/** In the order in which they are tried when no model is named. */
export const PROVIDERS: ReadonlyMap<string, Provider> = new Map(
  Object.entries<Provider>({
    openai: {
      keyNames: ["OPENAI_API_KEY"],
      addressNames: ["OPENAI_BASE_URL"],
      address: "https://api.openai.com/v1",
      hosted: true,
      defaults: { main: "gpt-6-sol", light: "gpt-6-luna" },
      load: (atOwnAddress) => (atOwnAddress ? import("./clients/openai.ts") : chatCompletions()),
    },
    anthropic: {
      keyNames: ["ANTHROPIC_API_KEY"],
      addressNames: ["ANTHROPIC_BASE_URL"],
      address: "https://api.anthropic.com",
      hosted: true,
      defaults: { main: "claude-sonnet-5-5", light: "claude-haiku-5-5" },
      load: () => import("./clients/anthropic.ts"),
    },
    gemini: {
      keyNames: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
      addressNames: ["GEMINI_BASE_URL"],
      address: "https://generativelanguage.googleapis.com",
      hosted: true,
      defaults: { main: "gemini-3.8-flash", light: "gemini-3.5-flash-lite" },
      load: () => import("./clients/gemini.ts"),
    },
    openrouter: {
      keyNames: ["OPENROUTER_API_KEY"],
      addressNames: ["OPENROUTER_BASE_URL"],
      address: "https://openrouter.ai/api/v1",
      hosted: true,
      defaults: { main: "anthropic/claude-sonnet-4.6", light: "openai/gpt-5.4-mini" },
      load: chatCompletions,
    },
    litellm: {
      keyNames: ["LITELLM_API_KEY", "LITELLM_PROXY_API_KEY"],
      addressNames: ["LITELLM_BASE_URL", "LITELLM_PROXY_API_BASE"],
      address: "http://localhost:4000",
      hosted: false,
      load: chatCompletions,
    },
    ollama: {
      keyNames: ["OLLAMA_API_KEY"],
      addressNames: ["OLLAMA_BASE_URL"],
      address: `http://localhost:${OLLAMA_PORT}`,
      hosted: false,
      load: () => import("./clients/ollama.ts"),
    },
  }),
);

export interface Access {
  key: string | undefined;
  /** The setting that holds the key, or should. */
  keyName: string;
  baseUrl: string;
  addressName: string;
  atOwnAddress: boolean;
}

/** A provider's key and address, as the environment has them. */
function accessTo(provider: Provider, env: Env): Access {
  const isSet = (name: string): boolean => Boolean(env[name]?.trim());
  const keyName = provider.keyNames.find(isSet) ?? String(provider.keyNames[0]);
  const addressName = provider.addressNames.find(isSet) ?? provider.addressNames[0];
  const baseUrl = addressSetting(addressName, env[addressName]?.trim() || provider.address);
  const atOwnAddress = isOwnAddress(baseUrl, provider.address);
  return { key: keySetting(keyName, env), keyName, baseUrl, addressName, atOwnAddress };
}

interface ProviderStatus {
  name: string;
  /** Whether its key or its address is set. Nothing is called to find out. */
  configured: boolean;
  hasKey: boolean;
  keyName: string;
  addressName: string;
  /** Without any credentials that the setting holds. */
  origin: string;
  defaults?: { main: string; light: string };
}

/** What is set up for each provider. Throws a UsageError for a malformed key or address. */
export function providerStatus(env: Env): ProviderStatus[] {
  return [...PROVIDERS].map(([name, provider]) => {
    const { key, keyName, addressName, baseUrl } = accessTo(provider, env);
    const configured = Boolean(key || env[addressName]?.trim());
    const { origin } = new URL(baseUrl);
    return { name, configured, hasKey: Boolean(key), keyName, addressName, origin, defaults: provider.defaults };
  });
}

/** The provider that PROVIDER/NAME names, and how it is reached. Throws a UsageError where it cannot be. */
export function resolveModel(
  name: string,
  env: Env,
  providers = [...PROVIDERS.keys()],
): { provider: Provider; access: Access; connection: Connection } {
  const [, providerName = "", model = ""] = /^([^/]+)\/(.+)$/.exec(name) ?? [];
  const provider = providers.includes(providerName) && PROVIDERS.get(providerName);
  if (!provider) throw unknownProvider.error(UsageError, { model: name, providers });
  const access = accessTo(provider, env);
  if (provider.hosted && access.atOwnAddress && !access.key) {
    throw missingKey.error(UsageError, { service: name, keyName: access.keyName });
  }
  // Through its OpenAI-style API, Ollama cuts a long prompt without a word.
  const spoken = providerName === "openai" && new URL(access.baseUrl).port === OLLAMA_PORT ? "ollama" : providerName;
  const connection = { provider: spoken, model, baseUrl: access.baseUrl, key: access.key, env };
  return { provider: PROVIDERS.get(spoken) ?? provider, access, connection };
}
