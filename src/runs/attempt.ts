import { join } from "node:path";
import type { Callbacks } from "@langchain/core/callbacks/manager";
import { READS_TABLES } from "../core/choices.ts";
import { UsageError } from "../core/errors.ts";
import type { EventBody, RunEvent } from "../core/event.ts";
import { otherAddressesOf } from "../core/model.ts";
import { SourceTable } from "../core/passage.ts";
import type { RunRequest } from "../core/request.ts";
import type { Result, Status } from "../core/result.ts";
import type { RunContext } from "../core/run-context.ts";
import { unlessAborted } from "../core/waiting.ts";
import { createLedger, missingTables } from "../evidence/ledger.ts";
import { nameOf } from "../search/docs.ts";
import type { CheckpointChange } from "../store/checkpoints.ts";
import { StorageError, SupersededError } from "../store/faults.ts";
import type { Change, Lease } from "../store/lease.ts";
import type { Ending, NewRun, Progress } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import type { WorkflowState } from "../workflows/kit/state.ts";
import type { EarlierRun, Resources } from "../workflows/kit/workflow.ts";
import { RunBudget } from "./budget.ts";
import { findDelivered } from "./find.ts";
import { isInside, writeFolder } from "./folder.ts";
import { Recorder, stamped } from "./recorder.ts";
import { labelled, listFiles, loadReport } from "./report-files.ts";
import { bareResult, errorOf, statusAtEnd } from "./results.ts";
import { isDelivered } from "./status.ts";
import { createContext, Steps } from "./steps.ts";
import { warmUp } from "./warm-up.ts";

/** How often a run looks whether another process has cancelled it or taken it over. */
const WATCH_MS = 500;
/** How long a failing run waits for the replies that it is still paying for. */
const DRAIN_MS = 120_000;

/** The reasons that a run's signal aborts with. Any other is the fault that stopped it. */
const STOPS = ["cancelled", "interrupted"] as const;

export interface AttemptSetup {
  store: Store;
  lease: Lease;
  run: NewRun & { progress: Progress; accepted: boolean };
  /** The number of the last event of earlier attempts; 0 for the first. */
  lastSeq: number;
  prepare(request: RunRequest): Resources | Promise<Resources>;
  relocate: ((request: RunRequest) => RunRequest) | undefined;
  control: AbortController;
  callbacks: Callbacks | undefined;
  onEvent(event: RunEvent): void;
}

/** The whole tables behind a run's evidence are kept among its files, under names that no result lists. */
const tableFileName = (id: string): string => `tables/${id}.json`;

function tableFile(table: SourceTable): { name: string; content: Buffer } {
  return { name: tableFileName(table.id), content: Buffer.from(JSON.stringify(table)) };
}

async function storedTables(store: Store, runId: string, ids: readonly string[]): Promise<SourceTable[]> {
  const files = await Promise.all(ids.map((id) => store.file(runId, tableFileName(id))));
  return files.flatMap((file) => (file ? SourceTable.parse(JSON.parse(new TextDecoder().decode(file))) : []));
}

/** One process's work on a run, from acquiring it to letting it go. */
export class Attempt {
  readonly #setup: AttemptSetup;
  readonly #budget: RunBudget;
  readonly #recorder: Recorder;
  readonly #progress: Progress;
  #seq: number;
  #steps: Steps | undefined;

  constructor(setup: AttemptSetup) {
    const { lease, run, lastSeq, control } = setup;
    this.#setup = setup;
    this.#seq = lastSeq;
    this.#progress = { ...run.progress };
    this.#budget = new RunBudget(run.request, run.progress);
    this.#recorder = new Recorder({
      lease,
      lastSeq,
      progress: () => this.#progressNow(),
      onEvent: (event) => {
        this.#seq = event.seq;
        setup.onEvent(event);
        if (event.type === "step.started" && (event.kind === "model" || event.label === "sql")) warmUp(run.request);
      },
      onFault: (error) => control.abort(error),
    });
  }

  /** Never rejects: whatever goes wrong is in the result. */
  async finish(): Promise<Result> {
    const { lease, run, control, onEvent } = this.#setup;
    const watch = setInterval(() => this.#watch(), WATCH_MS).unref();
    const ending = await this.#work().catch((error) => this.#stop(error));
    clearInterval(watch);
    control.abort("ended");

    const { status } = ending.result;
    // A delivered run needs its checkpoints no more: with a larger budget it is replayed from its journal.
    const tidying: Change[] = isDelivered(status) ? [{ type: "dropThread", thread: run.id }] : [];
    const returnsToQueue = status === "interrupted" && run.accepted;
    try {
      onEvent(await this.#recorder.close(returnsToQueue ? "queued" : status, ending, ...tidying));
      return ending.result;
    } catch (error) {
      await lease.abandon().catch(() => {});
      const result = ending.result.error ? ending.result : this.#unfinished(error);
      onEvent(stamped(run.id, this.#seq + 1, { type: "run.finished", status: result.status }));
      return result;
    }
  }

  async #work(): Promise<Ending> {
    const { store, run, lastSeq, control, callbacks } = this.#setup;
    const { signal } = control;
    signal.throwIfAborted();
    const request = await store.uploads.localize(this.#setup.relocate?.(run.request) ?? run.request);
    const [resources, { drive }] = await unlessAborted(
      Promise.all([this.#setup.prepare(request), import("./drive.ts")]),
      signal,
    );
    this.#recorder.emit({
      type: "run.started",
      workflow: run.request.workflow,
      lang: request.lang,
      resumed: lastSeq > 0,
      models: Object.fromEntries(Object.entries(resources.models).map(([role, model]) => [role, model.name])),
      sources: [
        ...(resources.sources?.names ?? []),
        ...(READS_TABLES.includes(request.workflow) ? (request.options.data ?? []).map(nameOf) : []),
        ...(resources.tools?.names ?? []),
      ],
      addresses: {
        ...otherAddressesOf(resources.models),
        ...resources.encoders.otherAddresses,
        ...resources.web.otherAddresses,
      },
    });

    const context = await this.#context(request, resources);
    const arrival = await drive({
      job: { ...resources, run: context, earlier: await this.#earlier(context) },
      checkpoints: store.checkpoints,
      save: (change) => this.#saveCheckpoint(change),
      approvals: run.progress.approvals,
      callbacks,
    });
    signal.throwIfAborted();
    if ("state" in arrival) return this.#deliver(arrival.state);
    Object.assign(this.#progress, arrival);
    return { result: this.#bare("paused"), evidence: [] };
  }

  async #context(request: RunRequest, { sources }: Resources): Promise<RunContext> {
    const { store, run, lastSeq, control } = this.#setup;
    const [journal, evidence] =
      lastSeq > 0 ? await Promise.all([store.journal(run.id), store.evidence(run.id)]) : [[], []];
    const recorder = this.#recorder;
    this.#steps = new Steps(journal, this.#budget, recorder, control.signal);
    // Changes are written in order, so evidence is in the store before any checkpoint that names it.
    const ledger = createLedger(evidence, async (items, tables) => {
      for (const table of tables) recorder.note({ type: "file", ...tableFile(table) });
      for (const item of items) recorder.note({ type: "evidence", item });
    });
    ledger.addTables(await storedTables(store, run.id, missingTables(evidence, ledger)));
    ledger.addTables((await sources?.tables(missingTables(evidence, ledger), control.signal)) ?? []);
    const shared = {
      id: run.id,
      request,
      signal: control.signal,
      ledger,
      canGather: () => this.#budget.canGather(),
      budgetLeft: () => this.#budget.left(),
      files: {
        async put(name: string, content: string | Uint8Array): Promise<void> {
          if (!isInside(name)) throw new Error(`A run's file cannot be named "${name}"`);
          await recorder.save({ type: "file", name, content: Buffer.from(content) });
        },
        get: (name: string) => store.file(run.id, name),
      },
    };
    return createContext(shared, this.#steps, (event) => this.#emit(event));
  }

  async #earlier({ ledger, request }: RunContext): Promise<EarlierRun | undefined> {
    if (!request.options.after) return undefined;
    const { store } = this.#setup;
    const { id, ending } = await findDelivered(store, request.options.after);
    const evidence = labelled(await store.evidence(id), ending.evidence);
    ledger.addTables(await storedTables(store, id, missingTables(evidence, ledger)));
    return { result: ending.result, evidence: await ledger.add(evidence), readFile: (name) => store.file(id, name) };
  }

  #emit(event: EventBody): void {
    if (event.type === "plan") this.#progress.plan = event.items;
    this.#recorder.emit(event);
  }

  /** Once the run is stopping, nodes see errors that a resumed run will not, so what they make of them is not kept. */
  async #saveCheckpoint(change: CheckpointChange): Promise<void> {
    if (this.#steps?.halted) return;
    // A task's ordinary output can travel with the checkpoint that follows: its steps are in the journal already.
    if (change.type === "taskWrites" && change.writes.every(({ ordinal }) => ordinal >= 0))
      return this.#recorder.note(change);
    // LangGraph would leave a rejection unhandled. The recorder has already stopped the run with it.
    await this.#recorder.save(change).catch(() => {});
  }

  async #deliver(state: WorkflowState): Promise<Ending> {
    const { store, run } = this.#setup;
    const { out, formats, instructions } = run.request.options;
    const { plan, gaps, warnings, evidence, outcome } = state;
    if (!outcome) throw new Error(`The ${run.request.workflow} workflow ended without an outcome`);
    const { found: _, files: delivered = [], ...deliverable } = outcome;
    const files = listFiles(delivered, formats);
    const result = { ...this.#bare(statusAtEnd(state)), plan, ...deliverable, files, gaps, warnings };
    if (!out) return { result, evidence };

    const folder = join(out, run.id);
    await this.#recorder.save();
    await writeFolder(folder, await loadReport(store, { result, evidence }), instructions);
    return {
      result: { ...result, files: files.map((file) => ({ ...file, path: join(folder, file.name) })) },
      evidence,
    };
  }

  async #stop(error: unknown): Promise<Ending> {
    const { control } = this.#setup;
    const cause = control.signal.aborted ? control.signal.reason : error;
    const impatience = setTimeout(() => control.abort(cause), DRAIN_MS);
    await this.#steps?.drain();
    clearTimeout(impatience);
    return { result: this.#unfinished(cause), evidence: [] };
  }

  #unfinished(cause: unknown): Result {
    const { run, control } = this.#setup;
    const stop = STOPS.find((reason) => reason === cause);
    if (stop) return this.#bare(stop);
    // A database that is out of reach for a moment is no fault of an accepted run: the queue takes it up again.
    const isOutage = cause === control.signal.reason && cause instanceof StorageError && cause.code === "storage";
    if (cause instanceof SupersededError || (isOutage && run.accepted))
      return { ...this.#bare("interrupted"), error: errorOf(cause) };
    // Wrong usage is part of the run's settings, which a resume would keep.
    return {
      ...this.#bare("failed"),
      error: errorOf(cause, cause instanceof UsageError ? undefined : run.id),
    };
  }

  async #watch(): Promise<void> {
    const { lease, control } = this.#setup;
    // A store that cannot be reached stops the run at its next write.
    const standing = await lease.standing().catch(() => "held");
    if (standing !== "held") control.abort(standing === "cancelled" ? standing : new SupersededError(lease.id));
  }

  #bare(status: Status): Result {
    return bareResult(this.#setup.run, status, this.#progressNow());
  }

  #progressNow(): Progress {
    return { ...this.#progress, ...this.#budget.used };
  }
}
