import { messageOf, UratoriError } from "../core/errors.ts";
import type { Result, Status } from "../core/result.ts";
import type { NewRun, Progress, StoredRun } from "../store/records.ts";
import type { WorkflowState } from "../workflows/kit/state.ts";
import { usageOf } from "./budget.ts";

/** The result of a run that has nothing to deliver, or not yet. */
export function bareResult({ id, createdAt, request }: NewRun, status: Status, progress: Progress): Result {
  return {
    formatVersion: 1,
    id,
    workflow: request.workflow,
    input: request.input,
    lang: request.lang,
    createdAt,
    status,
    plan: progress.plan,
    ...(status === "paused" && { questions: progress.questions, estimate: progress.estimate }),
    text: "",
    claims: [],
    sources: [],
    files: [],
    gaps: [],
    warnings: [],
    usage: usageOf(progress.spent),
  };
}

export function resultSoFar(run: StoredRun): Result {
  return run.ending?.result.status === run.status ? run.ending.result : bareResult(run, run.status, run.progress);
}

export function statusAtEnd({ outcome, gaps }: WorkflowState): Status {
  if (!outcome?.found) return gaps.some(({ code }) => code === "budget") ? "partial" : "no_evidence";
  // One page that could not be read is worth naming, but the question may be answered in full without it.
  return gaps.some(({ code }) => code !== "page_unread") ? "partial" : "complete";
}

/** `resumable` is the run's id, when it was recorded and so can go on. */
export function errorOf(error: unknown, resumable?: string): NonNullable<Result["error"]> {
  const { code, hint, values } =
    error instanceof UratoriError
      ? error
      : { code: "internal", hint: "This may be a bug in Uratori.", values: undefined };
  const resume = resumable ? ` Finished work is kept: continue with \`uratori runs resume ${resumable}\`.` : "";
  return {
    code,
    message: messageOf(error),
    ...(values && { values }),
    hint: hint.includes("runs resume") ? hint.replace(/(?<=runs resume )ID\b/, resumable ?? "ID") : hint + resume,
  };
}
