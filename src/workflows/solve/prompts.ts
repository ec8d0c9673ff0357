import { z } from "zod";
import { languageName } from "../../core/language.ts";
import type { Prompt, ToolSpec } from "../../core/model.ts";
import type { RunRequest } from "../../core/request.ts";
import { CITING_RULES, UNTRUSTED_EVIDENCE } from "../grounding/prompts.ts";
import { bullets, lines, section } from "../kit/prompting.ts";
import { TOOL_RULES } from "../tool-use/session.ts";
import type { DoneStep, PlanStep, SolveState, StepAssignment } from "./state.ts";

const STEP_RULES = `A step says in one sentence what to find out or do, and names its subject in full. Under "needs" it lists the numbers of the earlier steps whose results it uses; steps that need none run at the same time. Put no figure or fact from memory into a step. Add no step for writing the answer: that follows by itself.`;

const Steps = z.array(z.object({ number: z.int(), task: z.string(), needs: z.array(z.int()) }));
export type ProposedSteps = z.infer<typeof Steps>;

function listTools(tools: readonly ToolSpec[]): string | undefined {
  return section(
    "The executor's tools",
    bullets(tools.map(({ name, description }) => `${name}: ${description.slice(0, 300)}`)),
  );
}

function describe({ number, task }: PlanStep): string {
  return `${number}. ${task}`;
}

function describeDone(step: DoneStep, withCalls: boolean): string {
  const calls = step.calls.map(({ call, failure }) => `Called ${call}${failure === undefined ? "" : `: ${failure}`}`);
  const result = step.evidence.length > 0 ? step.notes : "It gave no evidence.";
  return [describe(step), ...(withCalls ? calls : []), result].filter(Boolean).join("\n   ");
}

function stepsDone(done: readonly DoneStep[], withCalls: boolean): string | undefined {
  return section("Steps done (notes, not evidence)", done.map((step) => describeDone(step, withCalls)).join("\n"));
}

export const Plan = z.object({ steps: Steps });

export function planPrompt(
  request: RunRequest,
  { plan, comment }: SolveState,
  tools: readonly ToolSpec[],
  material: readonly string[],
): Prompt {
  return {
    system: `You plan how to carry out a task with tools. List the steps: usually 3 to 5, and fewer for a simple task.
${STEP_RULES}
${UNTRUSTED_EVIDENCE}`,
    material,
    task: lines(
      listTools(tools),
      request.options.after && "This follows up the earlier work above. Plan only what that does not cover.",
      section("The user's instructions", request.options.instructions),
      comment && section("Your last plan", plan.join("\n")),
      section("The user's comment on it", comment),
      `Write the steps in ${languageName(request.lang)}.`,
      section("Task", request.input),
    ),
    replyTokens: 600,
  };
}

export function executePrompt(
  request: RunRequest,
  { step, done }: StepAssignment,
  material: readonly string[],
): Prompt {
  return {
    system: `You carry out one step of a plan with tools. Do that step alone: others do the rest. Use the calculator for all arithmetic.
${TOOL_RULES}`,
    material,
    task: lines(section("The whole task", request.input), stepsDone(done, true), section("Your step", step.task)),
  };
}

export const Replan = z.object({ reason: z.string().describe("One sentence"), done: z.boolean(), steps: Steps });

export function replanPrompt(
  request: RunRequest,
  { done, open }: { done: readonly DoneStep[]; open: readonly PlanStep[] },
  tools: readonly ToolSpec[],
  material: readonly string[],
): Prompt {
  return {
    system: `You review a plan in progress. If the evidence is enough to answer every part of the task, or nothing is left to try, say that it is done and list no steps. Otherwise list all the steps that remain, numbered on from those done.
Where a step gave no evidence, plan another way: another spelling, the name in Japanese or in English, another tool. What you remember is not evidence.
${STEP_RULES}
${UNTRUSTED_EVIDENCE}`,
    material,
    task: lines(
      listTools(tools),
      stepsDone(done, true),
      section("Steps not yet done", open.map(describe).join("\n")),
      `Write the reason and any steps in ${languageName(request.lang)}.`,
      section("Task", request.input),
    ),
    replyTokens: 600,
  };
}

export const Answer = z.object({
  answer: z.string().describe("Whole sentences in Markdown, each with its evidence ids"),
  answered: z.enum(["all", "part", "nothing"]).describe("How much of the task the evidence answers"),
});

export function answerPrompt(request: RunRequest, done: readonly DoneStep[], material: readonly string[]): Prompt {
  return {
    system: `You give the final answer to a task, from the evidence that tools returned and nothing else. Begin with the answer itself, and be as brief as the task allows. A calculator's result may be copied from the evidence; keep its "about" or 約.
${CITING_RULES}`,
    material,
    task: lines(
      stepsDone(done, false),
      section("The user's instructions", request.options.instructions),
      section("Task", request.input),
      `Answer in ${languageName(request.lang)}, in whole sentences that name their subject, citing evidence ids after every fact.`,
    ),
    replyTokens: 1500,
  };
}
