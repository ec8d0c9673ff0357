import type { StructuredTool } from "@langchain/core/tools";
import type { WorkflowName } from "../core/choices.ts";
import { type ReadOptions, readOptionsOf } from "../core/request.ts";
import type { Run } from "../runs/runner.ts";
import { type AsToolOptions, asTool } from "./as-tool.ts";
import { Assembly } from "./assembly.ts";
import { type Indexed, type IndexOptions, index } from "./indexing.ts";
import type { Inspection } from "./inspect.ts";
import type { AgentOptions, Options } from "./options.ts";
import { Queue } from "./queue.ts";
import { Runs } from "./runs.ts";
import { type SearchHit, type SearchOptions, search } from "./search.ts";

/**
 * The agent. Each workflow starts at once and gives a `Run`, whose `result` resolves for every status.
 * Wrong usage throws a `UsageError`.
 */
export class Uratori {
  /** Earlier runs: their results, events and files, and ways to resume, verify, compare and remove them. */
  readonly runs: Runs;
  /** Runs that are accepted now and done later, by this process or by workers. */
  readonly queue: Queue;
  readonly #parts: Assembly;

  constructor(options: AgentOptions = {}) {
    this.#parts = new Assembly(options);
    this.runs = new Runs(this.#parts);
    this.queue = new Queue(this.#parts);
  }

  /** Plans, researches in parallel, reflects, and writes a cited report. */
  research(question: string, options?: Options): Run {
    return this.#start("research", question, options);
  }

  /** Finds or reads data, computes, and writes CSV files, charts and a report. */
  analyze(request: string, options?: Options): Run {
    return this.#start("analyze", request, options);
  }

  /** Plans steps, runs them with tools, and replans. */
  solve(task: string, options?: Options): Run {
    return this.#start("solve", task, options);
  }

  /** Drafts, critiques and revises. */
  write(task: string, options?: Options): Run {
    return this.#start("write", task, options);
  }

  /** A short answer, reviewed before it is given. */
  ask(question: string, options?: Options): Run {
    return this.#start("ask", question, options);
  }

  /** Checks someone else's text against sources. It annotates, and removes nothing. */
  check(text: string, options?: Options): Run {
    return this.#start("check", text, options);
  }

  /** The passages that retrieval finds, best first. It starts no run and calls no model. */
  search(query: string, options?: SearchOptions): Promise<SearchHit[]> {
    return search(this.#parts, query, options);
  }

  /** Downloads the encoders, and indexes `docs` by words and by meaning, ahead of a run. */
  index(options?: IndexOptions): Promise<Indexed> {
    return index(this.#parts, options);
  }

  /** How a data file, at a path or an address, is read: its tables, their columns, and what was unclear. */
  async inspect(path: string, read?: ReadOptions): Promise<Inspection> {
    const { inspect } = await import("./inspect.ts");
    const options = this.#parts.withDefaults();
    return inspect(path, { ...options, read: { ...readOptionsOf(options, path), ...read } }, this.#parts.env);
  }

  /** A workflow as a LangChain tool for another graph, whose callbacks and signal it inherits. */
  asTool(workflow: WorkflowName, options?: AsToolOptions): StructuredTool {
    return asTool(workflow, (input, given) => this.#start(workflow, input, given), options);
  }

  /** Interrupts the runs that are under way, which can be resumed later, and closes the database. */
  close(): Promise<void> {
    return this.#parts.close();
  }

  #start(workflow: WorkflowName, input: string, options?: Options): Run {
    const { request, supplies } = this.#parts.prepare(workflow, input, options);
    return this.#parts.runner.start(request, supplies);
  }
}
