import { inLanguage } from "../../core/language.ts";
import type { Deliverable } from "../../core/result.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { detectLanguage } from "../../text/script.ts";
import { extractParts } from "../extracts/extracts.ts";
import { isClaim, type Part } from "../grounding/assemble.ts";
import { type Draft, groundParts, groundsOf } from "../grounding/ground.ts";
import { printable } from "../grounding/rules.ts";
import { bullets } from "./prompting.ts";
import type { Job, Outcome } from "./workflow.ts";

/** Below this share of its facts supported, a draft no longer carries the answer alone. */
const LITTLE = 0.25;

interface StandIn {
  brief?: boolean;
  extracts?: () => Part[];
  /** No passage bears on the question by its words. */
  unmatched?: boolean;
}

/** Extracts are chosen by the question's words, whose absence says nothing of a source in another language. */
function isBesideThePoint({ run }: Job, { evidence }: Draft, { unmatched = false }: StandIn): boolean {
  const lang = detectLanguage(run.request.input);
  return unmatched && evidence.every(({ text }) => detectLanguage(text) === lang);
}

/**
 * The verified draft. When there is none, or little or nothing of it survives, the extracts that were found,
 * unless those would be beside the point.
 */
export async function groundOrExtract(job: Job, draft: Draft, options: StandIn = {}): Promise<Part[]> {
  const { run } = job;
  const { extracts = (): Part[] => extractParts(run, draft.evidence, options) } = options;
  if (!draft.draft.trim()) return extracts();

  const parts = await groundParts(job, draft);
  const claims = parts.filter(isClaim);
  const facts = claims.filter((claim) => claim.kind === "fact");
  const supported = claims.filter((claim) => claim.status === "supported" && claim.markdown !== null).length;
  if (supported > 0 && supported >= LITTLE * facts.length) return parts;

  const removed = claims.map((claim) => ({ ...claim, markdown: null }));
  if (isBesideThePoint(job, draft, options)) {
    if (supported === 0) return removed;
    const message = inLanguage(run.request.lang, {
      en: "Little of the model's draft could be confirmed, and no passage matches the words of the question.",
      ja: "モデルの下書きはほとんど裏付けが取れず、質問の語句に一致する箇所もありませんでした。",
    });
    run.gap({ code: "draft_unconfirmed", message });
    return parts;
  }

  const message = inLanguage(run.request.lang, {
    en: `${supported > 0 ? "Little" : "Nothing"} of the model's draft could be confirmed, so extracts from the sources stand in for it.`,
    ja: `モデルの下書きは${supported > 0 ? "ほとんど" : ""}裏付けが取れなかったため、代わりに出典の抜粋を示します。`,
  });
  run.gap({ code: "draft_unconfirmed", message });
  if (supported === 0) return [...extracts(), ...removed];
  if (facts[0]?.markdown !== null) return [...parts, "\n\n", ...extracts()];

  // A draft opens with its answer. What was built on a refuted one must not be the first thing read.
  const rest = inLanguage(run.request.lang, { en: "What is left of the model's draft:", ja: "モデルの下書きの残り：" });
  return [...extracts(), `\n\n*${rest}*\n\n`, ...parts];
}

export function saysSomething(parts: readonly Part[]): boolean {
  return parts.some((part) => isClaim(part) && part.markdown !== null);
}

/** Says that the sources hold nothing on the matter, and what was searched. `rejected` lists what a model said anyway. */
export function nothingFound(
  { run, sources, tools }: Job,
  queries: readonly string[],
  rejected: Omit<Deliverable, "text"> = { claims: [], sources: [] },
): Outcome {
  const names = [...(sources?.names ?? []), ...(run.request.options.data ?? []), ...(tools?.names ?? [])];
  const labels = inLanguage(run.request.lang, {
    en: {
      none: "Nothing in the sources answers this, so no answer is given.",
      searched: "What was searched",
      gap: `No evidence was found${names.length > 0 ? ` in: ${names.join(", ")}` : ""}. Try other words, or add sources.`,
    },
    ja: {
      none: "情報源に根拠となる記述が見つからなかったため、回答はありません。",
      searched: "検索した内容",
      gap: `根拠が見つかりませんでした${names.length > 0 ? `（情報源: ${names.join("、")}）` : ""}。言い方を変えるか、情報源を追加してください。`,
    },
  });
  run.gap({ code: "no_evidence", message: labels.gap });

  const searched = printable(queries, groundsOf(run, { evidence: [] })).map(escapeMarkdown);
  const list = searched.length > 0 ? `\n## ${labels.searched}\n\n${bullets(searched)}\n` : "";
  return { ...rejected, found: false, text: `${labels.none}\n${list}` };
}
