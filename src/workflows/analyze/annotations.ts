// What a model writes on a chart is held to the evidence like any sentence.
import type { ChartDescription } from "../../analysis/charts/description.ts";
import { numbersIn } from "../../analysis/lineage/labels.ts";
import { inLanguage } from "../../core/language.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Notice } from "../../core/result.ts";
import { UNCONFIRMED } from "../../core/standing.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { parseNumber } from "../../text/numbers.ts";
import { citedLabels, stripCitations } from "../../verify/statements/citations.ts";
import type { ClaimPart, TextPart } from "../grounding/assemble.ts";
import { checkDraft } from "../grounding/ground.ts";
import { omit, toParts } from "../grounding/parts.ts";
import type { Job } from "../kit/workflow.ts";
import { annotationRefuted, lineUnsourced } from "./messages.ts";

type Annotation = ChartDescription["annotations"][number];

/** No change, and the base of an index or a ratio. */
const NEUTRAL_LEVELS = [0, 1, 100];

/** A reference line's value is data, so it must stand in the `known` text unless code computes it. */
export function withSourcedLines(
  { referenceLines }: ChartDescription,
  isPlain: (label: string) => boolean,
  known: string,
  lang: string,
): { kept: ChartDescription["referenceLines"]; omitted: Notice[] } {
  const kept = referenceLines.filter(({ at, label }) => {
    const value = parseNumber(at)?.value;
    return (
      isPlain(label) &&
      (value === undefined ||
        [...NEUTRAL_LEVELS, ...numbersIn(known)].some((each) => Math.abs(each) === Math.abs(value)))
    );
  });
  return { kept, omitted: kept.length < referenceLines.length ? [lineUnsourced.notice(lang, {})] : [] };
}

/**
 * Verifies each annotation as a statement about the date or item that it stands at. One that is refuted goes, and one
 * that stays open is marked. `parts` are the claims that follow the chart in the report: all but those that only
 * say what the chart itself shows.
 */
export async function checkAnnotations(
  job: Job,
  annotations: readonly Annotation[],
  places: readonly (string | undefined)[],
  evidence: readonly LabelledEvidence[],
): Promise<{ kept: Annotation[]; omitted: Notice[]; parts: TextPart[] }> {
  const { lang, options } = job.run.request;
  let draft = "";
  const written = annotations.map((annotation, index) => {
    const text = stripCitations(annotation.text).replace(/[{}]/g, "").trim();
    const start = draft.length;
    if (places[index] && text) {
      const cites = new Set([evidence[0]?.label, ...citedLabels(annotation.text)]);
      draft += `- ${escapeMarkdown(`${places[index]}${inLanguage(lang, { en: ": ", ja: "：" })}${text}`)} ${[...cites].map((label) => `[${label}]`).join("")}\n`;
    }
    return { annotation: { ...annotation, text }, start, end: draft.length };
  });
  const checked = draft ? await checkDraft(job, { draft, evidence }) : [];

  const kept = written.flatMap(({ annotation, start, end }) => {
    const rulings = checked
      .filter(({ statement: { span } }) => span[0] >= start && span[0] < end)
      .map(({ ruling }) => ruling);
    const isOpen = rulings.some(({ kind, status }) => kind === "fact" && status === "unchecked");
    if (rulings.some(({ status }) => status === "unsupported") || (isOpen && options.strict)) return [];
    return [{ ...annotation, text: annotation.text + (isOpen ? inLanguage(lang, UNCONFIRMED) : "") }];
  });
  const omitted = kept.length < annotations.length ? [annotationRefuted.notice(lang, {})] : [];
  const isEvident = ({ status, quotes }: ClaimPart): boolean =>
    status === "supported" && quotes.every(({ label }) => label === evidence[0]?.label);
  return { kept, omitted, parts: draft ? omit(toParts(draft, checked, options.strict ?? false, lang), isEvident) : [] };
}
