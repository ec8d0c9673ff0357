import { Annotation } from "@langchain/langgraph";
import type { Checked } from "../grounding/rules.ts";
import { growing, latest, WorkflowState } from "../kit/state.ts";

export const AskState = Annotation.Root({
  ...WorkflowState.spec,
  searched: growing<string>((query) => query),
  tries: latest(0),
  /** Empty until a model has answered. */
  draft: latest(""),
  /** The model read the evidence and found no answer in it. */
  declined: latest(false),
  /** The draft's claims, checked while the reviewer read it. */
  checked: latest<Checked[]>([]),
  /** What the reviewer wants of the next try; null when there is to be none. */
  advice: latest<{ text: string; queries: string[] } | null>(null),
});
export type AskState = typeof AskState.State;
export type AskUpdate = typeof AskState.Update;
