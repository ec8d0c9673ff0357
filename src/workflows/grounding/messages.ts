import { message } from "../../core/messages.ts";

export const sentencesRemoved = message<{ count: number }>("sentences_removed", {
  en: ({ count }) =>
    `${count === 1 ? "1 sentence failed its check and was" : `${count} sentences failed their check and were`} removed. The HTML report gives the reasons.`,
  ja: ({ count }) => `検証を通らなかった ${count} 文を本文から除きました。理由は HTML レポートにあります。`,
});

export const unknownCitation = message<{ labels: string }>("unknown_citation", {
  en: ({ labels }) => `it cites ${labels}, which does not exist`,
  ja: ({ labels }) => `存在しない根拠 ${labels} を引用しています`,
});

export const refersToRemoved = message("refers_to_removed", {
  en: () => "it depends on text that was removed",
  ja: () => "除かれた文を受けているため、あわせて除きました",
});

export const modelOnly = message("model_only", {
  en: () => "No sources were given, so this rests on the model alone.",
  ja: () => "情報源の指定がないため、内容はモデルの知識だけに基づいています。",
  advice: {
    en: () => "Add --docs or --search to have it checked.",
    ja: () => "検証するには --docs か --search を指定してください。",
  },
});

/** `hasExtracts`: whether passages that bear on the question stand in. `isNone`: whether nothing at all was confirmed. */
export const draftUnconfirmed = message<{ isNone: boolean; hasExtracts: boolean }>("draft_unconfirmed", {
  en: ({ isNone, hasExtracts }) =>
    `${isNone ? "Nothing" : "Little"} of the model's draft could be confirmed${hasExtracts ? ", so extracts from the sources stand in for it" : ""}.`,
  ja: ({ isNone, hasExtracts }) =>
    `モデルの下書きは${isNone ? "" : "ほとんど"}裏付けが取れ${hasExtracts ? "なかったため、代わりに出典の抜粋を示します" : "ませんでした"}。`,
});

export const noEvidence = message<{ sources: string[] }>("no_evidence", {
  en: ({ sources }) =>
    `No evidence was found${sources.length > 0 ? ` in: ${sources.join(", ")}` : ""}. Try other words, or add sources.`,
  ja: ({ sources }) =>
    `根拠が見つかりませんでした${sources.length > 0 ? `（情報源: ${sources.join("、")}）` : ""}。言い方を変えるか、情報源を追加してください。`,
});
