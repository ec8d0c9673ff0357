import { mkdtempSync, realpathSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { FatalError, SourceError } from "../core/errors.ts";
import type { Notice } from "../core/result.ts";
import { damagedFile } from "../readers/messages.ts";
import { uniqueNames } from "../tables/header.ts";
import type {
  Catalog,
  DataInput,
  EngineLimits,
  EngineOutcome,
  Program,
  Success,
  TableDescription,
  TableInfo,
  Workspace,
  WorkspaceOptions,
} from "./engine.ts";
import { filesOf, nameOf, skippedNotice, stageInput } from "./inputs.ts";
import { DEFAULT_LIMITS, ProgramError } from "./limits.ts";
import { dataNotLoaded } from "./messages.ts";
import type { Repl } from "./python/repl.ts";
import { DuckDb, QueryError } from "./sql/database.ts";
import { describe } from "./sql/describe.ts";
import { identifier, literal } from "./sql/quote.ts";
import { runSql } from "./sql/run.ts";
import { type Stack, stacksOf } from "./stacking.ts";
import { Stage, type Staged } from "./staging.ts";

export function openWorkspace(options: WorkspaceOptions = {}): Workspace {
  return new LocalWorkspace(options);
}

/** With no generated code to blame, a failure of the engine is the user's to know. */
function notLoaded(error: unknown): never {
  if (!(error instanceof ProgramError)) throw error;
  throw dataNotLoaded.error(FatalError, { cause: error.message }, error);
}

class LocalWorkspace implements Workspace {
  private readonly options: WorkspaceOptions;
  private readonly lang: string;
  private readonly limits: EngineLimits;
  private readonly inTurn = pLimit(1);
  private readonly closing = new AbortController();
  private readonly waiting: DataInput[] = [];
  private readonly skipped: Notice[] = [];
  private readonly counts = new Map<string, number>();
  private readonly descriptions = new Map<Staged | Stack, TableDescription>();
  private tables: Staged[] = [];
  private stacks: Stack[] = [];
  private scratch: Stage | undefined;
  private database: DuckDb | undefined;
  /** Whether the database's views, and the files that it may read, are those of `tables`. */
  private isCurrent = false;
  private repl: Repl | undefined;

  constructor(options: WorkspaceOptions) {
    this.options = options;
    this.lang = options.lang ?? "en";
    this.limits = { ...DEFAULT_LIMITS, ...options.limits };
    this.add(options.inputs ?? []);
  }

  add(inputs: readonly DataInput[]): void {
    this.waiting.push(...inputs);
  }

  list(signal?: AbortSignal): Promise<Catalog<TableInfo>> {
    return this.withDatabase(signal, async () => ({ tables: this.infos(), skipped: [...this.skipped] })).catch(
      notLoaded,
    );
  }

  describe(signal?: AbortSignal): Promise<Catalog<TableDescription>> {
    return this.withDatabase(signal, async (database, signal) => {
      const tables: TableDescription[] = [];
      const allBytes = this.tables.reduce((sum, { bytes }) => sum + bytes, 0);
      for (const table of [...this.tables, ...this.stacks]) {
        const file = this.tables.find((staged) => staged === table) ?? { bytes: allBytes };
        const description = this.descriptions.get(table) ?? (await describe(database, table.info, file, signal));
        this.descriptions.set(table, description);
        this.counts.set(description.name, description.rows);
        tables.push(description);
      }
      return { tables, skipped: [...this.skipped] };
    }).catch(notLoaded);
  }

  async run(program: Program, signal?: AbortSignal): Promise<EngineOutcome> {
    try {
      return await this.withDatabase(signal, (database, signal) =>
        program.engine === "sql"
          ? runSql(program, { database, tables: this.infos(), counts: this.counts, signal })
          : this.runCell(program, database, signal),
      );
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      const isLost = program.engine === "python" && this.repl?.alive === false;
      const message = isLost ? `${error.message} Python starts afresh, without its variables.` : error.message;
      return { ok: false, reason: error.reason, message };
    }
  }

  pack(table: string, signal?: AbortSignal): Promise<Uint8Array> {
    return this.withDatabase(signal, async (database, signal) => {
      const copy = this.stage.newFile("csv.gz");
      await database.own(`COPY ${identifier(table)} TO ${literal(copy)} (HEADER, COMPRESSION gzip)`, signal);
      return readFile(copy);
    }).catch(notLoaded);
  }

  async close(): Promise<void> {
    this.closing.abort(new Error("The workspace is closed."));
    await this.inTurn(async () => {
      await Promise.all([this.database?.close(), this.repl?.close()]);
      if (this.scratch) await rm(this.scratch.folder, { recursive: true, force: true });
    });
  }

  private get stage(): Stage {
    this.scratch ??= new Stage(realpathSync(mkdtempSync(join(tmpdir(), "uratori-"))));
    return this.scratch;
  }

  private infos(): TableInfo[] {
    return [...this.tables, ...this.stacks].map(({ info }) => info);
  }

  private withDatabase<T>(
    given: AbortSignal | undefined,
    work: (database: DuckDb, signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const signal = AbortSignal.any(given ? [given, this.closing.signal] : [this.closing.signal]);
    return this.inTurn(async () => {
      // Each turn uses up one of a table's few ways of being read, so the turns come to an end.
      for (;;) {
        signal.throwIfAborted();
        try {
          return await work(await this.connect(signal), signal);
        } catch (error) {
          signal.throwIfAborted();
          const unclean =
            error instanceof QueryError && this.tables.find(({ file, reread }) => reread && error.concerns(file));
          if (!unclean) throw error;
          await this.replace(unclean, signal);
        }
      }
    });
  }

  private async replace(table: Staged, signal: AbortSignal): Promise<void> {
    const { name, source, carried } = table.info;
    const again = (await table.reread?.(signal).catch((error) => this.skip(source.title, error))) ?? [];
    // The file may turn out to hold further tables.
    const wanted = [...this.tables, ...again.slice(1)].map(({ info }) => info.name);
    const names = [name, ...uniqueNames(wanted).slice(this.tables.length)];
    const replacements = again.map((staged, at) => ({
      ...staged,
      info: { ...staged.info, name: names[at] ?? name, carried },
    }));
    this.tables = this.tables.flatMap((other) => (other === table ? replacements : [other]));
    this.counts.delete(name);
    this.isCurrent = false;
  }

  /** Locking a database cannot be undone, so new tables get a new process. It starts while they are being read. */
  private async connect(signal: AbortSignal): Promise<DuckDb> {
    if (this.database?.alive && this.isCurrent && this.waiting.length === 0) return this.database;
    this.isCurrent = false;
    const old = this.database?.close();
    const database = new DuckDb(this.stage.folder, this.limits);
    this.database = database;
    await old;
    await this.stageWaiting(signal);
    await database.open(
      this.tables.map(({ file }) => file),
      signal,
    );
    for (const table of this.tables) await this.createView(table, database, signal);
    this.stacks = stacksOf(this.tables.map(({ info }) => info));
    for (const { info, select } of this.stacks) {
      this.counts.delete(info.name);
      await database.own(`CREATE VIEW ${identifier(info.name)} AS ${select}`, signal);
    }
    this.isCurrent = true;
    return database;
  }

  private async stageWaiting(signal: AbortSignal): Promise<void> {
    for (let input = this.waiting[0]; input; input = this.waiting[0]) {
      const staged: Staged[] = [];
      const skip =
        (source: DataInput): ((error: unknown) => never[]) =>
        (error) =>
          this.skip(nameOf(source), error) ?? [];
      for (const file of await filesOf(input).catch(skip(input))) {
        staged.push(...(await stageInput(file, this.stage, this.lang, signal).catch(skip(file))));
      }
      for (const table of staged) {
        const [name = "data"] = uniqueNames([...this.tables, table].map(({ info }) => info.name || "data")).slice(-1);
        this.tables.push({ ...table, info: { ...table.info, name, carried: input.carried } });
      }
      this.waiting.shift();
    }
  }

  private async createView(table: Staged, database: DuckDb, signal: AbortSignal): Promise<void> {
    const { info, select, rows } = table;
    if (rows !== undefined) this.counts.set(info.name, rows);
    try {
      await database.own(`CREATE VIEW ${identifier(info.name)} AS ${select}`, signal);
      if (info.columns.length > 0) return;
      const { columns } = await database.own(`FROM ${identifier(info.name)} LIMIT 0`, signal);
      info.columns = columns.map((column) => ({ ...column, unit: null }));
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      this.tables = this.tables.filter((other) => other !== table);
      this.skip(info.source.title, damagedFile.error(SourceError, { file: info.source.title, kind: "Parquet" }, error));
    }
  }

  private skip(name: string, error: unknown): undefined {
    if (!(error instanceof SourceError)) throw error;
    this.skipped.push(skippedNotice(name, error, this.lang));
  }

  private async runCell(program: Program, database: DuckDb, signal: AbortSignal): Promise<Success> {
    const [{ Repl }, { runPython }] = await Promise.all([import("./python/repl.ts"), import("./python/run.ts")]);
    const { limits, counts, options } = this;
    if (!this.repl?.alive) {
      const folder = mkdtempSync(join(this.stage.folder, "python-"));
      this.repl = await Repl.start(
        { env: options.env ?? {}, unsandboxed: options.unsandboxed ?? false, limits, folder },
        signal,
      );
    }
    const { repl } = this;
    for (const info of this.infos().filter(({ name }) => !repl.loaded.has(name))) {
      const copy = this.stage.newFile("csv");
      const { rows } = await database.own(`COPY ${identifier(info.name)} TO ${literal(copy)} (HEADER)`, signal);
      counts.set(info.name, Number(rows[0]?.[0]));
      await repl.load(info, copy, signal).finally(() => rm(copy));
    }
    return runPython(program, { repl, tables: this.infos(), counts, limits, signal });
  }
}
