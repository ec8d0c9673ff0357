import { Annotation, type BaseChannel } from "@langchain/langgraph";
import { distinctBy } from "../../core/lists.ts";
import type { Notice } from "../../core/result.ts";
import type { Outcome } from "./workflow.ts";

/** A channel that holds the last value written to it. */
export function latest<T>(initial: T): BaseChannel<T, T> {
  return Annotation<T>({ reducer: (_, next) => next, default: () => initial }) as BaseChannel<T, T>;
}

/** A list that only grows. LangGraph applies parallel writes in the order of their Sends, whichever ends first. */
export function growing<T>(identity?: (item: T) => string): BaseChannel<T[], T[]> {
  const reducer = (items: T[], added: T[]): T[] => {
    const all = [...items, ...added];
    return identity ? distinctBy(all, identity) : all;
  };
  return Annotation<T[]>({ reducer, default: () => [] }) as BaseChannel<T[], T[]>;
}

const noticeIdentity = ({ code, message }: Notice): string => `${code} ${message}`;

/** The channels that every workflow has, and that the runner reads. */
export const WorkflowState = Annotation.Root({
  plan: latest<string[]>([]),
  /** Hashes in the ledger. An item's place here is its run-wide label. */
  evidence: growing<string>((hash) => hash),
  gaps: growing<Notice>(noticeIdentity),
  warnings: growing<Notice>(noticeIdentity),
  outcome: latest<Outcome | null>(null),
});
export type WorkflowState = typeof WorkflowState.State;
