// Which steps run next, and when to stop: decided by code from the state alone.

import type { RunRequest } from "../../core/request.ts";
import { listItem } from "../kit/prompting.ts";
import type { ProposedSteps } from "./prompts.ts";
import type { DoneStep, PlanStep, SolveState, StepAssignment } from "./state.ts";

const DEFAULT_STEPS = 12;
const MOST_TURNS_OF_A_STEP = 5;
const FEWEST_TURNS_OF_A_STEP = 2;
/** For executors and the replanner together. A turn may be asked twice, and the run stays under 100 calls even so. */
const TURNS = 40;
const LONGEST_TASK = 400;

export function mostSteps({ options }: RunRequest): number {
  return options.rounds ?? DEFAULT_STEPS;
}

export function remaining({ steps, done }: SolveState): PlanStep[] {
  return steps.filter((step) => !done.some(({ number }) => number === step.number));
}

export function lastWave({ done }: SolveState): DoneStep[] {
  return done.filter(({ wave }) => wave === done.at(-1)?.wave);
}

/** It called tools, and none gave anything. */
export function hasFailed({ calls, evidence }: DoneStep): boolean {
  return calls.length > 0 && evidence.length === 0;
}

function turnsLeft({ done, replans }: SolveState, request: RunRequest): number {
  const allowed = TURNS * Math.max(1, mostSteps(request) / DEFAULT_STEPS);
  return Math.floor(allowed) - replans - done.reduce((sum, { turns }) => sum + turns, 0);
}

/** How many more steps the bounds leave room for. */
export function room(state: SolveState, request: RunRequest): number {
  const byTurns = Math.floor(turnsLeft(state, request) / FEWEST_TURNS_OF_A_STEP);
  return Math.max(0, Math.min(mostSteps(request) - state.done.length, byTurns));
}

/** The steps that wait for no other. Each gets its share of the turns, so that some are left for the later ones. */
export function nextWave(state: SolveState, request: RunRequest): StepAssignment[] {
  const { done, evidence: known } = state;
  const open = remaining(state).slice(0, room(state, request));
  const mostTurns = Math.min(MOST_TURNS_OF_A_STEP, Math.floor(turnsLeft(state, request) / open.length));
  const wave = (done.at(-1)?.wave ?? 0) + 1;
  return open
    .filter(({ needs }) => !open.some(({ number }) => needs.includes(number)))
    .map((step) => ({ step, wave, done, known, mostTurns }));
}

/** What is usable of a model's steps, numbered on from those done: no repeats, and no circle among their needs. */
export function usableSteps(proposed: ProposedSteps, done: readonly PlanStep[]): PlanStep[] {
  const first = Math.max(0, ...done.map(({ number }) => number)) + 1;
  const tasks = new Set(done.map(({ task }) => task.toLowerCase()));
  const numbers = new Map(done.map(({ number }) => [number, number]));
  const steps: PlanStep[] = [];
  for (const step of proposed) {
    const task = listItem(step.task).slice(0, LONGEST_TASK);
    if (!task || tasks.has(task.toLowerCase())) continue;
    tasks.add(task.toLowerCase());
    const needs = [...new Set(step.needs.flatMap((need) => numbers.get(need) ?? []))];
    numbers.set(step.number, first + steps.length);
    steps.push({ number: first + steps.length, task, needs });
  }
  return steps;
}

/** The user's lines as steps. One that they wrote or changed waits for all before it, and all after it wait for it. */
export function editedSteps(lines: readonly string[], planned: readonly PlanStep[]): PlanStep[] {
  const tasks = [...new Set(lines)];
  const originals = tasks.map((task) => planned.find((step) => step.task === task));
  return tasks.map((task, at) => {
    const isNeeded = (other: PlanStep | undefined): boolean =>
      !other || (originals[at]?.needs.includes(other.number) ?? true);
    const needs = originals.slice(0, at).flatMap((other, before) => (isNeeded(other) ? [before + 1] : []));
    return { number: at + 1, task, needs };
  });
}
