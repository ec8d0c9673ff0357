import type { Uratori } from "../agent/uratori.ts";
import type { Result } from "../core/result.ts";
import { renderMarkdown } from "../report/markdown.ts";
import type { Run } from "../runs/runner.ts";
import type { Flags } from "./flags.ts";
import { describeEnd } from "./progress/describe.ts";
import { watch } from "./progress/watch.ts";
import { note, print, printJson } from "./terminal.ts";

/** Shows a run's progress until it ends. At a terminal, a paused plan is put to the user and the run goes on. */
export async function follow(agent: Uratori, run: Run, flags: Flags): Promise<Result> {
  await watch(run.events, flags.log);
  const result = await run.result;
  if (result.status !== "paused" || !process.stdin.isTTY || !process.stderr.isTTY) return result;

  const { askApproval } = await import("./approval.ts");
  const approval = await askApproval(result);
  return approval ? follow(agent, await agent.runs.resume(result.id, approval), flags) : result;
}

/** A report that is piped into a file must not pass for finished when it is not. */
function deliverableOf(result: Result): string {
  return result.workflow === "research" && result.text ? renderMarkdown(result) : result.text;
}

/** Prints the deliverable or the JSON on stdout, and how the run ended on stderr. */
export function show(result: Result, flags: Flags, deliverable = deliverableOf(result)): void {
  const isChatty = flags.log !== "json" && flags.log !== "none";
  const setApart = isChatty && process.stdout.isTTY && deliverable !== "";
  if (setApart) note("");
  if (flags.json) printJson(result);
  else if (deliverable) print(deliverable);
  if (setApart) note("");

  if (result.error && flags.log === "json") note(JSON.stringify({ runId: result.id, type: "error", ...result.error }));
  else if (result.error) note(`error: ${result.error.message}\n${result.error.hint}`);
  if (isChatty) for (const line of describeEnd(result)) note(line);
}
