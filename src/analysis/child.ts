import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Env } from "../core/request.ts";
import type { EngineLimits } from "./engine.ts";
import { overLimit, ProgramError } from "./limits.ts";

const STDERR_KEPT = 2000;
const NEWLINE = 0x0a;

export interface Launch {
  command: string;
  args: readonly string[];
  /** All that it gets: nothing is inherited. */
  env: Record<string, string>;
  cwd: string;
}

interface CallOptions {
  limits: EngineLimits;
  signal?: AbortSignal | undefined;
  /** Bytes that follow the message's line. */
  body?: AsyncIterable<Uint8Array>;
}

/** A process that answers each line of JSON with one line of JSON, and is killed when it oversteps a limit. */
export class Child {
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly ended: Promise<void>;
  private death: Error | undefined;
  private listener: { data(chunk: Buffer): void; end(error: Error): void } | undefined;

  constructor({ command, args, env, cwd }: Launch) {
    // A group of its own, so that whatever it starts dies with it.
    this.process = spawn(command, args, { env, cwd, detached: process.platform !== "win32", windowsHide: true });
    let stderr = "";
    this.process.stderr.on("data", (chunk: Buffer) => {
      stderr = (stderr + chunk.toString()).slice(-STDERR_KEPT);
    });
    this.process.stdout.on("data", (chunk: Buffer) => this.listener?.data(chunk));
    // A broken pipe is reported by the exit that caused it.
    this.process.stdin.on("error", () => {});
    this.ended = new Promise((resolve) => {
      const end = (cause: string): void => {
        this.death ??= new ProgramError("error", `The engine's process ended (${cause}). ${stderr.trim()}`.trim());
        this.listener?.end(this.death);
        resolve();
      };
      this.process.on("error", (error) => end(error.message));
      this.process.on("close", (code, signal) => end(signal ?? `exit code ${code}`));
    });
  }

  get alive(): boolean {
    return this.death === undefined;
  }

  async call(message: unknown, { limits, signal, body }: CallOptions): Promise<unknown> {
    signal?.throwIfAborted();
    if (this.death) throw this.death;
    let stop: (reason: unknown) => void = () => {};
    const abort = (): void => stop(signal?.reason);
    const timer = setTimeout(() => stop(overLimit("seconds", limits)), limits.seconds * 1000);
    signal?.addEventListener("abort", abort);
    try {
      const line = await new Promise<Buffer>((resolve, reject) => {
        stop = reject;
        const chunks: Buffer[] = [];
        let size = 0;
        this.listener = {
          end: reject,
          data(chunk) {
            size += chunk.length;
            if (size > limits.outputMb * 2 ** 20) return reject(overLimit("outputMb", limits));
            const end = chunk.indexOf(NEWLINE);
            chunks.push(end < 0 ? chunk : chunk.subarray(0, end));
            if (end >= 0) resolve(Buffer.concat(chunks));
          },
        };
        this.send(message, body).catch(reject);
      });
      return parseReply(line.toString());
    } catch (error) {
      await this.kill();
      throw error;
    } finally {
      this.listener = undefined;
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }

  async kill(): Promise<void> {
    const { pid, stdin, stdout, stderr } = this.process;
    if (this.alive && pid !== undefined) {
      this.death = new ProgramError("error", "The engine's process was stopped.");
      try {
        process.kill(process.platform === "win32" ? pid : -pid, "SIGKILL");
      } catch {
        // It has just ended by itself.
      }
    }
    // A stray descendant could hold the pipes open.
    for (const pipe of [stdin, stdout, stderr]) pipe.destroy();
    await this.ended;
  }

  private async send(message: unknown, body: CallOptions["body"]): Promise<void> {
    const write = (chunk: string | Uint8Array): Promise<unknown> =>
      new Promise((resolve) => this.process.stdin.write(chunk, resolve));
    await write(`${JSON.stringify(message)}\n`);
    for await (const chunk of body ?? []) {
      if (!this.alive) return;
      await write(chunk);
    }
  }
}

function parseReply(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw new ProgramError("error", `The engine's process sent something other than a reply: ${line.slice(0, 200)}`);
  }
}

/** Those of the variables named that are set. */
export function inherited(names: readonly string[], env: Env): Launch["env"] {
  return Object.fromEntries(names.flatMap((name) => (env[name] === undefined ? [] : [[name, env[name]]])));
}
