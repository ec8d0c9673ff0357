import { UnusableReplyError } from "../../core/errors.ts";
import type { Model, Prompt, ToolCall, ToolReply, ToolSpec, ToolTurn } from "../../core/model.ts";
import type { Role } from "../../core/request.ts";
import type { RunContext } from "../../core/run-context.ts";
import { looseJson } from "../../models/structured.ts";
import type { Reply } from "../../tools/tool.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { choiceAmong, choicePrompt, describeCall, soleArgument } from "./prompts.ts";
import { type CallRecord, ToolSession } from "./session.ts";

const RESEARCHER_TURNS = 4;
const LONGEST_NOTES = 600;

export interface Progress {
  /** The model's last words. Guidance, never evidence. */
  notes: string;
  /** How often the model was asked. */
  turns: number;
  /** The model calls tools only through a form, so it need not be tried the usual way again. */
  needsForm: boolean;
}

/** Without their labels, which are one branch's own and would mislead whoever reads the notes. */
export function notesFrom(text: string): string {
  return text.replace(/[[(]?\bE\d+\b[\])]?/g, "").slice(0, LONGEST_NOTES);
}

function argumentsFrom(input: string, tool: ToolSpec): Record<string, unknown> {
  const value = input.trim().startsWith("{") ? looseJson(input) : undefined;
  if (typeof value === "object" && value !== null) return { ...value };
  const name = soleArgument(tool);
  return name ? { [name]: input } : {};
}

function noCalls(error: unknown): ToolReply {
  if (!(error instanceof UnusableReplyError)) throw error;
  return { text: "", calls: [] };
}

async function askByForm(
  run: RunContext,
  model: Model,
  prompt: Prompt,
  tools: readonly ToolSpec[],
  turns: ToolTurn[],
): Promise<ToolReply> {
  const choice = await model.structured(run, choicePrompt(prompt, tools, turns), choiceAmong(tools));
  const tool = tools.find(({ name }) => name === choice.tool);
  return { text: "", calls: tool ? [{ id: "form", name: tool.name, args: argumentsFrom(choice.input, tool) }] : [] };
}

/**
 * Lets a role's model call tools until it stops, repeats itself or has had `mostTurns`. A model that calls none, or
 * whose server takes none, is asked to fill in a form instead. What was gathered stays in the session, however it ends.
 */
export async function useTools(
  job: Job,
  role: Role,
  session: ToolSession,
  prompt: Prompt,
  { mostTurns, needsForm = false, earlier = [] }: { mostTurns: number; needsForm?: boolean; earlier?: CallRecord[] },
): Promise<Progress> {
  const { run } = job;
  const tools = session.tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
  const progress = { notes: "", turns: 0, needsForm };
  const turns: ToolTurn[] = [];
  const wasMade = (call: ToolCall): boolean =>
    session.isRepeat(call) || earlier.some((record) => record.call === describeCall(call));

  function ask(model: Model, byForm: boolean, offered: readonly ToolSpec[]): Promise<ToolReply> {
    if (!byForm) return model.withTools(run, { replyTokens: 600, ...prompt }, { tools, turns }).catch(noCalls);
    const reply = askByForm(run, model, prompt, offered, turns);
    // A model that insists on a tool that was taken away has nothing more to do.
    return offered.length < tools.length ? reply.catch(noCalls) : reply;
  }

  async function converse(model: Model): Promise<void> {
    let byForm = needsForm;
    let offered = tools;
    while (progress.turns < mostTurns && offered.length > 0) {
      progress.turns++;
      const reply = await ask(model, byForm, offered);
      if (reply.calls.length === 0 && turns.length === 0 && !byForm) {
        byForm = true;
      } else if (byForm && reply.calls.some(wasMade)) {
        // A weak model makes a call that it has seen again for as long as it can, and never comes to the calculator.
        offered = offered.filter(({ name }) => name !== reply.calls[0]?.name);
      } else if (reply.calls.every((call) => session.isRepeat(call))) {
        progress.notes = notesFrom(reply.text);
        return;
      } else {
        progress.needsForm = byForm;
        turns.push({ reply, results: await session.call(reply.calls) });
      }
    }
  }

  await byModelOr(job, role, converse, () => {});
  return progress;
}

/** What a researcher gets from the user's own tools and MCP servers; undefined when there are none. */
export async function consultTools(
  job: Job,
  prompt: Prompt,
): Promise<{ evidence: string[]; replies: Reply[]; notes: string } | undefined> {
  const tools = (await job.tools?.open(job.run)) ?? [];
  if (tools.length === 0) return undefined;
  const session = new ToolSession(job.run, tools);
  const { notes } = await useTools(job, "researcher", session, prompt, { mostTurns: RESEARCHER_TURNS });
  return { evidence: session.evidence, replies: session.replies, notes };
}
