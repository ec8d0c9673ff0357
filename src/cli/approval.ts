import { createInterface, type Interface } from "node:readline/promises";
import type { Approval } from "../core/request.ts";
import type { Result } from "../core/result.ts";
import { labelsIn } from "./progress/labels.ts";
import { note, printable } from "./terminal.ts";

async function editLines(terminal: Interface, lines: readonly string[], signal: AbortSignal): Promise<string[]> {
  const edited: string[] = [];
  for (let index = 0; ; index++) {
    const answer = terminal.question(`  ${edited.length + 1}. `, { signal });
    terminal.write(printable(lines[index] ?? "").replace(/\s+/g, " "));
    const line = (await answer).trim();
    if (line) edited.push(line);
    else if (index >= lines.length) return edited;
  }
}

/** Asks at the terminal what to do with a paused plan. Undefined leaves the run paused. */
export async function askApproval({ plan, lang }: Result): Promise<Approval | undefined> {
  const labels = labelsIn(lang);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new AbortController();
  terminal.on("SIGINT", () => terminal.close()).on("close", () => closed.abort());
  try {
    const answer = (await terminal.question(labels.approve, { signal: closed.signal })).trim();
    const key = answer.normalize("NFKC").toLowerCase();
    if (["", "y", "yes"].includes(key)) return {};
    if (["q", "n", "no"].includes(key)) return undefined;
    if (key !== "e") return { comment: answer };
    note(labels.edit);
    const edited = await editLines(terminal, plan, closed.signal);
    return edited.length > 0 ? { plan: edited } : undefined;
  } catch (error) {
    if (closed.signal.aborted) return undefined;
    throw error;
  } finally {
    terminal.close();
  }
}
