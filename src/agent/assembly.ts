import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { WorkflowName } from "../core/choices.ts";
import type { Encoders } from "../core/encoders.ts";
import type { Models } from "../core/model.ts";
import type { Env, RunOptions, RunRequest } from "../core/request.ts";
import type { Web } from "../core/sources.ts";
import { LocalEncoders, NO_ENCODERS } from "../encoders/encoders.ts";
import { createEmbedder } from "../models/embeddings.ts";
import { createModels } from "../models/models.ts";
import { Housekeeper } from "../runs/history/housekeeper.ts";
import { RunQueue } from "../runs/queue/queue.ts";
import { Runner, type Supplies } from "../runs/runner.ts";
import { withEmbedder } from "../search/hosted-embeddings.ts";
import { Library } from "../search/library.ts";
import { HybridRelevance } from "../search/relevance/relevance.ts";
import { createWeb } from "../search/web/web.ts";
import { openStore } from "../store/open.ts";
import type { Store } from "../store/store.ts";
import { isUpload } from "../store/uploads.ts";
import { McpServers } from "../tools/mcp/servers.ts";
import type { Toolbox } from "../tools/tool.ts";
import { toolboxOf } from "../tools/toolbox.ts";
import type { Resources } from "../workflows/kit/workflow.ts";
import { AgentOptions, Options, parseOptions } from "./options.ts";
import { buildRequest } from "./request.ts";
import { checkRequirements, checkToolsGiven, usesTools } from "./requirements.ts";

/** The one place where the parts are put together. The `Uratori` class is its public face. */
export class Assembly {
  readonly settings: AgentOptions;
  readonly env: Env;
  readonly home: string;
  readonly databaseUrl: string | undefined;
  readonly localEncoders: LocalEncoders;
  readonly library: Library;
  readonly runner: Runner;
  readonly queue: RunQueue;
  readonly #housekeeper: Housekeeper;
  readonly #servers: McpServers;
  readonly #closing = new AbortController();
  #store: Promise<Store> | undefined;

  constructor(options: AgentOptions) {
    const settings = parseOptions(AgentOptions, options);
    this.env = settings.env ?? process.env;
    // A machine whose owner has turned the encoders off downloads nothing, whatever keys a program passes.
    const encoders = this.env.URATORI_ENCODERS || process.env.URATORI_ENCODERS || undefined;
    this.settings = { ...parseOptions(AgentOptions, { encoders }, "URATORI_ENCODERS"), ...settings };
    const home = this.settings.home ?? (this.env.URATORI_HOME || join(homedir(), ".uratori"));
    this.home = home === ":memory:" ? home : resolve(home);
    this.localEncoders = new LocalEncoders(this.env);
    this.library = new Library(this.home);
    this.#servers = new McpServers(this.settings.mcpServers ?? {}, this.env);
    this.databaseUrl = (home !== ":memory:" && this.env.URATORI_DATABASE_URL) || undefined;
    const store = (): Promise<Store> => this.store();
    this.#housekeeper = new Housekeeper(store, this.settings.keep);
    this.runner = new Runner(store, () => this.#housekeeper.runEnded());
    this.queue = new RunQueue(store, this.runner, this.databaseUrl);
  }

  /** Aborts when the agent is closed. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  store(): Promise<Store> {
    this.#store ??= openStore({ home: this.home, databaseUrl: this.databaseUrl }).catch((error) => {
      // The cause may pass: a database that is restarting, a disk that is cleared.
      this.#store = undefined;
      throw error;
    });
    return this.#store;
  }

  /** A call's options over the constructor's. */
  withDefaults(options: Options = {}): Options {
    return { ...this.settings, ...parseOptions(Options, options) };
  }

  models({ model, roles, budget }: Options): Models {
    return createModels({ model, roles, budget, env: this.env, modelSettings: this.settings.modelSettings });
  }

  /** An agent that writes nothing downloads nothing. */
  encoders(
    { encoders, embeddings }: Pick<RunOptions, "encoders" | "embeddings">,
    { mayDownload = true } = {},
  ): Encoders {
    const local =
      encoders === "off"
        ? NO_ENCODERS
        : this.localEncoders.open({ mayDownload: mayDownload && this.home !== ":memory:" });
    return embeddings ? withEmbedder(local, createEmbedder(embeddings, this.env)) : local;
  }

  web({ search = "none", docs = [], data = [] }: Pick<RunOptions, "search" | "docs" | "data">): Web {
    const userUrls = [...docs, ...data].filter((doc) => typeof doc === "string").filter((doc) => /^https?:/i.test(doc));
    return createWeb({ search, env: this.env, userUrls });
  }

  /** A new run's request and parts. Wrong usage throws here, before anything is stored. */
  prepare(workflow: WorkflowName, input: string, given?: Options): { request: RunRequest; supplies: Supplies } {
    const options = this.withDefaults(given);
    const models = this.models(options);
    const tools = this.#toolbox(workflow, options, models);
    // Like the user's own documents, their tools take the place of the web unless they name a search.
    const search = options.search ?? (tools && "none");
    const request = { ...buildRequest(workflow, input, { ...options, search }, models), tools: tools?.names.slice() };
    const resources = this.#resources(request, models, tools);
    checkRequirements(request, resources);
    // An upload has a path only once the run has copied it out of the store, and a follow-up inherits its sources.
    const prepare: Supplies["prepare"] = (local) =>
      request.options.docs?.some(isUpload) || options.after ? this.#resources(local, models, tools) : resources;
    return { request, supplies: { prepare, signal: options.signal, callbacks: options.callbacks } };
  }

  /** The parts for a stored run: its own models by name, unless `given` replaces them or they were objects. */
  revive(given: Options = {}): Supplies {
    const options = this.withDefaults(given);
    const prepare = (request: RunRequest): Resources => {
      const objects = Object.entries(request.options.roles ?? {}).flatMap(([role]) => {
        const choice = options.roles?.[role as keyof Models] ?? options.model;
        return typeof choice === "object" ? [[role, choice]] : [];
      });
      const stored = given.model ? {} : { ...request.options.roles, ...Object.fromEntries(objects) };
      const roles = { ...stored, ...given.roles };
      const models = this.models({ model: given.model ?? "none", roles, budget: request.options.budget });
      const tools = this.#toolbox(request.workflow, options, models);
      if (usesTools(request.workflow, models)) checkToolsGiven(request, tools);
      return this.#resources(request, models, tools);
    };
    return { prepare, signal: options.signal, callbacks: options.callbacks };
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([this.queue.close(), this.runner.close()]);
    await this.#housekeeper.settle();
    await Promise.all([this.library.close(), this.#servers.close(), this.localEncoders.close()]);
    const store = await this.#store?.catch(() => undefined);
    this.#store = undefined;
    await store?.close();
  }

  #toolbox(workflow: WorkflowName, { tools = [], toolTimeoutSeconds }: Options, models: Models): Toolbox | undefined {
    if (!usesTools(workflow, models)) return undefined;
    this.#servers.check();
    return toolboxOf({ tools, servers: this.#servers, env: this.env, timeoutSeconds: toolTimeoutSeconds });
  }

  #resources({ options }: RunRequest, models: Models, tools: Toolbox | undefined): Resources {
    const web = this.web(options);
    const hasReader = Object.keys(models).length > 0;
    // A run with a chat model waits for no download.
    const encoders = this.encoders(options, { mayDownload: !hasReader });
    const relevance = new HybridRelevance(encoders, { hasReader });
    return {
      models,
      web,
      encoders,
      relevance,
      tools,
      env: this.env,
      sources: this.library.sourcesFor({ docs: options.docs, web, relevance }),
    };
  }
}
