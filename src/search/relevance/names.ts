import { ENGLISH_STOP_WORDS } from "../../text/stop-words.ts";

const CAPITALISED = String.raw`\p{Lu}(?:\.(?= \p{Lu})|[\p{sc=Latin}\d'’$&-]*)`;
const ENGLISH_NAME = new RegExp(
  String.raw`(?<![\p{sc=Latin}\d])${CAPITALISED}(?: (?:(?:of|the|of the|de|del|da|van|von|la|&) )?${CAPITALISED})*`,
  "gu",
);
const JAPANESE_NAME =
  /(?<=[「『])[^「『」』。、\n]{2,20}(?=[」』])|\p{sc=Han}{0,4}\p{sc=Katakana}[\p{sc=Katakana}ー・]{2,}\p{sc=Han}{0,4}|(?<![\d\p{sc=Han}])\p{sc=Han}{2,12}(?:[市町村県島港駅川山寺城社党省庁会]|大学|銀行|帝国|事件|戦争|条約)(?!\p{sc=Han})/gu;
const CALENDAR = /^(?:(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber|\w+day)$/;

function englishNames(sentence: string): string[] {
  return [...sentence.matchAll(ENGLISH_NAME)].flatMap(({ 0: found, index }) => {
    const words = found.replace(/['’]s?$/, "").split(" ");
    // A sentence's first word has a capital anyway.
    if (words.length === 1 && !/[\p{L}\d]/u.test(sentence.slice(0, index))) return [];
    while (words[0] && ENGLISH_STOP_WORDS.has(words[0].toLowerCase())) words.shift();
    const name = words.join(" ");
    return name.length > 2 && !CALENDAR.test(name) ? [name] : [];
  });
}

/** What looks like a name in a sentence: capitalised words, katakana, words in 「」, and kanji that end as places and bodies do. */
export function namesIn(sentence: string): string[] {
  return [...new Set([...englishNames(sentence), ...(sentence.match(JAPANESE_NAME) ?? [])])];
}
