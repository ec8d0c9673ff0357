import { cleanText } from "../../text/clean.ts";

// The radicals that Unicode's own normalisation leaves alone, and the kanji that they look like.
const RADICALS = "⺠⻄⻑⻘⻤⻭⻯⻲⻨⻩⻫⻝⻣⺟";
const KANJI = "民西長青鬼歯竜亀麦黄斉食骨母";

/** A PDF may name a character by another with the same glyph, such as a radical, which no search would match. */
export function cleanGlyphs(text: string): string {
  return cleanText(text)
    .replace(/[\u2e80-\u2fd5\ufe10-\ufe48]/g, (glyph) => KANJI[RADICALS.indexOf(glyph)] ?? glyph.normalize("NFKC"))
    .replaceAll("\u2027", "・");
}
