import { type ChildProcess, fork } from "node:child_process";
import { builtFile } from "../core/built-file.ts";
import type { EncoderChoice } from "./catalog.ts";
import type { EncoderInput, EncoderReply } from "./runtime/model.ts";

/** One model in a process of its own: the runtime blocks while it computes, and a crash must not end a run. */
export class EncoderProcess {
  readonly #child: ChildProcess;
  readonly #ended: Promise<void>;
  /** Replies come in the order of the requests. */
  readonly #waiting: ((reply: EncoderReply) => void)[] = [];
  #causeOfDeath: string | undefined;

  constructor({ kind, folder }: EncoderChoice, threads: number) {
    this.#child = fork(builtFile("encoder-process.js"), [kind, folder, String(threads)], {
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      execArgv: ["--expose-gc"],
    });
    this.#child.on("message", (reply: EncoderReply) => this.#waiting.shift()?.(reply));
    this.#ended = new Promise((resolve) => {
      const end = (cause: string): void => {
        this.#causeOfDeath ??= `its process ended: ${cause}`;
        for (const answer of this.#waiting.splice(0)) answer({ error: this.#causeOfDeath });
        resolve();
      };
      this.#child.on("error", (error) => end(error.message));
      this.#child.on("exit", (code, signal) => end(signal ?? `exit code ${code}`));
    });
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  get isAlive(): boolean {
    return this.#causeOfDeath === undefined;
  }

  async run(inputs: readonly EncoderInput[]): Promise<Float32Array[]> {
    if (!this.isAlive) throw new Error(this.#causeOfDeath);
    this.#holdParent(true);
    const reply = await new Promise<EncoderReply>((resolve) => {
      this.#waiting.push(resolve);
      this.#child.send(inputs);
    });
    this.#holdParent(this.#waiting.length > 0);
    if ("error" in reply) throw new Error(reply.error);
    return reply.outputs;
  }

  async close(): Promise<void> {
    const killed = this.#child.kill("SIGKILL");
    this.#child.ref();
    if (killed) await this.#ended;
  }

  /** An idle encoder does not keep a program from ending. */
  #holdParent(hold: boolean): void {
    for (const handle of [this.#child, this.#child.channel]) handle?.[hold ? "ref" : "unref"]();
  }
}
