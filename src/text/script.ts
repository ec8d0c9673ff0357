const JAPANESE = /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]/gu;

/** Japanese or English, by script. A Japanese character carries about as much as a short English word. */
export function detectLanguage(text: string): "ja" | "en" {
  const sample = text.slice(0, 4000);
  const japanese = sample.match(JAPANESE)?.length ?? 0;
  const kana = sample.match(/\p{Script=Hiragana}/gu)?.length ?? 0;
  const words = sample.match(/[A-Za-z]+/g)?.length ?? 0;
  return japanese + 2 * kana > words ? "ja" : "en";
}
