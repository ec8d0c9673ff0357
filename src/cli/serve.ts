import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { UsageError } from "../core/errors.ts";
import { startServer } from "../server/server.ts";
import { EXIT } from "./exit.ts";
import type { Flags } from "./flags.ts";
import { describeSetting } from "./progress/describe.ts";
import { log, logError, logRun } from "./runs/log.ts";
import { note, print } from "./terminal.ts";
import { withAgent } from "./with-agent.ts";

export interface ServeFlags extends Flags {
  port: number;
  host: string;
  allowHost?: string[];
  concurrency: number;
  maxQueued: number;
  maxUpload: number;
}

function givenToken(): string | undefined {
  const token = process.env.URATORI_TOKEN?.trim() || undefined;
  if (!token || /^[!-~]+$/.test(token)) return token;
  const message = "URATORI_TOKEN has spaces or characters outside ASCII, which a header cannot carry.";
  throw new UsageError("bad_token", message, "Use letters, digits and punctuation, or unset it to have one made.");
}

export function serve(flags: ServeFlags): Promise<void> {
  const { host, port, allowHost = [], concurrency, maxQueued, maxUpload } = flags;
  const given = givenToken();
  const token = given ?? randomBytes(24).toString("base64url");

  return withAgent(flags, async (agent, settings) => {
    // A database that cannot be opened should stop the server now, and not fail its first request.
    await agent.runs.list({ limit: 1 });
    const limits = { maxQueued, maxUploadBytes: Math.ceil(maxUpload * 1024 * 1024) };
    const access = { token, host, port, allowedHosts: allowHost };
    const server = await startServer({ agent, settings, ...access, ...limits, onError: logError });
    try {
      const { models, docs, data, workflows } = server.setup;
      note(describeSetting({ models, sources: [...docs, ...data, ...(workflows[0]?.search ?? [])] }, "en"));
      if (agent.queue.isShared) note("Runs are queued in PostgreSQL. Start `uratori worker` to have them done.");
      else await agent.queue.work({ concurrency, onRun: logRun, onError: logError });
      // A token that the user chose lasts, so it stays out of logs.
      note(given ? "Open this link. The page asks for URATORI_TOKEN." : "Open this link. It holds the access token.");
      print(given ? server.origin : `${server.origin}/#token=${token}`);
      if (!settings.signal.aborted) await once(settings.signal, "abort");
      log("stopping");
    } finally {
      await server.close();
    }
    return EXIT.ok;
  });
}
