import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished, vi } from "vitest";
import { builtFile } from "../../src/core/built-file.ts";
import { FUNICULAR, RESEARCH_ROLES } from "./agent.ts";
import { folder } from "./files.ts";
import type { ModelReply, ModelRequest } from "./model-server.ts";

export function until<T>(condition: () => T | Promise<T>) {
  return vi.waitUntil(condition, { timeout: 60_000, interval: 20 });
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export function funicularFolder(): string {
  return folder(Object.fromEntries(FUNICULAR.map(({ title, text }) => [`${title}.md`, text])));
}

/** Research roles in which the replies of one role, or those of them that `when` picks, wait for `open()`. */
export function heldAt(role: string, when: (request: ModelRequest) => boolean = () => true) {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  const held: ModelRequest[] = [];
  const reply = async (request: ModelRequest, turn: number): Promise<ModelReply> => {
    if (when(request)) {
      held.push(request);
      await opened;
    }
    return RESEARCH_ROLES[role]!(request, turn);
  };
  return { script: { ...RESEARCH_ROLES, [role]: reply }, held, open };
}

/** The built command as a process that the test may signal. It is killed when the test ends. */
export function startCommand(args: string[], home: string, env: object) {
  const child = spawn(process.execPath, [builtFile("cli.js"), ...args], {
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home, URATORI_HOME: home, URATORI_ENCODERS: "off", ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const exited = once(child, "close").then(([code]) => code);
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await exited;
  });
  return { child, exited, log: () => log };
}
