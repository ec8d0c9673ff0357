import { fingerprint, type Place, type Source } from "./reading.ts";
import { because, doubt, fault, type Objection } from "./reasons.ts";

const QUOTED =
  /「([^「」]{1,2000}(?:「[^「」]{0,500}」[^「」]{0,500}){0,5})」|『([^『』]{1,2000})』|“([^“”]{1,2000})[”"]|(?<![\w"])"([^"“”]{1,2000})["”]|(?<![\p{L}\d])['‘](\p{L}(?:[^'‘’]|['’](?=\p{L})){1,500})['’](?![\p{L}\d])/gu;
const OMISSION = /…+|\.{3}|\. \. \.|\[[^[\]]{0,40}\]|[(（]中略[)）]|・・・/;
const SPEECH =
  /\b(?:said|says|told|wrote|stated|called|described)\b|[」』]\s?(?:など)?と(?:述|語|話|答|発言|コメント|書|記|表現|強調)/;
const SHORTEST_QUOTATION = { words: 3, characters: 9 };
const prints = new WeakMap<Source, string>();

function printOf(source: Source): string {
  const print = prints.get(source) ?? fingerprint(source.text);
  prints.set(source, print);
  return print;
}

function inOrder(pieces: readonly string[], text: string): boolean {
  let at = 0;
  return pieces.every((piece) => {
    const found = text.indexOf(piece, at);
    at = found + piece.length;
    return found >= 0;
  });
}

/** A word or two in quotation marks may be a term or a title, not somebody's words. */
function isTerm(quotation: string, sentence: string): boolean {
  const isShort = /[぀-ヿ一-鿿]/.test(quotation)
    ? quotation.length < SHORTEST_QUOTATION.characters
    : quotation.trim().split(/\s+/).length < SHORTEST_QUOTATION.words;
  const isTitle =
    sentence.includes(`『${quotation}』`) ||
    (/^\p{Lu}/u.test(quotation) && !/(?:^| )\p{Ll}{4}/u.test(quotation) && / \p{Lu}/u.test(quotation));
  return (isShort || isTitle) && !SPEECH.test(sentence);
}

/** Each quotation must stand in one source word for word, apart from case, punctuation and marked omissions. */
export function checkQuotations(
  text: string,
  sources: readonly Source[],
  input: string,
): { places: Place[]; objections: Objection[] } {
  const [places, objections]: [Place[], Objection[]] = [[], []];
  for (const match of text.matchAll(QUOTED)) {
    const quotation = match.slice(1).join("");
    const pieces = quotation.split(OMISSION).map(fingerprint).filter(Boolean);
    const source = sources.find((candidate) => inOrder(pieces, printOf(candidate)));
    if (source) {
      const line = source.lines.find(
        ({ quote, isTitle }) => !isTitle && fingerprint(quote).includes(pieces[0]?.slice(0, 20) ?? ""),
      );
      if (line) places.push({ source, line });
    } else if (pieces.length > 0) {
      const isMild = isTerm(quotation, text) || inOrder(pieces, fingerprint(input));
      objections.push((isMild ? doubt : fault)(because("quotation_not_found", quotation)));
    }
  }
  return { places, objections };
}
