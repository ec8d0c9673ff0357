import type { WorkflowName } from "../core/result.ts";

/** The workflows that read `data`. A server gives its tables to every run, and the others leave them alone. */
export const READS_TABLES: readonly WorkflowName[] = ["analyze", "solve"];
