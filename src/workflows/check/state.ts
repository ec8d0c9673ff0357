import { Annotation } from "@langchain/langgraph";
import type { Notice } from "../../core/result.ts";
import { latest, WorkflowState } from "../kit/state.ts";
import type { CitingStatement } from "./subjects.ts";

/** What was found for one subject. */
export interface Found {
  /** Hashes in the ledger. */
  evidence: string[];
  /** Why its sources could not be consulted. Then a missing figure proves nothing. */
  hindrance?: Notice;
  /** The pages that it cites were read, so its links need no other source. */
  linksRead: boolean;
}

export const CheckState = Annotation.Root({
  ...WorkflowState.spec,
  subjects: latest<CitingStatement[]>([]),
  /** In the order of `subjects`. */
  found: latest<Found[]>([]),
});
export type CheckState = typeof CheckState.State;
export type CheckUpdate = typeof CheckState.Update;
