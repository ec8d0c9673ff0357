import type { Uratori } from "../agent/uratori.ts";
import type { RunEvent } from "../core/event.ts";
import type { Result } from "../core/result.ts";
import { renderMarkdown } from "../report/markdown.ts";
import type { Run } from "../runs/runner.ts";
import type { Flags } from "./flags.ts";
import { ProgressBars } from "./progress/bar.ts";
import { describeEnd, describeEvent, describeSpending, shorten } from "./progress/describe.ts";
import { openDisplay } from "./progress/display.ts";
import { note, print, printJson } from "./terminal.ts";

/** Shows a run's events until they end. */
async function watch(events: AsyncIterable<RunEvent>, style: Flags["log"]): Promise<void> {
  const display = await openDisplay(style);
  const bars = new ProgressBars(display);
  const branches = new Map<string, string>();
  let [lang, node, spent, spentShown] = ["en", "", "", ""];

  try {
    for await (const event of events) {
      if (event.type === "run.started") lang = event.lang;
      // Every plan passes through `approve`, and its name would suggest that the user is being waited for.
      const isNewNode = event.type === "node.started" && event.node !== "approve";
      if (isNewNode) node = event.node.replaceAll("_", " ");
      if (event.type === "usage") spent = describeSpending(event.usage, lang);
      if (event.type === "branch.started") branches.set(event.branch, shorten(event.title, 60));
      if (event.type === "branch.finished") branches.delete(event.branch);
      if (event.type === "progress") bars.update(event, lang);

      display.event(event);
      display.status([...branches.values(), ...bars.lines, [node, spent].filter(Boolean).join(" · ")]);
      const line = describeEvent(event, lang);
      if (line) display.line(line);
      if (!display.isLive && isNewNode && spent !== spentShown) {
        display.line(`… ${node} · ${spent}`);
        spentShown = spent;
      }
    }
  } finally {
    display.close();
  }
}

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
