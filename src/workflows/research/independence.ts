// Which sources count as one, and how many bear a finding out.
import { bylineOf, type LabelledEvidence, type SourceRef } from "../../core/passage.ts";
import type { Claim } from "../../core/result.ts";
import { applyCalculations } from "../../verify/derived/calculations.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import { proveEach } from "../grounding/ground.ts";
import { bullets } from "../kit/prompting.ts";
import type { Job } from "../kit/workflow.ts";

/** Two writers seldom choose this many bytes of the same words in a row: about five words, or ten Japanese characters. */
const SHINGLE_BYTES = 30;
const SHARED_BY_A_COPY = 0.5;

function shinglesOf(text: string): Set<string> {
  const bytes = Buffer.from(
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, ""),
  ).toString("latin1");
  const count = Math.max(1, bytes.length - SHINGLE_BYTES + 1);
  return new Set(Array.from({ length: count }, (_, at) => bytes.slice(at, at + SHINGLE_BYTES)));
}

/** Each passage that is mostly the text of an earlier one from another source, with that one. */
function copiesAmong(evidence: readonly LabelledEvidence[]): Map<LabelledEvidence, LabelledEvidence> {
  const firstWith = new Map<string, { item: LabelledEvidence; size: number }>();
  const copies = new Map<LabelledEvidence, LabelledEvidence>();
  for (const item of evidence) {
    const shingles = shinglesOf(item.text);
    const own = { item, size: shingles.size };
    const shared = new Map<typeof own, number>();
    for (const shingle of shingles) {
      const first = firstWith.get(shingle);
      if (!first) firstWith.set(shingle, own);
      else if (first.item.source.uri !== item.source.uri) shared.set(first, (shared.get(first) ?? 0) + 1);
    }
    const original = [...shared].find(([first, count]) => count >= SHARED_BY_A_COPY * Math.min(first.size, own.size));
    if (original) copies.set(item, original[0].item);
  }
  return copies;
}

function siteOf({ uri }: SourceRef): string | undefined {
  return /^https?:/.test(uri) && URL.canParse(uri) ? new URL(uri).host.replace(/^www\./, "") : undefined;
}

/** The pages of one site speak with one voice. Papers do not, though one site holds them all. */
function publisherOf(source: SourceRef): string {
  return source.authors?.[0] ?? source.doi ?? siteOf(source) ?? source.uri;
}

/** The passages in groups that are independent: no two groups share a publisher or a text. */
export function independentGroups(evidence: readonly LabelledEvidence[]): LabelledEvidence[][] {
  const copies = copiesAmong(evidence);
  let groups: LabelledEvidence[][] = [];
  for (const item of evidence.filter(({ source }) => !source.retracted)) {
    const isTied = (other: LabelledEvidence): boolean =>
      publisherOf(other.source) === publisherOf(item.source) || copies.get(item) === other;
    const tied = groups.filter((group) => group.some(isTied));
    groups = [...groups.filter((group) => !tied.includes(group)), [...tied.flat(), item]];
  }
  return groups;
}

/** What a writer needs in order to weigh sources, beyond the title and date that each passage carries. */
export function describeSources(evidence: readonly LabelledEvidence[]): string {
  const sources = new Map(evidence.map(({ source }) => [source.uri, source]));
  const origins = [...sources.values()].flatMap((source) => {
    const labels = evidence.filter((item) => item.source.uri === source.uri).map(({ label }) => label);
    const facts = [bylineOf(source), siteOf(source), source.retracted && "RETRACTED: do not rely on it"].filter(
      Boolean,
    );
    return facts.length > 0 ? [`${labels.join(", ")}: ${facts.join(", ")}`] : [];
  });
  const copies = [...copiesAmong(evidence)].map(
    ([copy, original]) => `${copy.label} and ${original.label} are copies of one text, and count as one source`,
  );
  return bullets([...origins, ...copies]);
}

/**
 * For each sentence that cites independent sources, how many of them bear all of it out on their own. Citing two is
 * not enough: a sentence may take one half from each. A sentence among the `earlier` claims keeps its count.
 */
export async function countSupport(
  job: Job,
  draft: string,
  evidence: readonly LabelledEvidence[],
  earlier: readonly Claim[] = [],
): Promise<Map<string, number>> {
  const counts = new Map(earlier.map(({ text, independentSources = 0 }) => [text, independentSources]));
  const trials = splitStatements(applyCalculations(draft).text).flatMap(({ form, text, cites }) => {
    if (form !== "sentence" || counts.has(text)) return [];
    const groups = independentGroups(evidence.filter(({ label }) => cites.includes(label)));
    return groups.length > 1 ? groups.map((group) => ({ text, evidence: group })) : [];
  });
  const rulings = trials.length > 0 ? await proveEach(job, trials) : [];
  for (const [index, { text }] of trials.entries()) {
    if (rulings[index]?.status === "supported") counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  return counts;
}
