import type { SearchService } from "../../core/choices.ts";
import { type SourceError, UsageError } from "../../core/errors.ts";
import { isOwnAddress } from "../../core/hosts.ts";
import { addressSetting, keySetting } from "../../core/http.ts";
import type { Env } from "../../core/request.ts";
import { missingKey } from "../../core/service-messages.ts";

export type ServiceId = Exclude<SearchService, "auto" | "none">;

interface Settings {
  keyName?: string;
  /** It answers without its key too, within a smaller allowance. */
  isKeyOptional?: boolean;
  addressName: string;
  address?: string;
}

/** In the order in which `auto` tries them. */
const SETTINGS: Record<ServiceId, Settings> = {
  tavily: { keyName: "TAVILY_API_KEY", addressName: "TAVILY_BASE_URL", address: "https://api.tavily.com" },
  brave: { keyName: "BRAVE_API_KEY", addressName: "BRAVE_BASE_URL", address: "https://api.search.brave.com" },
  serper: { keyName: "SERPER_API_KEY", addressName: "SERPER_BASE_URL", address: "https://google.serper.dev" },
  searxng: { addressName: "SEARXNG_URL" },
  wikipedia: { addressName: "WIKIPEDIA_BASE_URL", address: "https://{lang}.wikipedia.org" },
  openalex: {
    keyName: "OPENALEX_API_KEY",
    isKeyOptional: true,
    addressName: "OPENALEX_BASE_URL",
    address: "https://api.openalex.org",
  },
};

export const SEARCH_ADDRESS_NAMES = Object.values(SETTINGS).map(({ addressName }) => addressName);

/** A search service, as the environment sets it up. */
export interface Service extends Settings {
  id: ServiceId;
  /** For people. */
  name: string;
  baseUrl: string;
  key?: string;
  /** Set when it has just proved to be out of reach or out of allowance, so that it is left alone for a while. */
  down?: { error: SourceError; until: number };
}

interface ServiceStatus {
  name: ServiceId;
  /** The setting that turns it on; absent when it needs none. */
  needs?: string;
  configured: boolean;
}

export function serviceStatus(env: Env): ServiceStatus[] {
  return Object.entries(SETTINGS).map(([name, { keyName, isKeyOptional, addressName, address }]) => {
    const needs = (isKeyOptional ? undefined : keyName) ?? (address ? undefined : addressName);
    return { name: name as ServiceId, needs, configured: !needs || Boolean(env[needs]?.trim()) };
  });
}

function serviceOf(id: ServiceId, env: Env): Service {
  const settings = SETTINGS[id];
  const { keyName, addressName, address = "" } = settings;
  const key = keyName && keySetting(keyName, env);
  const baseUrl = addressSetting(addressName, env[addressName]?.trim() || address);
  return { ...settings, id, name: keyName && !key ? `${id} (keyless)` : id, baseUrl, key };
}

/** The services to try, in order. A user who has set one up is never sent to another that they did not. */
export function chooseServices(search: SearchService, env: Env): Service[] {
  if (search === "none") return [];
  const statuses = serviceStatus(env);
  if (search === "auto") {
    const chosen = statuses.filter(({ needs, configured }) => needs && configured).map(({ name }) => name);
    return (chosen.length > 0 ? chosen : (["tavily", "wikipedia"] as const)).map((id) => serviceOf(id, env));
  }
  const { needs, configured } = statuses.find(({ name }) => name === search) ?? {};
  if (configured) return [serviceOf(search, env)];
  throw missingKey.error(UsageError, { service: `--search ${search}`, keyName: needs ?? "" });
}

/** Where a service's requests go, without credentials, when that is not its own address. */
export function otherAddressOf({ baseUrl, address }: Service): string | undefined {
  return address && isOwnAddress(baseUrl, address) ? undefined : new URL(baseUrl).origin;
}
