import { createHash } from "node:crypto";
import { SourceError } from "../core/errors.ts";
import type { Env, ReadOptions, RunRequest } from "../core/request.ts";
import type { RunContext } from "../core/run-context.ts";
import type { Web } from "../core/sources.ts";
import type { Table } from "../core/table.ts";
import type {
  Analysis,
  Catalog,
  DataInput,
  EngineOutcome,
  Success,
  TableDescription,
  TableInfo,
  Workspace,
} from "./engine.ts";
import { fileNameOf, skippedNotice } from "./inputs.ts";
import { openWorkspace } from "./workspace.ts";

/** Where tables come from: the user's path or address, or a table kept among the run's files. */
export type TableInput = Pick<TableInfo, "carried"> & ({ location: string; read?: ReadOptions } | { stored: string });

type Code = Pick<Analysis, "engine" | "code" | "after" | "exempt">;

export async function storedTable(files: Pick<RunContext["files"], "get">, name: string): Promise<Table> {
  const bytes = await files.get(name);
  if (!bytes) throw new Error(`The run's file ${name} is missing`);
  return JSON.parse(Buffer.from(bytes).toString()) as Table;
}

/**
 * A run's tables and engines, while it runs in this process. All that it does is a step that happens once a run, so
 * any node can ask again for a result, and a resumed run starts no engine until it has something new to compute.
 */
export class TableSession {
  readonly #workspace: Workspace;
  /** The Python cells that this process has run. */
  readonly #cells = new Set<string>();
  #inputs = 0;
  #loaded = Promise.resolve();

  constructor({ lang, options }: RunRequest, env?: Env) {
    this.#workspace = openWorkspace({ lang, env, unsandboxed: options.unsandboxed });
  }

  /** Takes in the inputs that it does not have yet. An address that cannot be fetched is a gap. */
  load(from: { run: RunContext; web: Web }, inputs: readonly TableInput[]): Promise<void> {
    // Steps that run side by side share one session.
    this.#loaded = this.#loaded.then(() => this.#add(from, inputs));
    return this.#loaded;
  }

  async #add({ run, web }: { run: RunContext; web: Web }, inputs: readonly TableInput[]): Promise<void> {
    const open = async (input: TableInput): Promise<DataInput[]> => {
      const { carried } = input;
      if ("stored" in input) return [{ table: await storedTable(run.files, input.stored), carried }];
      const { location, read } = input;
      if (!/^https?:/i.test(location)) return [{ path: location, read, carried }];
      try {
        return [{ download: await web.download(run, location), read, carried }];
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
        run.gap(skippedNotice(fileNameOf(location), error, run.request.lang));
        return [];
      }
    };
    const added = (await Promise.all(inputs.slice(this.#inputs).map(open))).flat();
    if (added.length > 0) this.#workspace.add(added);
    this.#inputs = inputs.length;
  }

  list(run: RunContext): Promise<Catalog<TableInfo>> {
    const step = { kind: "code", label: "read tables", once: `list ${this.#inputs}`, local: true } as const;
    return run.step(step, ({ signal }) => this.#workspace.list(signal));
  }

  describe(run: RunContext): Promise<Catalog<TableDescription>> {
    const step = { kind: "code", label: "profile tables", once: `describe ${this.#inputs}`, local: true } as const;
    return run.step(step, ({ signal }) => this.#workspace.describe(signal));
  }

  /** `grounds` are the texts in which a constant counts as sourced. */
  async run(run: RunContext, program: Code, grounds: string[] = []): Promise<{ step: string; outcome: EngineOutcome }> {
    const { engine, code, after = [], exempt } = program;
    const hash = createHash("sha256").update(JSON.stringify([engine, code, after, exempt, this.#inputs]));
    const step = `code ${hash.digest("hex").slice(0, 24)}`;
    const outcome = await run.step(
      { kind: "code", label: engine, once: step, request: code, local: true },
      async ({ signal }) => {
        // After a resume the cells before this one were only replayed, so their variables have to be made again.
        for (const cell of after.filter((earlier) => !this.#cells.has(earlier))) {
          await this.#workspace.run({ engine, code: cell, grounds }, signal);
          this.#cells.add(cell);
        }
        const result = await this.#workspace.run({ engine, code, exempt, grounds }, signal);
        if (result.ok) this.#cells.add(code);
        else if (result.reason === "limit") this.#cells.clear();
        return result;
      },
    );
    return { step, outcome };
  }

  /** A result's rows and lineage, from the journal. */
  recall(run: RunContext, { step, analysis }: { step: string; analysis: Code }): Promise<Success> {
    return run.step({ kind: "code", label: analysis.engine, once: step, local: true }, () => {
      throw new Error(`The journal lacks the step "${step}"`);
    });
  }

  /** Too large for the journal, so it is no step. */
  pack(run: RunContext, table: string): Promise<Uint8Array> {
    return this.#workspace.pack(table, run.signal);
  }

  close(): Promise<void> {
    return this.#workspace.close();
  }
}
