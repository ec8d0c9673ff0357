import { inLanguage } from "../../core/language.ts";
import { message } from "../../core/messages.ts";
import type { Notice } from "../../core/result.ts";

const EN = {
  summary: "Summary",
  conclusion: "Conclusion",
  unknown: "What could not be established",
  understood: "How the question was understood:",
};
const JA: typeof EN = {
  summary: "要約",
  conclusion: "結論",
  unknown: "確認できなかったこと",
  understood: "質問の解釈：",
};

export function labelsIn(lang: string): typeof EN {
  return inLanguage(lang, { en: EN, ja: JA });
}

export const researcherFailed = message<{ title: string; cause: Notice }>("researcher_failed", {
  en: ({ title, cause }) => `“${title}” could not be researched: ${cause.message}`,
  ja: ({ title, cause }) => `「${title}」は調査できませんでした: ${cause.message}`,
});

export const notAnswered = message<{ point: string }>("unanswered", {
  en: ({ point }) => `Not answered by the sources: ${point}`,
  ja: ({ point }) => `情報源からは答えられませんでした: ${point}`,
});

export const sectionsMissing = message<{ titles: string[] }>("sections_missing", {
  en: ({ titles }) => `Planned, but not in the report: ${titles.join("; ")}.`,
  ja: ({ titles }) => `予定していた次の節は、レポートに含まれていません: ${titles.join("、")}`,
});

export const lengthMissed = message<{ length: string }>("length_missed", {
  en: ({ length }) => `The report is not of the length that was asked for: ${length}.`,
  ja: ({ length }) => `指定の長さになっていません: ${length}`,
});

export const notRevised = message<{ point: string }>("not_revised", {
  en: ({ point }) => `This change was not made: ${point}`,
  ja: ({ point }) => `次の変更は反映できませんでした: ${point}`,
});
