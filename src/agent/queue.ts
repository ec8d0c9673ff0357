import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { WorkflowName } from "../core/choices.ts";
import type { Preview } from "../core/preview.ts";
import type { Approval, Budget, Doc, ReadOptions, RunRequest } from "../core/request.ts";
import { findRun } from "../runs/find.ts";
import type { WorkOptions } from "../runs/queue/queue.ts";
import { checkDocs } from "../search/docs.ts";
import { isUpload, type Upload } from "../store/uploads.ts";
import type { Assembly } from "./assembly.ts";
import { embedWhileIdle } from "./indexing.ts";
import { type Options, parseOptions } from "./options.ts";
import { absolute } from "./request.ts";
import { ResumeOptions } from "./runs.ts";

/** Machines share no disk, so a worker's own copies stand in for the paths that it does not have. */
function withOwn<T extends Doc>(named: T[] | undefined, own: readonly T[] | undefined): (T | string)[] | undefined {
  const here = named?.filter((doc) => typeof doc !== "string" || !isAbsolute(doc) || existsSync(doc));
  if (!here || !own?.length || here.length === named?.length) return named;
  return [...new Set([...here, ...own.map(absolute)])];
}

/**
 * Runs that are accepted now and done later, and that survive a restart. Follow and cancel them through `runs`.
 * With URATORI_DATABASE_URL, any worker on any machine may take them.
 */
export class Queue {
  readonly #parts: Assembly;

  constructor(parts: Assembly) {
    this.#parts = parts;
  }

  /** Whether the queue is in PostgreSQL, for `uratori worker` processes to work. */
  get isShared(): boolean {
    return this.#parts.databaseUrl !== undefined;
  }

  /** Stores a run as `queued` and gives its id. Throws a UsageError, or `queue_full` beyond `maxQueued`. */
  async submit(
    workflow: WorkflowName,
    input: string,
    { maxQueued, ...options }: Options & { maxQueued?: number } = {},
  ): Promise<string> {
    const { request } = this.#parts.prepare(workflow, input, options);
    // A folder on whichever worker happens to take the run is of use to nobody.
    if (this.isShared && !options.out) request.options.out = undefined;
    return this.#parts.queue.submit(request, maxQueued);
  }

  /** Puts a paused, stopped or failed run back in the queue, and gives its id. */
  async resume(id: string, options: Approval & { budget?: Budget } = {}): Promise<string> {
    const { budget, ...approval } = parseOptions(
      ResumeOptions.pick({ plan: true, comment: true, answers: true, proceed: true, budget: true }),
      options,
    );
    return this.#parts.queue.resume(id, { approval, budget });
  }

  /**
   * Works the queue in this process, beginning with the runs accepted before, until the agent is closed.
   * Between runs it embeds the agent's `docs`.
   */
  async work(options: WorkOptions = {}): Promise<void> {
    const { docs, data } = this.#parts.settings;
    checkDocs([...(docs ?? []), ...(data ?? [])]);
    const relocate = ({ options: named, ...request }: RunRequest): RunRequest => ({
      ...request,
      options: { ...named, docs: withOwn(named.docs, docs), data: withOwn(named.data, data) },
    });
    await this.#parts.queue.work({ ...this.#parts.revive(), relocate }, options);
    void embedWhileIdle(this.#parts, options.onError);
  }

  /** Stores a file. Its `id` can then stand in a run's `docs` or `data`. */
  async upload(name: string, content: Uint8Array): Promise<Upload> {
    return (await this.#parts.store()).uploads.put(name, content);
  }

  /** How a run would read an upload. Throws an error that says why, if it cannot be read. */
  async preview(id: string, read: ReadOptions = {}): Promise<Preview> {
    const { previewFile } = await import("./preview/preview.ts");
    const path = await (await this.#parts.store()).uploads.pathOf(id);
    return previewFile(path, read, this.#parts.closing);
  }

  /** The ids of the uploads that a run was given, for a follow-up to read too. */
  async uploadsOf(id: string): Promise<{ docs: string[]; data: string[] }> {
    const { docs = [], data = [] } = (await findRun(await this.#parts.store(), id)).request.options;
    return { docs: docs.filter(isUpload), data: data.filter(isUpload) };
  }
}
