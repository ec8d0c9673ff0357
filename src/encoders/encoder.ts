import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { EncoderCall, EncoderProgress } from "../core/encoders.ts";
import { EncoderError, messageOf } from "../core/errors.ts";
import { connectionFault } from "../core/http.ts";
import type { Env } from "../core/request.ts";
import { unlessAborted } from "../core/waiting.ts";
import { type EncoderChoice, MODEL_FILES } from "./catalog.ts";
import { EncoderProcess } from "./encoder-process.ts";
import { downloadFailed, encoderFailed, encoderMissing } from "./messages.ts";
import { doubt, isUntouched } from "./receipts.ts";
import type { EncoderInput } from "./runtime/model.ts";

/** Few inputs at a time, so that runs take turns and a cancelled one stops soon. */
const INPUTS_AT_ONCE = 4;
/** Matrices this small gain nothing from more. */
const MOST_THREADS = 8;
const PROGRESS_EVERY_MS = 1000;
/** After a failed download, or failures in a row, calls fail at once for this long. */
const REST_MS = 5 * 60_000;
const FAILURES_BEFORE_REST = 2;

const NEVER = new AbortController().signal;

/** One model: fetched and started when first needed, and started again after a crash. */
export class Encoder {
  readonly choice: EncoderChoice;
  readonly #env: Env;
  #process: EncoderProcess | undefined;
  #failures = 0;
  #resting: { until: number; error: EncoderError } | undefined;

  constructor(choice: EncoderChoice, env: Env) {
    this.choice = choice;
    this.#env = env;
  }

  get isOnDisk(): boolean {
    return this.#downloadedFiles().every(isUntouched);
  }

  /** Undefined until a call has needed the model. */
  get pid(): number | undefined {
    return this.#process?.pid;
  }

  /** Why a call would fail at once, if it would. */
  obstacle(mayDownload: boolean): EncoderError | undefined {
    if (this.#resting && Date.now() < this.#resting.until) return this.#resting.error;
    if (mayDownload || this.#process?.isAlive || this.isOnDisk) return undefined;
    return encoderMissing.error(EncoderError, { encoder: this.choice.kind });
  }

  async download(call: EncoderCall = {}): Promise<void> {
    const { kind, folder, hub } = this.choice;
    if (!hub || this.isOnDisk) return;
    const { signal = NEVER } = call;
    try {
      const { downloadModel } = await import("./download.ts");
      await downloadModel({ model: hub, folder, env: this.#env, signal, onBytes: this.#progress("download", call) });
      this.#resting = undefined;
    } catch (error) {
      signal.throwIfAborted();
      const reason = connectionFault(error) ?? this.#reasonOf(error);
      throw this.#rest(downloadFailed.error(EncoderError, { encoder: kind, reason }, error));
    }
  }

  async run(inputs: readonly EncoderInput[], mayDownload: boolean, call: EncoderCall = {}): Promise<Float32Array[]> {
    if (inputs.length === 0) return [];
    const obstacle = this.obstacle(mayDownload);
    if (obstacle) throw obstacle;
    if (!this.#process?.isAlive) await this.download(call);

    const report = this.#progress("encode", call);
    const outputs: Float32Array[] = [];
    while (outputs.length < inputs.length) {
      const batch = inputs.slice(outputs.length, outputs.length + INPUTS_AT_ONCE);
      outputs.push(...(await this.#compute(batch, call.signal ?? NEVER)));
      report(outputs.length, inputs.length);
    }
    return outputs;
  }

  async close(): Promise<void> {
    const running = this.#process;
    this.#process = undefined;
    await running?.close();
  }

  async #compute(batch: readonly EncoderInput[], signal: AbortSignal): Promise<Float32Array[]> {
    signal.throwIfAborted();
    const threads = Number(this.#env.URATORI_ENCODER_THREADS) || Math.min(availableParallelism(), MOST_THREADS);
    if (!this.#process?.isAlive) this.#process = new EncoderProcess(this.choice, threads);
    const running = this.#process;
    try {
      const outputs = await unlessAborted(running.run(batch), signal);
      this.#failures = 0;
      return outputs;
    } catch (cause) {
      signal.throwIfAborted();
      const error = encoderFailed.error(EncoderError, { encoder: this.choice.kind, reason: this.#reasonOf(cause) });
      if (this.#process !== running) throw error;
      // A process that lives on could not read the model, which may be damaged.
      if (running.isAlive) this.#downloadedFiles().forEach(doubt);
      await this.close();
      throw ++this.#failures >= FAILURES_BEFORE_REST ? this.#rest(error) : error;
    }
  }

  #downloadedFiles(): string[] {
    return this.choice.hub ? MODEL_FILES.map((file) => join(this.choice.folder, file)) : [];
  }

  #rest(error: EncoderError): EncoderError {
    this.#resting = { until: Date.now() + REST_MS, error };
    return error;
  }

  /** The system's own errors name the path, which a report must not hold. */
  #reasonOf(error: unknown): string {
    return (error as NodeJS.ErrnoException).syscall ? String((error as NodeJS.ErrnoException).code) : messageOf(error);
  }

  /** Reports now and then, and at the end. Work that ends within the first interval is not reported. */
  #progress(stage: EncoderProgress["stage"], { onProgress }: EncoderCall): (done: number, total: number) => void {
    let due = stage === "download" ? 0 : Date.now() + PROGRESS_EVERY_MS;
    let last: number | undefined;
    return (done, total) => {
      const isEnd = done === total && last !== undefined;
      if (done === last || (!isEnd && Date.now() < due)) return;
      [last, due] = [done, Date.now() + PROGRESS_EVERY_MS];
      onProgress?.({ encoder: this.choice.kind, stage, done, total });
    };
  }
}
