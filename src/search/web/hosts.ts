import manifest from "../../../package.json" with { type: "json" };
import type { Env } from "../../core/request.ts";
import { Gate, wait } from "../../core/waiting.ts";

const AT_ONCE_FOR_A_HOST = 2;
const REMEMBERED_HOSTS = 1000;

export const ROBOT_NAME = "uratori";

/** Wikimedia, for one, asks that the agent name whoever operates it. */
export function userAgent(env: Env): string {
  const contact = env.URATORI_CONTACT?.replace(/[^ -~]/g, "").trim() || "https://www.npmjs.com/package/uratori";
  return `${ROBOT_NAME}/${manifest.version} (${contact})`;
}

/** Spaces the requests that all the runs of this process send to one host. */
class Host {
  readonly #width: number;
  readonly #gate: Gate;
  #nextAt = 0;
  #calmUntil = 0;

  constructor(width: number) {
    this.#width = width;
    this.#gate = new Gate(width);
  }

  /** Runs `work` when it is its turn, and holds the next request back for `gapMs`. */
  visit<T>(signal: AbortSignal, work: () => Promise<T>, gapMs = 0): Promise<T> {
    if (Date.now() > this.#calmUntil) this.#gate.width = this.#width;
    return this.#gate.pass(signal, async () => {
      while (this.#nextAt > Date.now()) await wait(this.#nextAt - Date.now(), signal);
      this.#nextAt = Date.now() + gapMs;
      return work();
    });
  }

  /** The host is overloaded: nobody asks for `ms`, and for a minute after that only one at a time. */
  backOff(ms: number): void {
    this.#nextAt = Math.max(this.#nextAt, Date.now() + ms);
    this.#calmUntil = this.#nextAt + 60_000;
    this.#gate.width = 1;
  }
}

const hosts = new Map<string, Host>();

export function hostOf(url: URL, width = AT_ONCE_FOR_A_HOST): Host {
  const key = `${url.host} ${width}`;
  const host = hosts.get(key) ?? new Host(width);
  // Set again, so that the one that goes is the one least recently used.
  hosts.delete(key);
  hosts.set(key, host);
  if (hosts.size > REMEMBERED_HOSTS) hosts.delete(hosts.keys().next().value as string);
  return host;
}
