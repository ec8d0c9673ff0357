import { createHash } from "node:crypto";
import type { Analysis } from "../../analysis/analysis.ts";
import type {
  Catalog,
  DataInput,
  Outcome,
  Success,
  TableDescription,
  TableInfo,
  Workspace,
} from "../../analysis/engine.ts";
import { openWorkspace } from "../../analysis/workspace.ts";
import { SourceError } from "../../core/errors.ts";
import type { RunContext } from "../../core/run-context.ts";
import type { Table } from "../../core/table.ts";
import type { CompiledWorkflow, Job, Workflow } from "../kit/workflow.ts";
import type { Computed, Input } from "./state.ts";

export interface AnalyzeJob extends Job {
  desk: Desk;
}

type Code = Pick<Analysis, "engine" | "code" | "after" | "exempt">;

export async function storedTable(files: Pick<RunContext["files"], "get">, name: string): Promise<Table> {
  const bytes = await files.get(name);
  if (!bytes) throw new Error(`The run's file ${name} is missing`);
  return JSON.parse(Buffer.from(bytes).toString()) as Table;
}

/**
 * The engines, for as long as the graph runs in this process. All that it does is a step that happens once a run, so
 * any node can ask again for a result, and a resumed run starts no engine until it has something new to compute.
 */
export class Desk {
  readonly #workspace: Workspace;
  /** The Python cells that this process has run. */
  readonly #cells = new Set<string>();
  #inputs = 0;

  constructor({ run, env }: Job) {
    const { lang, options } = run.request;
    this.#workspace = openWorkspace({ lang, env, unsandboxed: options.unsandboxed });
  }

  /** Takes in the inputs that it does not have yet. An address that cannot be fetched is a gap. */
  async load({ run, web }: Job, inputs: readonly Input[]): Promise<void> {
    const open = async (input: Input): Promise<DataInput[]> => {
      if ("stored" in input) return [{ table: await storedTable(run.files, input.stored) }];
      const { location, read } = input;
      if (!/^https?:/i.test(location)) return [{ path: location, read }];
      try {
        return [{ download: await web.download(run, location), read }];
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
        run.gap({ code: "data_unread", message: error.message });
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
  async run(run: RunContext, program: Code, grounds: string[] = []): Promise<{ step: string; outcome: Outcome }> {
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
  recall(run: RunContext, { step, analysis }: Computed): Promise<Success> {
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

/** Gives a graph's nodes a desk. The engines' processes end with the invocation, whether it finishes, pauses or fails. */
export function withDesk(wiring: Workflow): Workflow {
  return {
    compile(options): CompiledWorkflow {
      const compiled: CompiledWorkflow = wiring.compile(options);
      return {
        getGraphAsync: () => compiled.getGraphAsync(),
        async invoke(input, config): Promise<unknown> {
          const job = config.configurable?.job as Job;
          const desk = new Desk(job);
          try {
            return await compiled.invoke(input, {
              ...config,
              configurable: { ...config.configurable, job: { ...job, desk } },
            });
          } finally {
            await desk.close();
          }
        },
      };
    },
  };
}
