import type { LabelledEvidence } from "../../core/passage.ts";
import type { Binding, ClaimFigure, Notice } from "../../core/result.ts";
import type { Span } from "../../text/spans.ts";
import type { CellPlace } from "../attribution/types.ts";
import type { Figure } from "./figure.ts";

/** Problems are worded in this language, and put into the report's at the end. */
export const DRAFT_LANGUAGE = "en";

/** A figure of the evidence, and where it stands. */
export interface SourceValue<Kind extends Figure = Figure> {
  figure: Kind;
  item: LabelledEvidence;
  binding(): Exclude<Binding, { kind: "formula" }>;
  cell?: CellPlace;
}

/** What code makes of one figure, or of a word such as "highest". */
export interface Verdict extends Pick<ClaimFigure, "status" | "expected"> {
  /** What it is, or what it is computed from. For one that is refuted, what the evidence has instead. */
  sources: readonly SourceValue[];
  /** How it follows from those. */
  working?: string;
  /** For one that is found, a doubt that only a judge can lift. */
  problem?: Notice;
  /** It is refuted for want of a source, which a proposal may yet supply. */
  absent?: true;
  /** The words of the sentence that the proof bears out. Only a proof from cells that are fully named has them. */
  accountsFor?: readonly Span[];
}

export function isSure({ status, problem }: Verdict): boolean {
  return status === "proved" || (status === "found" && !problem);
}

export function bindingOf({ sources, working }: Verdict): Binding | undefined {
  if (working === undefined) return sources[0]?.binding();
  return { kind: "formula", working, operands: sources.map((source) => source.binding()) };
}
