import { inLanguage } from "../../core/language.ts";
import { awaitApproval } from "../kit/approval.ts";
import { describeMeasure, type Measure, measuresIn } from "../kit/measures.ts";
import { listItem } from "../kit/prompting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { Criteria, criteriaPrompt } from "./prompts.ts";
import type { WriteState, WriteUpdate } from "./state.ts";

const MOST_CRITERIA = 4;
const MOST_QUERIES = 4;

const ALWAYS = {
  en: ["Does what the task asks", "Is logical and consistent", "Is concise"],
  ja: ["依頼に応えている", "論理が通っている", "簡潔である"],
};

function adopt({ run }: Job, measures: Measure[], criteria: string[]): WriteUpdate {
  const plan = [...measures.map((measure) => describeMeasure(measure, run.request.lang)), ...criteria];
  run.emit({ type: "plan", items: plan });
  return { plan, measures, criteria, comment: "" };
}

/** The criteria are fixed before any draft, so that the critic cannot move them. */
export async function setCriteria(state: WriteState, job: Job): Promise<WriteUpdate> {
  const { input, lang, options } = job.run.request;
  const measures = measuresIn([input, options.instructions, state.comment].join("\n"), lang);
  const always = inLanguage(lang, ALWAYS);
  const prompt = criteriaPrompt(job.run.request, state, [
    ...measures.map((measure) => describeMeasure(measure, lang)),
    ...always,
  ]);
  const { criteria, queries } = await byModelOr(
    job,
    "planner",
    (model) => model.structured(job.run, prompt, Criteria),
    () => ({ criteria: [], queries: [] }),
  );
  return {
    ...adopt(job, measures, [...new Set([...always, ...criteria.slice(0, MOST_CRITERIA).map(listItem)])]),
    queries: [...new Set([input, ...queries.slice(0, MOST_QUERIES)])],
  };
}

export async function approve(state: WriteState, job: Job): Promise<WriteUpdate> {
  const { lang } = job.run.request;
  const { plan: edited, comment } = awaitApproval(job.run, state.plan);
  if (comment) return { comment };
  if (!edited) return {};

  const measuresOf = (line: string): Measure[] => {
    const kept = state.measures.filter((measure) => describeMeasure(measure, lang) === line);
    return kept.length > 0 ? kept : measuresIn(line, "");
  };
  return adopt(
    job,
    edited.flatMap(measuresOf),
    edited.filter((line) => measuresOf(line).length === 0),
  );
}
