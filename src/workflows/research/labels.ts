import { inLanguage } from "../../core/language.ts";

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
