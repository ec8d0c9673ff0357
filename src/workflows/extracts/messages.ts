import { message } from "../../core/messages.ts";

/** `missing` are the years, codes and names that were asked for, and that the nearest passage does not hold. */
export const perhapsUnanswered = message<{ question: string; missing: string[] }>("perhaps_unanswered", {
  en: ({ question, missing }) =>
    `No passage clearly answers “${question}”. The nearest are shown${missing.length > 0 ? `, and they do not mention ${missing.join(" or ")}` : ""}.`,
  ja: ({ question, missing }) =>
    `「${question}」に明確に答える記述は見つからず、最も近い記述を示しています。${missing.length > 0 ? `そこに「${missing.join("」「")}」への言及はありません。` : ""}`,
});

export const partUnanswered = message<{ question: string }>("part_unanswered", {
  en: ({ question }) => `Nothing in the sources answers “${question}”.`,
  ja: ({ question }) => `「${question}」に答える記述は情報源にありませんでした。`,
});
