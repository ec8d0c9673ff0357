import { inLanguage } from "../../core/language.ts";
import type { Deliverable } from "../../core/result.ts";
import { nameOf } from "../../search/docs.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { extractParts } from "../extracts/extracts.ts";
import { isClaim, type TextPart } from "../grounding/assemble.ts";
import { type Draft, groundParts, groundsOf } from "../grounding/ground.ts";
import { draftUnconfirmed, noEvidence } from "../grounding/messages.ts";
import { printable } from "../grounding/rules.ts";
import { bullets } from "./prompting.ts";
import type { Job, Outcome } from "./workflow.ts";

/** Below this share of its facts supported, a draft no longer carries the answer alone. */
const LITTLE = 0.25;

interface StandIn {
  brief?: boolean;
  extracts?: () => Promise<TextPart[]>;
}

/** The verified draft, or extracts where there is none or little of it survives. */
export async function groundOrExtract(job: Job, draft: Draft, options: StandIn = {}): Promise<TextPart[]> {
  return orExtracts(job, draft.draft.trim() ? await groundParts(job, draft) : [], draft.evidence, options);
}

/**
 * The parts of a verified draft. When there are none, or little or nothing of them is supported, the extracts that
 * were found, unless those would be beside the point.
 */
export async function orExtracts(
  job: Job,
  parts: TextPart[],
  evidence: Draft["evidence"],
  options: StandIn = {},
): Promise<TextPart[]> {
  const { run } = job;
  const { extracts = (): Promise<TextPart[]> => extractParts(job, evidence, options) } = options;
  if (parts.length === 0) return extracts();

  const claims = parts.filter(isClaim);
  const facts = claims.filter((claim) => claim.kind === "fact");
  const supported = claims.filter((claim) => claim.status === "supported" && claim.markdown !== null).length;
  if (supported > 0 && supported >= LITTLE * facts.length) return parts;

  const removed = claims.map((claim) => ({ ...claim, markdown: null }));
  const quoted = await extracts();
  const hasExtracts = quoted.length > 0;
  if (!hasExtracts && supported === 0) return removed;
  run.gap(draftUnconfirmed.notice(run.request.lang, { isNone: supported === 0, hasExtracts }));
  if (!hasExtracts) return parts;
  if (supported === 0) return [...quoted, ...removed];
  if (facts[0]?.markdown !== null) return [...parts, "\n\n", ...quoted];

  // A draft opens with its answer. What was built on a refuted one must not be the first thing read.
  const rest = inLanguage(run.request.lang, { en: "What is left of the model's draft:", ja: "モデルの下書きの残り：" });
  return [...quoted, `\n\n*${rest}*\n\n`, ...parts];
}

export function saysSomething(parts: readonly TextPart[]): boolean {
  return parts.some((part) => isClaim(part) && part.markdown !== null);
}

/** Says that the sources hold nothing on the matter, and what was searched. `rejected` lists what a model said anyway. */
export function nothingFound(
  { run, sources, tools }: Job,
  queries: readonly string[],
  rejected: Omit<Deliverable, "text"> = { claims: [], sources: [] },
): Outcome {
  const tables = (run.request.options.data ?? []).map(nameOf);
  // A file may be given both as prose and as tables.
  const names = [...new Set([...(sources?.names ?? []), ...tables, ...(tools?.names ?? [])])];
  const labels = inLanguage(run.request.lang, {
    en: {
      none: "Nothing in the sources answers this, so no answer is given.",
      searched: "What was searched",
    },
    ja: {
      none: "情報源に根拠となる記述が見つからなかったため、回答はありません。",
      searched: "検索した内容",
    },
  });
  run.gap(noEvidence.notice(run.request.lang, { sources: names }));

  const searched = printable(queries, groundsOf(run, { evidence: [] })).map(escapeMarkdown);
  const list = searched.length > 0 ? `\n## ${labels.searched}\n\n${bullets(searched)}\n` : "";
  return { ...rejected, found: false, text: `${labels.none}\n${list}` };
}
