import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";
import { builtFile } from "../../src/core/built-file.ts";
import type { Result } from "../../src/core/result.ts";
import { type AgentOptions, Uratori } from "../../src/index.ts";
import { startServer } from "../../src/server/server.ts";
import type { ServerOptions } from "../../src/server/service.ts";
import { FUNICULAR, QUESTION, RESEARCH_ROLES } from "./agent.ts";
import { folder } from "./files.ts";
import { type Script, scriptedRoles } from "./model-server.ts";

export const TOKEN = "test-token";

export function funicularFiles(): Record<string, string> {
  return Object.fromEntries(
    FUNICULAR.map(({ title, text }) => [`${title.split(" ").at(-1)}.md`, `# ${title}\n\n${text}`]),
  );
}

export function clientOf(origin: string, token = TOKEN) {
  const api = (path: string, { headers, ...init }: RequestInit = {}) =>
    fetch(`${origin}/api/${path}`, { ...init, headers: { authorization: `Bearer ${token}`, ...headers } });
  const post = (path: string, body?: unknown) => api(path, { method: "POST", body: JSON.stringify(body) });
  const json = async (path: string) => (await api(path)).json();
  return {
    origin,
    link: `${origin}/#token=${token}`,
    api,
    post,
    json,
    async submit(options = {}, workflow = "research", input = QUESTION): Promise<string> {
      const reply = await (await post("runs", { workflow, input, options })).json();
      expect(reply).toEqual({ id: expect.any(String) });
      return reply.id;
    },
    async upload(name: string, content: string | Uint8Array) {
      const body = new FormData();
      body.set("file", new File([content], name));
      return api("uploads", { method: "POST", body });
    },
    async reaches(id: string, status: string): Promise<Result> {
      await expect.poll(async () => (await json(`runs/${id}`)).status, { timeout: 60_000 }).toBe(status);
      return json(`runs/${id}`);
    },
  };
}

/** A server in this process, on a free port of loopback, until the test ends. With `idle` it works on no run. */
export async function served(given: AgentOptions = {}, options: Partial<ServerOptions> & { idle?: boolean } = {}) {
  const settings: AgentOptions = { home: folder(), model: "none", search: "none", env: {}, ...given };
  const agent = new Uratori(settings);
  const errors: unknown[] = [];
  const server = await startServer({
    ...{ agent, settings, token: TOKEN, host: "127.0.0.1", port: 0, allowedHosts: [] },
    ...{ maxQueued: 100, maxUploadBytes: 1024 * 1024, onError: (error) => errors.push(error), ...options },
  });
  onTestFinished(async () => {
    await server.close();
    await agent.close();
    expect(errors).toEqual([]);
  });
  if (!options.idle) await agent.queue.work();
  return clientOf(server.origin);
}

/** `uratori serve` in a process of its own, once it has printed its link. */
export async function serveCommand(home: string, args: string[], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [builtFile("cli.js"), "serve", "--search", "none", ...args], {
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home, URATORI_HOME: home, URATORI_ENCODERS: "off", URATORI_PORT: "0", ...env },
  });
  const closed = once(child, "close");
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const stop = async (signal: NodeJS.Signals) => child.kill(signal) && (await closed)[0];
  onTestFinished(() => stop("SIGKILL"));
  const [printed] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  expect(printed, log).toMatch(/^http:/);
  const { origin, port, hash } = new URL(printed);
  return {
    ...clientOf(origin, env.URATORI_TOKEN ?? hash.slice("#token=".length)),
    printed,
    port,
    stop,
    log: () => log,
  };
}

/** A research model that keeps each request of the role `held` waiting until `release` is called. */
export async function researchModel(held?: string, script: Script = {}) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const roles = { ...RESEARCH_ROLES, ...script };
  const holding: Script = held ? { [held]: (...asking) => released.then(() => roles[held]!(...asking)) } : {};
  const model = await scriptedRoles({ ...roles, ...holding });
  const isHolding = () => expect.poll(() => model.asked(held!).length, { timeout: 60_000 }).toBeGreaterThan(0);
  return { ...model, release, isHolding, settings: { model: model.name, env: model.env, docs: FUNICULAR } };
}
