import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { createRequire } from "node:module";
import { McpServer, type ToolCallback } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createServer } from "@modelcontextprotocol/server-everything/dist/server/index.js";
import { sendJson, serve } from "./http.ts";

/** The settings that start one of the protocol's reference servers on stdio. */
export function referenceServer(name: "everything" | "filesystem", ...args: string[]) {
  const script = createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`);
  return { command: process.execPath, args: [script, ...args] };
}

/** The reference server over streamable HTTP, behind a token. Its own launcher would listen on every interface. */
export async function referenceOverHttp(token: string) {
  const sessions = new Map<unknown, StreamableHTTPServerTransport>();
  const requests: IncomingMessage[] = [];
  const origin = await serve(async (request, response, body) => {
    requests.push(request);
    const { authorization, "mcp-session-id": id } = request.headers;
    if (authorization !== `Bearer ${token}`) return sendJson(response, 401, { error: `Refused: ${authorization}` });
    if (id && !sessions.has(id)) return sendJson(response, 404, { error: "No such session" });
    const transport: StreamableHTTPServerTransport =
      sessions.get(id) ??
      new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (session) => void sessions.set(session, transport),
      });
    if (!id) await createServer().server.connect(transport);
    await transport.handleRequest(request, response, body ? JSON.parse(body) : undefined);
  });
  return { url: `${origin}/mcp`, sessions, requests };
}

/** A server over HTTP with one read-only tool, `lookup`. */
export async function serverWith(lookup: ToolCallback) {
  const origin = await serve(async (request, response, body) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const server = new McpServer({ name: "test", version: "1" });
    server.registerTool("lookup", { annotations: { readOnlyHint: true } }, lookup);
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response, JSON.parse(body));
  });
  return { mcpServers: { test: { url: `${origin}/mcp` } } };
}
