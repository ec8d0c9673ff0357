/** Fixed labels exist in Japanese and English; any other language gets the English ones. */
export function inLanguage<T>(lang: string, versions: { en: T; ja: T }): T {
  return /^ja\b/i.test(lang) ? versions.ja : versions.en;
}

/** The language's English name, for prompts. */
export function languageName(lang: string): string {
  // Intl's names take long to load.
  if (lang === "en" || lang === "ja") return inLanguage(lang, { en: "English", ja: "Japanese" });
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(lang) ?? lang;
  } catch {
    // The option allows codes that Intl refuses, such as zh-Hans_CN.
    return lang;
  }
}
