import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import { messageOf } from "../../core/errors.ts";
import type { Env } from "../../core/request.ts";
import type { OutsideTool } from "../outside.ts";
import type { McpServer } from "../settings.ts";
import type { McpConnection } from "./connection.ts";
import { expand } from "./variables.ts";

/** What one server offers a run. */
export interface ServerOffer {
  server: string;
  tools: OutsideTool[];
  /** The tools that may change something, and that the settings do not allow. */
  withheld: string[];
  secrets: string[];
  failure?: string;
}

interface Session {
  connection: McpConnection;
  tools: Tool[];
}

/** An agent's MCP servers. Each is connected when a run first needs it, and again only after it has gone. */
export class McpServers {
  readonly #settings: Map<string, McpServer>;
  readonly #env: Env;
  readonly #sessions = new Map<string, Promise<Session>>();
  readonly #closing = new AbortController();

  constructor(settings: Record<string, McpServer>, env: Env) {
    this.#settings = new Map(Object.entries(settings).filter(([, server]) => !server.disabled));
    this.#env = env;
  }

  get names(): string[] {
    return [...this.#settings.keys()];
  }

  /** Throws a UsageError for a variable that is not set, or an address that is none. */
  check(): void {
    for (const [name, server] of this.#settings) expand(name, server, this.#env);
  }

  list(): Promise<ServerOffer[]> {
    return Promise.all([...this.#settings].map(([name, server]) => this.#list(name, server)));
  }

  async close(): Promise<void> {
    this.#closing.abort(new Error("The agent has been closed."));
    await Promise.allSettled([...this.#sessions.values()].map(async (session) => (await session).connection.close()));
  }

  async #list(name: string, server: McpServer): Promise<ServerOffer> {
    const { allow = [], only, secrets } = expand(name, server, this.#env);
    const listing = { server: name, tools: [], withheld: [], secrets };
    let offered: Tool[];
    try {
      offered = (await this.#session(name, server)).tools.filter((tool) => only?.includes(tool.name) ?? true);
    } catch (error) {
      return { ...listing, failure: messageOf(error) };
    }
    const mayRun = (tool: Tool): boolean =>
      tool.annotations?.readOnlyHint === true || allow.includes(tool.name) || allow.includes("*");
    const tools = offered.filter(mayRun).map(
      (tool): OutsideTool => ({
        name: tool.name,
        description: tool.description ?? tool.title ?? tool.name,
        parameters: tool.inputSchema,
        invoke: (args, call) => this.#use(name, server, (connection) => connection.call(tool.name, args, call)),
      }),
    );
    return { ...listing, tools, withheld: offered.filter((tool) => !mayRun(tool)).map((tool) => tool.name) };
  }

  async #use<T>(name: string, server: McpServer, work: (connection: McpConnection) => Promise<T>): Promise<T> {
    const attempt = async (): Promise<T> => work((await this.#session(name, server)).connection);
    const { isSessionLost } = await import("./connection.ts");
    return attempt().catch((error: unknown) => (isSessionLost(error) ? attempt() : Promise.reject(error)));
  }

  async #session(name: string, server: McpServer): Promise<Session> {
    const known = this.#sessions.get(name);
    const session = await known?.catch(() => undefined);
    if (session?.connection.isAlive) return session;
    // Another caller may have begun to connect meanwhile.
    const current = this.#sessions.get(name);
    if (current && current !== known) return current;
    const opening = this.#connect(name, server, session?.connection);
    this.#sessions.set(name, opening);
    return opening;
  }

  async #connect(name: string, server: McpServer, lost: McpConnection | undefined): Promise<Session> {
    const [{ McpConnection }] = await Promise.all([import("./connection.ts"), lost?.close()]);
    const connection = new McpConnection(expand(name, server, this.#env));
    return { connection, tools: await connection.open(this.#closing.signal) };
  }
}
