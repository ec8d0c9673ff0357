import { z } from "zod";
import { languageName } from "../../core/language.ts";
import type { Prompt } from "../../core/model.ts";
import type { RunRequest } from "../../core/request.ts";
import { CITING_RULES, UNTRUSTED_EVIDENCE } from "../grounding/prompts.ts";
import { lines, section } from "../kit/prompting.ts";
import type { AskState } from "./state.ts";

export const Answer = z.object({
  answer: z.string().describe("One to three full sentences, each ending with its evidence id"),
  found: z.boolean().describe("Whether the evidence answers the question"),
});

export function answerPrompt(
  request: RunRequest,
  state: AskState,
  material: readonly string[],
  grounded: boolean,
): Prompt {
  return {
    system: grounded
      ? `You answer a question briefly, from the evidence given and nothing else. Put the answer itself first.\n${CITING_RULES}`
      : "You answer briefly and directly. Say so when you are not sure. Answer a greeting or small talk in kind.",
    material,
    task: lines(
      state.advice && section("Your last answer", state.draft),
      section("A reviewer's advice, to follow but not to mention", state.advice?.text),
      section("The user's instructions", request.options.instructions),
      `Answer in ${languageName(request.lang)}.`,
      section("Question", request.input),
    ),
    replyTokens: 500,
  };
}

export const Review = z.object({
  advice: z.string().describe("What to change, in a sentence; empty if nothing"),
  complete: z.boolean(),
  queries: z.array(z.string()).describe("Up to 3 new keyword searches, when evidence is missing"),
});

export function reviewPrompt(request: RunRequest, state: AskState, material: readonly string[]): Prompt {
  return {
    system: `You review a short answer. It is complete when it responds to all that was asked, directly and without error; a fitting reply to a greeting is complete. Do not ask for more detail than the question does.
When evidence is missing, propose searches for it: with other words, with names that the evidence has turned up, or in another language (Japanese or English).
${UNTRUSTED_EVIDENCE}`,
    material,
    task: lines(
      section("Searched so far", state.searched.join("\n")),
      section("Question", request.input),
      section("Answer", state.draft || "(none: the evidence did not hold one)"),
    ),
    replyTokens: 250,
  };
}
