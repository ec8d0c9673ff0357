import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

type Handler = (request: IncomingMessage, response: ServerResponse, body: string) => unknown;

/** Serves `handler` on loopback until the test ends, and gives its origin. */
export async function serve(handler: Handler): Promise<string> {
  const server = createServer(async (request, response) => {
    await handler(request, response, Buffer.concat(await request.toArray()).toString());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export function sendJson(response: ServerResponse, status: number, value: unknown, headers = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));
}

/** The origin of a server of ours that has just stopped, so that connections to it are refused. */
export async function stoppedServer(): Promise<string> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return `http://127.0.0.1:${port}`;
}

/** A server that gives these replies in turn, repeating the last, and keeps the requests. */
export async function serveInTurn(...replies: [status: number, body: unknown, headers?: object][]) {
  // biome-ignore lint/suspicious/noExplicitAny: tests look into the raw request freely
  const requests: { url: URL; headers: IncomingMessage["headers"]; body: any }[] = [];
  const origin = await serve((request, response, text) => {
    requests.push({ url: new URL(request.url!, origin), headers: request.headers, body: text && JSON.parse(text) });
    const [status, body, headers] = replies[Math.min(requests.length, replies.length) - 1]!;
    if (typeof body === "string") response.writeHead(status, { ...headers }).end(body);
    else sendJson(response, status, body, headers);
  });
  return { origin, requests };
}
