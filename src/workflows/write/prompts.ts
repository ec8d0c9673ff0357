import { z } from "zod";
import { languageName } from "../../core/language.ts";
import type { Prompt } from "../../core/model.ts";
import type { RunRequest } from "../../core/request.ts";
import { CITING_RULES } from "../grounding/prompts.ts";
import { bullets, lines, section } from "../kit/prompting.ts";
import type { WriteState } from "./state.ts";

export const Criteria = z.object({
  criteria: z.array(z.string()),
  queries: z
    .array(z.string())
    .describe(
      "1 to 4 keyword searches for the facts that the text needs, in Japanese and English where its sources may be in either",
    ),
});

export function criteriaPrompt(request: RunRequest, state: WriteState, covered: readonly string[]): Prompt {
  return {
    system:
      "You set the criteria for a piece of writing before it is written. List up to 4 that the task itself states or clearly implies: audience, tone, points to cover, form. Keep each to a short line, and invent no requirement.",
    task: lines(
      section("Covered already, so leave these out", bullets(covered)),
      state.comment && section("Your last criteria", bullets(state.criteria)),
      section("The user's comment on them", state.comment),
      section("The user's instructions", request.options.instructions),
      `Write the criteria in ${languageName(request.lang)}.`,
      section("Task", request.input),
    ),
    replyTokens: 300,
  };
}

export function draftPrompt(
  request: RunRequest,
  state: WriteState,
  material: readonly string[],
  grounded: boolean,
): Prompt {
  const lessons = new Set(
    state.attempts.flatMap(({ failed, mustFix, niceToHave }) => [...failed, ...mustFix, ...niceToHave]),
  );
  const last = state.attempts.at(-1)?.draft;
  return {
    system: lines(
      "You are a writer. Reply with the text that the task asks for and nothing else: no preface and no remarks.",
      grounded && CITING_RULES,
    ),
    material,
    task: lines(
      section("Criteria", bullets(state.plan)),
      section("Your last draft", last),
      section("Lessons from the drafts so far", bullets([...lessons])),
      last && "Revise the last draft: keep what works, and apply the lessons.",
      section("The user's instructions", request.options.instructions),
      `Write in ${languageName(request.lang)}.`,
      section("Task", request.input),
    ),
    replyTokens: 2500,
  };
}

export const Critique = z.object({
  problems: z.array(z.object({ advice: z.string(), severity: z.enum(["must_fix", "nice_to_have"]) })),
});

export function critiquePrompt(request: RunRequest, state: WriteState): Prompt {
  return {
    system: `You are a critic. Judge the draft by the criteria and by nothing else. Give each problem as advice that the writer can act on.
must_fix: the draft fails a criterion, so that the person who set the task would send it back. nice_to_have: it would merely be better.
A good draft has no must_fix problem; do not look for one. Code checks lengths, required words, facts and marks such as [E1], so leave those alone.`,
    task: lines(
      section("Task", request.input),
      section("Criteria", bullets(state.criteria)),
      section("Draft", state.current),
      `List at most 5 problems, in ${languageName(request.lang)}.`,
    ),
    replyTokens: 500,
  };
}
