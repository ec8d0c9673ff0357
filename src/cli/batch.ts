import pLimit from "p-limit";
import { UsageError } from "../core/errors.ts";
import type { Result } from "../core/result.ts";
import type { Run } from "../runs/runner.ts";
import { EXIT, exitCodeOf } from "./exit.ts";
import type { WorkflowFlags } from "./flags.ts";
import { describeSetting, folderOf, shorten } from "./progress/describe.ts";
import { openDisplay } from "./progress/display.ts";
import { print } from "./terminal.ts";

const BAR_WIDTH = 24;

function bar(done: number, total: number): string {
  const filled = Math.round((done / total) * BAR_WIDTH);
  return `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${done}/${total}`;
}

function printOne(result: Result, position: number, json: boolean): void {
  if (json) process.stdout.write(`${JSON.stringify(result)}\n`);
  else print(`${position > 0 ? "\n---\n\n" : ""}> ${result.input}\n\n${result.text || `(${result.status})`}`);
}

/** Runs each line side by side with the others, and prints the results in the order of the lines. */
export async function runBatch(
  start: (input: string) => Run,
  text: string,
  flags: WorkflowFlags,
  signal: AbortSignal,
): Promise<number> {
  const inputs = text.split(/\r\n?|\n/).filter((line) => line.trim() !== "");
  if (inputs.length === 0)
    throw new UsageError("empty_input", `${flags.batch} holds no input.`, "Write one input a line.");
  const display = await openDisplay(flags.log);
  let done = 0;

  async function runOne(input: string, position: number): Promise<Result | undefined> {
    if (signal.aborted) return undefined;
    const run = start(input);
    for await (const event of run.events) {
      display.event(event);
      if (position === 0 && event.type === "run.started") display.line(describeSetting(event, "en"));
    }
    const result = await run.result;
    done += 1;
    const outcome = result.error?.message ?? folderOf(result) ?? result.id;
    display.line(`[${done}/${inputs.length}] ${result.status}: ${shorten(input, 50)} → ${outcome}`);
    display.status([bar(done, inputs.length)]);
    return result;
  }

  const limit = pLimit(flags.concurrency);
  const results = inputs.map((input, position) => limit(runOne, input, position));
  // Wrong usage fails every line alike, and is reported once, by the loop below.
  const settled = Promise.allSettled(results);
  const codes: number[] = [];
  try {
    for (const [position, pending] of results.entries()) {
      const result = await pending;
      if (result) display.aside(() => printOne(result, position, flags.json ?? false));
      codes.push(result ? exitCodeOf(result.status) : EXIT.interrupted);
    }
  } finally {
    await settled;
    display.close();
  }
  return [EXIT.interrupted, EXIT.failed, EXIT.incomplete].find((code) => codes.includes(code)) ?? EXIT.ok;
}
