import { awaitApproval } from "../kit/approval.ts";
import { materialFor, presentEarlier } from "../kit/prompting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { equip } from "./equipment.ts";
import { stepsLeft } from "./messages.ts";
import { Plan, planPrompt, Replan, replanPrompt } from "./prompts.ts";
import { editedSteps, hasFailed, lastWave, mostSteps, remaining, room, usableSteps } from "./schedule.ts";
import type { PlanStep, SolveState, SolveUpdate } from "./state.ts";

function adopt({ done, plan: before, comment }: SolveState, steps: PlanStep[], { run }: Job): SolveUpdate {
  const plan = [...done, ...steps].map(({ task }) => task);
  if (comment || plan.join("\n") !== before.join("\n")) run.emit({ type: "plan", items: plan });
  return { plan, steps, comment: "" };
}

async function propose(state: SolveState, job: Job): Promise<PlanStep[]> {
  const { run, earlier } = job;
  const { tools, material } = await equip(job, []);
  const prompt = planPrompt(run.request, state, tools, [presentEarlier(earlier) ?? [], material].flat());
  const asAsked = [{ number: 1, task: run.request.input, needs: [] }];
  return byModelOr(
    job,
    "planner",
    async (model) => {
      const steps = usableSteps((await model.structured(run, prompt, Plan)).steps, []);
      return steps.length > 0 || earlier ? steps : asAsked;
    },
    () => asAsked,
  );
}

export async function plan(state: SolveState, job: Job): Promise<SolveUpdate> {
  const [steps] = await Promise.all([propose(state, job), job.sources?.open(job.run.branch("open"))]);
  return { ...adopt(state, steps, job), evidence: job.earlier?.evidence ?? [] };
}

export async function approve(state: SolveState, job: Job): Promise<SolveUpdate> {
  const { plan: edited, comment } = awaitApproval(job.run, state.plan);
  if (comment) return { comment };
  return edited ? adopt(state, editedSteps(edited, state.steps), job) : {};
}

/** Whether the steps of the last new plan found nothing that the run did not have. */
function hasStalled(state: SolveState): boolean {
  const isRecent = ({ number }: PlanStep): boolean => state.steps.some((step) => step.number === number);
  const before = new Set(state.done.filter((step) => !isRecent(step)).flatMap(({ evidence }) => evidence));
  const isOld = (hash: string): boolean => before.has(hash);
  return state.replans > 1 && state.done.filter(isRecent).every(({ evidence }) => evidence.every(isOld));
}

function stopAtBound(state: SolveState, { run }: Job): SolveUpdate {
  const left = remaining(state).length;
  if (left > 0) run.warn(stepsLeft.notice(run.request.lang, { most: mostSteps(run.request), left }));
  return { steps: [] };
}

/** A plan that is going well goes on. The replanner is asked when a step has failed, or when none is left. */
export async function replan(state: SolveState, job: Job): Promise<SolveUpdate> {
  const { run } = job;
  const open = remaining(state);
  if (state.gaps.some(({ code }) => code === "budget")) return { steps: [] };
  if (room(state, run.request) === 0) return stopAtBound(state, job);
  if (open.length > 0 ? !lastWave(state).some(hasFailed) : hasStalled(state)) return {};

  const { tools, material } = await equip(job, state.evidence);
  const evidence = materialFor(job, state.evidence);
  const prompt = replanPrompt(run.request, { done: state.done, open }, tools, [...evidence, ...material]);
  const steps = await byModelOr(
    job,
    "replanner",
    async (model) => {
      const reply = await model.structured(run, prompt, Replan);
      run.emit({ type: "verdict", accepted: reply.done, reason: reply.reason });
      return reply.done ? [] : usableSteps(reply.steps, state.done);
    },
    () => open,
  );
  const replans = state.replans + 1;
  const next = { ...state, steps, replans };
  return { ...adopt(state, steps, job), ...(room(next, run.request) === 0 && stopAtBound(next, job)), replans };
}
