import { existsSync, realpathSync } from "node:fs";
import { basename, isAbsolute, relative, resolve, sep } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { CallToolResult, ServerNotification, ServerRequest } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import type { Uratori } from "../agent/uratori.ts";
import { DEPTHS } from "../core/choices.ts";
import { UratoriError, UsageError } from "../core/errors.ts";
import type { RunEvent } from "../core/event.ts";
import type { Run } from "../runs/runner.ts";
import { notOwnRun, outsideRoots } from "./messages.ts";
import { replyFor } from "./reply.ts";

type RequestContext = RequestHandlerExtra<ServerRequest, ServerNotification>;

const TOOLS = {
  research:
    "Researches a question and writes a cited report. Code checks every figure, quotation and link against its source.",
  ask: "Gives a short, reviewed answer to a question, cited when the server has sources.",
  analyze: "Computes from data as the request says, and gives a report with charts and CSV tables.",
  check: "Checks each figure, date, quotation and link of a text against sources, and lists the problems.",
} as const;

const waitSeconds = z
  .number()
  .min(0)
  .max(3600)
  // Clients give up after 60 seconds unless told otherwise.
  .default(45)
  .describe("How long to wait for the result. After that the reply has the run's id, for get_run");

const Start = z.strictObject({
  input: z.string().min(1).describe("The question or request; for check, the text itself"),
  files: z.array(z.string()).optional().describe("Use only these files or folders, among the server's own"),
  lang: z.string().optional().describe("Language of the deliverable, such as ja or en"),
  instructions: z.string().optional().describe("Audience, length, outline"),
  after: z.string().optional().describe("The id of an earlier run to follow up"),
  wait_seconds: waitSeconds,
});

const revise = z.boolean().optional().describe("With after: give that run's report again, changed as the input asks");
const depth = z.enum(DEPTHS).optional().describe("quick: a page. standard: two to four. deep: ten or more, in minutes");

const ARGUMENTS: Record<keyof typeof TOOLS, typeof Start> = {
  research: Start.extend({ depth, revise }),
  ask: Start,
  analyze: Start.extend({ revise }),
  check: Start,
};

function isWithin(root: string, path: string): boolean {
  const fromRoot = relative(root, path);
  return fromRoot.split(sep)[0] !== ".." && !isAbsolute(fromRoot);
}

/** The real path of a file that a client names, provided that it lies within what the server was started with. */
function pathWithin(roots: readonly string[], name: string): string {
  const real = roots.filter((root) => existsSync(root)).map((root) => realpathSync(root));
  const found = real
    .map((root) => (basename(root) === name ? root : resolve(root, name)))
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .find((path) => real.some((root) => isWithin(root, path)));
  if (found) return found;
  // One answer for what is missing and what is outside, so that it tells nothing of the rest of the disk.
  throw outsideRoots.error(UsageError, { name, roots: roots.map((root) => basename(root)) });
}

function progressOf(event: RunEvent): string | undefined {
  if (event.type === "node.started") return event.node.replaceAll("_", " ");
  return event.type === "branch.started" ? event.title : undefined;
}

/** A fault that the client's model can act on is a result, with its hint. */
async function withHints(work: () => Promise<CallToolResult>): Promise<CallToolResult> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof UratoriError)) throw error;
    return { isError: true, content: [{ type: "text", text: `${error.message} ${error.hint}` }] };
  }
}

/** The workflows as MCP tools. A client can name no file outside `roots`, and no run but those that it started. */
export function createMcpServer(agent: Uratori, roots: readonly string[]): McpServer {
  const server = new McpServer({ name: "uratori", version: manifest.version });
  const runs = new Map<string, Run>();

  function ownRun(id: string): Run {
    const run = runs.get(id);
    if (run) return run;
    throw notOwnRun.error(UsageError, { id });
  }

  async function waitFor(run: Run, seconds: number, call: RequestContext): Promise<CallToolResult> {
    const progressToken = call._meta?.progressToken;
    let isWaiting = true;
    const ended = (async (): Promise<void> => {
      for await (const event of run.events) {
        if (!isWaiting) return;
        const message = progressOf(event);
        if (progressToken === undefined || !message) continue;
        await call.sendNotification({
          method: "notifications/progress",
          params: { progressToken, progress: event.seq, message },
        });
      }
    })();
    // Until its first event the run may not be in the store, and could not be asked about.
    await run.events[Symbol.asyncIterator]().next();
    const timeIsUp = new Promise((resolve) => setTimeout(resolve, seconds * 1000, "late").unref());
    const isLate = (await Promise.race([ended, timeIsUp])) === "late";
    isWaiting = false;
    return replyFor(agent, await (isLate ? agent.runs.get(run.id) : run.result));
  }

  for (const workflow of Object.keys(TOOLS) as (keyof typeof TOOLS)[]) {
    server.registerTool(
      workflow,
      { description: TOOLS[workflow], inputSchema: ARGUMENTS[workflow], annotations: { readOnlyHint: true } },
      ({ input, files, after, wait_seconds, ...options }, call) =>
        withHints(() => {
          const chosen = files?.length ? files.map((name) => pathWithin(roots, name)) : undefined;
          const sources = chosen && (workflow === "analyze" ? { data: chosen, docs: [] } : { docs: chosen, data: [] });
          const run = agent[workflow](input, {
            ...options,
            ...sources,
            after: after && ownRun(after).id,
            approve: false,
          });
          runs.set(run.id, run);
          // A client that gives up on this call never learns the id, so nobody could collect the run.
          call.signal.addEventListener("abort", () => run.cancel());
          return waitFor(run, wait_seconds, call);
        }),
    );
  }
  server.registerTool(
    "get_run",
    {
      description: "Waits for a run that was still going, and gives its result.",
      inputSchema: z.strictObject({ id: z.string(), wait_seconds: waitSeconds }),
      annotations: { readOnlyHint: true },
    },
    ({ id, wait_seconds }, call) => withHints(() => waitFor(ownRun(id), wait_seconds, call)),
  );
  server.registerTool(
    "cancel_run",
    { description: "Stops a run.", inputSchema: z.strictObject({ id: z.string() }) },
    ({ id }) => withHints(async () => replyFor(agent, await agent.runs.cancel(ownRun(id).id))),
  );
  return server;
}
