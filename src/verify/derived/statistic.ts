import type { Finding } from "../confirm.ts";
import type { Line } from "../line.ts";
import { because, doubt, type Objection } from "../reasons.ts";

const STATISTICS = [/\b(?:mean|average|avg)\b|平均/i, /\bmedian\b|中央値/i, /\bcount\b|件数/i, /\bsum\b|合計/i];
/** Words that present the next figure as a statistic. */
const CALLS_IT = /\b(?:the|its|their) (mean|average|median)\b[^,;\d]{0,50} (?:is|was) \W?$|(平均|中央値)値?は\s?$/i;

/** Objects when a figure is called a mean or a median, and its column holds another statistic. */
export function checkStatistic(claim: Line, findings: readonly Finding[]): Objection[] {
  return findings.flatMap(({ claim: { figure }, witness }) => {
    if (witness?.source.evidence.kind !== "table") return [];
    const [, english, japanese] = CALLS_IT.exec(claim.text.slice(0, figure.start)) ?? [];
    const called = english ?? japanese;
    const cell = witness.line.cells?.find(({ measure }) => measure?.figure === witness.figure);
    if (!called || !cell) return [];
    // The row's labels or the result's title may say that these are mean counts.
    const around = [
      witness.source.evidence.source.title,
      cell.header,
      ...(witness.line.cells ?? []).map(({ text }) => text),
    ];
    if (STATISTICS.some((word) => word.test(called) && word.test(around.join("\n")))) return [];
    const stated = STATISTICS.map((word) => word.exec(cell.header)?.[0]).find(Boolean);
    return stated ? [doubt(because("opposite_word", called, stated), witness)] : [];
  });
}
