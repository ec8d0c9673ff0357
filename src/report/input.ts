import type { LabelledEvidence } from "../core/passage.ts";
import type { Result } from "../core/result.ts";
import type { Table } from "../core/table.ts";

/** All that a report is made from, in any format. */
export interface ReportInput {
  result: Result;
  evidence: LabelledEvidence[];
  /** The run's own files by name, such as charts/sales.png. */
  files: ReadonlyMap<string, Uint8Array>;
  /** The typed rows behind data/NAME.csv. */
  readResult?(name: string): Promise<Table | undefined>;
}
