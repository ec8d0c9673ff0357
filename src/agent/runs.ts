import { z } from "zod";
import { FORMATS, type Format } from "../core/choices.ts";
import { UsageError } from "../core/errors.ts";
import type { RunEvent } from "../core/event.ts";
import type { LabelledEvidence } from "../core/passage.ts";
import { Approval } from "../core/request.ts";
import type { Result, RunSummary } from "../core/result.ts";
import { findDelivered, findRun } from "../runs/find.ts";
import { writeFolder } from "../runs/folder.ts";
import type { RunDiff } from "../runs/history/diff.ts";
import { type FollowOptions, follow } from "../runs/history/follow.ts";
import { listRuns } from "../runs/history/list.ts";
import { type Pruned, prune, type Retention } from "../runs/history/prune.ts";
import { type Turn, threadOf } from "../runs/history/thread.ts";
import { type TimelineEntry, timelineOf } from "../runs/history/timeline.ts";
import type { Verification } from "../runs/history/verify.ts";
import { cancelRun } from "../runs/lifecycle.ts";
import { isRendered, labelled, loadReport, REPORT_FILES, renderFile } from "../runs/report-files.ts";
import { resultSoFar } from "../runs/results.ts";
import type { Run } from "../runs/runner.ts";
import { withoutAdvice } from "../runs/sendable.ts";
import type { JournalEntry } from "../store/records.ts";
import type { Assembly } from "./assembly.ts";
import { Options, parseOptions } from "./options.ts";

/** An answer to a paused plan, limits to replace the run's own, and what could not be stored with it. */
export const ResumeOptions = Options.extend(Approval.shape);
export type ResumeOptions = z.input<typeof ResumeOptions>;

const ListOptions = z.strictObject({
  limit: z.int().positive().optional(),
  before: z.string().optional(),
  matching: z.string().optional(),
});

/** The history of runs. Wherever an id is asked for, a unique prefix will do; an unknown one is a UsageError. */
export class Runs {
  readonly #parts: Assembly;

  constructor(parts: Assembly) {
    this.#parts = parts;
  }

  /** Newest first. `before` is the id of the last run on the previous page; `matching` has words of the input or of files' names. */
  async list(options: z.input<typeof ListOptions> = {}): Promise<RunSummary[]> {
    return listRuns(await this.#parts.store(), parseOptions(ListOptions, options));
  }

  /** The result; for a run that is not over, its status, plan and usage so far. */
  async get(id: string): Promise<Result> {
    return resultSoFar(await findRun(await this.#parts.store(), id));
  }

  /** Every event so far, and then new ones until the run stops, whichever process works on it. */
  async *events(id: string, options: FollowOptions = {}): AsyncGenerator<RunEvent> {
    const store = await this.#parts.store();
    yield* follow(store, (await findRun(store, id)).id, options);
  }

  /** Goes on in this process, with the run's own settings, and repeats no step that had finished. */
  async resume(id: string, options: ResumeOptions = {}): Promise<Run> {
    const { plan, comment, answers, proceed, ...given } = parseOptions(ResumeOptions, options);
    const supplies = this.#parts.revive(given);
    const approval = { plan, comment, answers, proceed };
    return this.#parts.runner.resume(id, { ...supplies, approval, budget: given.budget });
  }

  /** Stops a run, whichever process has it, and gives its result so far. A run that is over stays as it is. */
  async cancel(id: string): Promise<Result> {
    const store = await this.#parts.store();
    const run = await findRun(store, id);
    const own = this.#parts.runner.active(run.id);
    own?.cancel();
    await (own?.result ?? cancelRun(store, run));
    return this.get(run.id);
  }

  /** The evidence under the labels that the claims cite. Empty until the run has a report. */
  async evidence(id: string): Promise<LabelledEvidence[]> {
    const store = await this.#parts.store();
    const run = await findRun(store, id);
    return labelled(await store.evidence(run.id), run.ending?.evidence ?? []);
  }

  /** A run with those that it follows and those that follow it, oldest first, each with its options. */
  async thread(id: string): Promise<Turn[]> {
    const store = await this.#parts.store();
    return threadOf(store, await findRun(store, id));
  }

  /** One of the result's `files`, or report.docx; undefined for any other name. `advice` is that on flags. */
  async file(id: string, name: string, { advice = true } = {}): Promise<Uint8Array | undefined> {
    const store = await this.#parts.store();
    const run = await findRun(store, id);
    const { files } = resultSoFar(run);
    if (!run.ending || files.length === 0) return undefined;
    if (isRendered(name)) {
      const report = await loadReport(store, run.ending);
      return renderFile(advice ? report : withoutAdvice(report), name);
    }
    return files.some((file) => file.name === name) ? store.file(run.id, name) : undefined;
  }

  async timeline(id: string): Promise<TimelineEntry[]> {
    const store = await this.#parts.store();
    return timelineOf(await store.events((await findRun(store, id)).id));
  }

  /** Every finished model call, search and tool call, with its request and reply, oldest first. */
  async calls(id: string): Promise<JournalEntry[]> {
    const store = await this.#parts.store();
    const journal = await store.journal((await findRun(store, id)).id);
    return journal.sort((a, b) => a.at.localeCompare(b.at) || a.key.localeCompare(b.key, "en", { numeric: true }));
  }

  /** Checks a run's text again against its stored evidence, offline. */
  async verify(id: string): Promise<Verification> {
    const store = await this.#parts.store();
    const { ending, request } = await findDelivered(store, id);
    const { verifyReport } = await import("../runs/history/verify.ts");
    return verifyReport(await loadReport(store, ending), request.options.instructions);
  }

  /** The same for a run's folder, from anywhere. It also notices any file that was changed. */
  async verifyFolder(path: string): Promise<Verification> {
    return (await import("../runs/history/verify-folder.ts")).verifyFolder(path);
  }

  async diff(before: string, after: string): Promise<RunDiff> {
    const store = await this.#parts.store();
    const [first, second] = [await findDelivered(store, before), await findDelivered(store, after)];
    const { diffRuns } = await import("../runs/history/diff.ts");
    return diffRuns(await loadReport(store, first.ending), await loadReport(store, second.ending));
  }

  /** The report as one file. */
  async export(id: string, format: Format): Promise<Uint8Array> {
    const store = await this.#parts.store();
    const report = await loadReport(store, (await findDelivered(store, id)).ending);
    const content = FORMATS.includes(format) && (await renderFile(report, REPORT_FILES[format]));
    if (content) return content;
    throw new UsageError("bad_option", `There is no format "${format}".`, `Use one of: ${FORMATS.join(", ")}.`);
  }

  /** Writes the run's standalone folder at `path`. */
  async exportFolder(id: string, path: string): Promise<void> {
    const store = await this.#parts.store();
    const { ending, request } = await findDelivered(store, id);
    await writeFolder(path, await loadReport(store, ending), request.options.instructions);
  }

  /** Removes the runs that `keep` does not cover, with the files that they wrote. Runs underway are never removed. */
  async prune(keep: Retention, { dryRun = false }: { dryRun?: boolean } = {}): Promise<Pruned[]> {
    return prune(await this.#parts.store(), keep, dryRun);
  }
}
