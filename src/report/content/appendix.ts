import type { Claim, Notice, Result } from "../../core/result.ts";
import { standingOf } from "../../core/standing.ts";
import type { Labels } from "./labels.ts";
import { type Manuscript, plainText } from "./manuscript.ts";

export interface AppendixEntry {
  text: string;
  /** Reasons or a calculation, under the text. */
  details: string[];
  claim?: Claim;
}

interface Section {
  name: keyof Labels["sections"];
  entries: AppendixEntry[];
}

/** What follows the text in every format, so that paper tells as much as the screen. Empty sections are left out. */
export function appendixOf(manuscript: Manuscript): Section[] {
  const { result, labels } = manuscript;
  const saidFirst = statusNote(manuscript)?.lines ?? [];
  const printed = result.workflow === "analyze" ? manuscript.blocks.map(plainText).join("\n") : "";
  const notices = (list: Notice[]): AppendixEntry[] =>
    [...new Set(list.map(({ message }) => message))].map((text) => ({ text, details: [] }));
  const failed = (standing: "unsupported" | "removed"): AppendixEntry[] =>
    result.claims
      .filter((claim) => standingOf(claim) === standing)
      .map((claim) => {
        const reasons = claim.problems.map(({ message }) => message);
        return { claim, text: claim.text, details: reasons.length > 0 ? reasons : [labels.meanings[claim.status]] };
      });
  const calculations = result.claims.flatMap((claim): AppendixEntry[] =>
    claim.span && claim.calculation ? [{ claim, text: claim.text, details: [claim.calculation] }] : [],
  );
  // Once there is a text, the plan is only history.
  const plan = result.status === "paused" || result.text.trim() === "" ? result.plan : [];

  const sections: Section[] = [
    { name: "plan", entries: plan.map((text) => ({ text, details: [] })) },
    { name: "unsupported", entries: failed("unsupported") },
    { name: "gaps", entries: notices(result.gaps).filter(({ text }) => !saidFirst.includes(text)) },
    { name: "removed", entries: failed("removed") },
    { name: "calculations", entries: calculations },
    // An analysis prints its tables' notes under its method.
    { name: "warnings", entries: notices(result.warnings).filter(({ text }) => !printed.includes(text)) },
  ];
  return sections.filter(({ entries }) => entries.length > 0);
}

/** Why a run is partial or found nothing, where that is known. */
export function causesOf({ status, workflow, gaps, warnings }: Result): string[] {
  // A page that could not be read is a gap, but not what makes a run partial.
  const missing = gaps.filter(({ code }) => code !== "page_unread");
  // Where nothing was found, a file that could not be read is the likeliest cause. An analysis knows what its data lacks.
  const lacking = [
    ...(workflow === "analyze" ? missing.filter(({ code }) => code !== "no_evidence" && code !== "no_result") : []),
    ...warnings.filter(({ code }) => code === "file_skipped"),
  ];
  const causes = status === "partial" ? missing : status === "no_evidence" ? lacking : [];
  return [...new Set(causes.map(({ message }) => message))];
}

/** What a run that is not complete has to say first, and what to do about it. */
export function statusNote({ result, labels }: Manuscript): { name: string; lines: string[] } | undefined {
  if (result.status === "complete") return undefined;
  const [name, advice] = labels.statuses[result.status];
  if (result.error) return { name, lines: [result.error.message, result.error.hint].filter(Boolean) };
  const reasons = causesOf(result);
  return { name, lines: reasons.length > 0 ? reasons : [advice] };
}

export function colophonOf({ result, labels }: Manuscript): string {
  return [
    "Uratori",
    `${labels.run} ${result.id}`,
    labels.statuses[result.status][0],
    ...labels.usage(result.usage),
  ].join(" · ");
}
