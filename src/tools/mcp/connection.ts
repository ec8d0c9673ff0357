import { isDeepStrictEqual } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport, StreamableHTTPError } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { CallToolResult, Tool } from "@modelcontextprotocol/sdk/types.js";
import manifest from "../../../package.json" with { type: "json" };
import { messageOf } from "../../core/errors.ts";
import { connectionFault, jsonOrUndefined } from "../../core/http.ts";
import { within } from "../../core/waiting.ts";
import type { Returned, ToolCallScope } from "../outside.ts";
import { withoutSecrets } from "../secrets.ts";
import type { Arguments } from "../tool.ts";
import type { Expanded } from "./variables.ts";

/** Long enough for `npx` to fetch a server. */
const CONNECT_MS = 60_000;
const GOODBYE_MS = 1000;
/** The caller's signal is what limits a call. */
const NO_TIMEOUT = 2 ** 31 - 1;
const MOST_PAGES = 20;
const LAST_WORDS = 300;

function textOf({ content }: CallToolResult): string {
  const blocks = content.map((block) => {
    if (block.type === "text") return block.text;
    if (block.type === "resource_link") return `${block.name}: ${block.uri}`;
    return block.type === "resource" && "text" in block.resource ? block.resource.text : "";
  });
  return blocks.filter(Boolean).join("\n\n");
}

/** A reply's text and its structured content, each unless it only repeats the other. */
function returnedIn(result: CallToolResult): Returned {
  const [text, data = {}] = [textOf(result), result.structuredContent];
  const values = Object.values(data);
  if (values.length === 0 || (values.length === 1 && values[0] === text)) return { value: text };
  const parsed = jsonOrUndefined(text);
  const isRepeat = !text || [data, ...values].some((value) => isDeepStrictEqual(value, parsed));
  return isRepeat ? { value: data } : { value: text, data };
}

/** The server has restarted, and did not run the request. The protocol says 404; the reference servers say 400. */
export function isSessionLost(error: unknown): boolean {
  return error instanceof StreamableHTTPError && (error.code === 404 || error.code === 400);
}

/** One session with one server. */
export class McpConnection {
  /** False once the server has gone, or has forgotten the session. */
  isAlive = true;
  readonly #client = new Client({ name: manifest.name, version: manifest.version });
  readonly #transport: StdioClientTransport | StreamableHTTPClientTransport;
  readonly #secrets: readonly string[];
  #stderr = "";

  constructor({ command = "", args, env, cwd, url, headers, secrets }: Expanded) {
    this.#secrets = secrets;
    this.#client.onclose = (): void => {
      this.isAlive = false;
    };
    if (url) {
      this.#transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
      return;
    }
    // The SDK adds PATH, HOME and a few more to `env`. Our own keys are not among them.
    this.#transport = new StdioClientTransport({ command, args, env, cwd, stderr: "pipe" });
    this.#transport.stderr?.on("data", (chunk) => {
      this.#stderr = (this.#stderr + chunk).slice(-20 * LAST_WORDS);
    });
  }

  /** Connects, and gives the server's tools. */
  async open(signal: AbortSignal): Promise<Tool[]> {
    try {
      return await within(CONNECT_MS, signal, async (limit) => {
        await this.#client.connect(this.#transport, { signal: limit });
        const tools: Tool[] = [];
        let cursor: string | undefined;
        for (let page = 0; page < MOST_PAGES && (page === 0 || cursor); page++) {
          const listed = await this.#client.listTools({ cursor }, { signal: limit });
          tools.push(...listed.tools);
          cursor = listed.nextCursor;
        }
        return tools;
      });
    } catch (error) {
      await this.close();
      const told = (text: string): string => withoutSecrets(text, this.#secrets).replace(/\s+/g, " ").trim();
      const status = error instanceof StreamableHTTPError && Number(error.code) > 0 ? `HTTP ${error.code}: ` : "";
      const cause = told(connectionFault(error) ?? messageOf(error)).slice(0, LAST_WORDS);
      const said = told(/^\w*Error\b.*/m.exec(this.#stderr)?.[0] ?? this.#stderr).slice(-LAST_WORDS);
      throw new Error(`${status}${cause}${said && ` (${said})`}`);
    }
  }

  async call(name: string, args: Arguments, { signal, onProgress }: ToolCallScope): Promise<Returned> {
    const result = (await this.#client
      .callTool({ name, arguments: args }, undefined, { signal, onprogress: onProgress, timeout: NO_TIMEOUT })
      .catch((error: unknown) => {
        if (isSessionLost(error) || connectionFault(error)) this.isAlive = false;
        throw error;
      })) as CallToolResult;
    if (result.isError) throw new Error(textOf(result));
    return returnedIn(result);
  }

  async close(): Promise<void> {
    const transport = this.#transport;
    this.isAlive = false;
    // Closing aborts a farewell that gets no answer.
    const impatience = setTimeout(() => this.#client.close(), GOODBYE_MS);
    if (transport instanceof StreamableHTTPClientTransport) await transport.terminateSession().catch(() => {});
    clearTimeout(impatience);
    await this.#client.close();
  }
}
