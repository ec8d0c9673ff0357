import type { LabelledEvidence } from "../core/passage.ts";
import type { Result } from "../core/result.ts";

/** All that a report is made from, in any format. */
export interface ReportInput {
  result: Result;
  evidence: LabelledEvidence[];
  /** The run's own files by name, such as charts/sales.png. */
  files: ReadonlyMap<string, Uint8Array>;
}
