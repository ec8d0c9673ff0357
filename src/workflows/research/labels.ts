import { inLanguage } from "../../core/language.ts";

const EN = { summary: "Summary", conclusion: "Conclusion", unknown: "What could not be established" };
const JA: typeof EN = { summary: "要約", conclusion: "結論", unknown: "確認できなかったこと" };

export function labelsIn(lang: string): typeof EN {
  return inLanguage(lang, { en: EN, ja: JA });
}
