import { createRequire } from "node:module";
import type { StructuredTool } from "@langchain/core/tools";
import { z } from "zod";
import { WORKFLOWS, type WorkflowName } from "../core/choices.ts";
import { UratoriError, UsageError } from "../core/errors.ts";
import type { Result } from "../core/result.ts";
import type { Run } from "../runs/runner.ts";
import type { Options } from "./options.ts";

/** The options of each run, and what the calling model is told of the tool. */
export type AsToolOptions = Omit<Options, "approve"> & { name?: string; description?: string };

const DESCRIPTIONS: Record<WorkflowName, string> = {
  research: "Researches a question in depth, and gives a report whose figures are checked against cited sources.",
  analyze: "Computes an answer from data, and gives a report whose figures are checked against the results.",
  solve: "Carries out a task of several steps with tools, and gives an answer that is checked against their replies.",
  write: "Writes a text to stated requirements, revising it until it meets them.",
  ask: "Gives a short, reviewed answer to a question, citing its sources where it has any.",
  check: "Checks the figures, quotations and links of a text against sources.",
};

/** The calling model must not take a partial answer for a whole one. */
function contentOf({ text, status, gaps }: Result): string {
  if (status === "complete") return text;
  return [text.trim(), `Status: ${status}`, ...gaps.map(({ message }) => `- ${message}`)].join("\n");
}

export function asTool(
  workflow: WorkflowName,
  start: (input: string, options: Options) => Run,
  { name = `uratori_${workflow}`, description = DESCRIPTIONS[workflow], ...options }: AsToolOptions = {},
): StructuredTool {
  if (!WORKFLOWS.includes(workflow)) {
    throw new UsageError(
      "unknown_workflow",
      `There is no workflow "${workflow}".`,
      `Use one of: ${WORKFLOWS.join(", ")}.`,
    );
  }
  // The tool is wanted at once, and a static import would slow the start of every command.
  const { DynamicStructuredTool }: typeof import("@langchain/core/tools") = createRequire(import.meta.url)(
    "@langchain/core/tools",
  );
  return new DynamicStructuredTool({
    name,
    description,
    schema: z.object({ input: z.string().describe("The whole question, task or text, needing no other context") }),
    responseFormat: "content_and_artifact",
    async func({ input }, span, config): Promise<[string, Result]> {
      const signals = [config?.signal, options.signal].filter((signal) => signal !== undefined);
      const signal = signals.length > 0 ? AbortSignal.any(signals) : undefined;
      const callbacks = span?.getChild() ?? options.callbacks;
      // Nobody is there to approve a plan.
      const result = await start(input, { ...options, signal, callbacks, approve: false }).result;
      signal?.throwIfAborted();
      const { error } = result;
      if (error) throw new UratoriError(error.code, error.message, error.hint);
      return [contentOf(result), result];
    },
  });
}
