import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { describeSetup } from "../agent/setup.ts";
import { messageOf, UsageError } from "../core/errors.ts";
import { createApp } from "./app.ts";
import type { ServerOptions, Service } from "./service.ts";

/** How long requests that are underway may take to finish when the server stops. */
const GRACE_MS = 3000;

interface Server extends Pick<Service, "setup"> {
  origin: string;
  close(): Promise<void>;
}

function cannotListen(error: unknown, { host, port }: ServerOptions): UsageError {
  const isTaken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
  const message = isTaken ? `Port ${port} is in use.` : `Cannot listen on ${host}, port ${port}: ${messageOf(error)}`;
  return new UsageError("cannot_listen", message, `Choose another with --port${isTaken ? "" : " or --host"}.`);
}

/** Serves the API and the page. It accepts runs; working on them is up to the agent's queue. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const setup = await describeSetup(options.settings);
  const streams = new Set<AbortController>();
  const app = createApp({ ...options, setup, streams });
  // Its faster stand-ins for Request and Response would reach the models' clients too.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(options.port, options.host), "listening").catch((error) => {
    throw cannotListen(error, options);
  });

  const { address, port } = server.address() as AddressInfo;
  const host = address === "0.0.0.0" || address === "::" ? "127.0.0.1" : options.host;
  return {
    setup,
    origin: `http://${isIPv6(host) ? `[${host}]` : host}:${port}`,
    async close(): Promise<void> {
      const closed = once(server.close(), "close");
      for (const stream of streams) stream.abort();
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await closed;
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
