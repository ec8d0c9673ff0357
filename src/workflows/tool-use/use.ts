import type { Role } from "../../core/choices.ts";
import type { Model, Prompt, ToolTurn } from "../../core/model.ts";
import type { OutsideReply } from "../../tools/tool.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { ToolSession } from "./session.ts";

const RESEARCHER_TURNS = 4;
const LONGEST_NOTES = 600;

export interface ToolProgress {
  /** The model's last words. Guidance, never evidence. */
  notes: string;
  /** How often the model was asked. */
  turns: number;
}

/** Without their labels, which are one branch's own and would mislead whoever reads the notes. */
function notesFrom(text: string): string {
  return text.replace(/[[(]?\bE\d+\b[\])]?/g, "").slice(0, LONGEST_NOTES);
}

/**
 * Lets a role's model call tools until it stops or has had `mostTurns`. What was gathered stays in the session,
 * however it ends.
 */
export async function useTools(
  job: Job,
  role: Role,
  session: ToolSession,
  prompt: Prompt,
  mostTurns: number,
): Promise<ToolProgress> {
  const tools = session.tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
  const progress = { notes: "", turns: 0 };
  const turns: ToolTurn[] = [];

  async function converse(model: Model): Promise<void> {
    while (progress.turns < mostTurns) {
      progress.turns++;
      const reply = await model.withTools(job.run, prompt, { tools, turns });
      if (reply.calls.length === 0) {
        progress.notes = notesFrom(reply.text);
        return;
      }
      turns.push({ reply, results: await session.call(reply.calls) });
    }
  }

  await byModelOr(job, role, converse, () => {});
  return progress;
}

/** What a researcher gets from the user's own tools and MCP servers; undefined when there are none. */
export async function consultTools(
  job: Job,
  prompt: Prompt,
): Promise<{ evidence: string[]; replies: OutsideReply[]; notes: string } | undefined> {
  const tools = (await job.tools?.open(job.run)) ?? [];
  if (tools.length === 0) return undefined;
  const session = new ToolSession(job.run, tools);
  const { notes } = await useTools(job, "researcher", session, prompt, RESEARCHER_TURNS);
  return { evidence: session.evidence, replies: session.replies, notes };
}
