import type { AgentOptions } from "../agent/options.ts";
import type { Setup } from "../agent/setup.ts";
import type { Uratori } from "../agent/uratori.ts";

export interface ServerOptions {
  agent: Uratori;
  /** Those that the agent was made with. */
  settings: AgentOptions;
  token: string;
  host: string;
  port: number;
  /** Names that the server answers to, beside localhost and numeric addresses. */
  allowedHosts: readonly string[];
  maxQueued: number;
  maxUploadBytes: number;
  keepAliveMs?: number;
  /** Told of faults that are the server's own. */
  onError(error: unknown): void;
}

/** What the routes draw on. */
export interface Service extends ServerOptions {
  setup: Setup;
  /** The event streams that are open. */
  streams: Set<AbortController>;
}
