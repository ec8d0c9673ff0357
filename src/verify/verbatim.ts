// Finding a text's words in a source, whatever their case, spacing and punctuation.
import { foldWidth } from "../text/width.ts";

const SHORTEST_QUOTE = 6;

/** What is left of a text without its case, spacing, punctuation and markup. Signs and decimal points stay. */
export function fingerprint(text: string): string {
  const kept = foldWidth(text.normalize("NFKC"))
    .toLowerCase()
    .match(/[\p{L}\p{N}%$¥€£▲△<>]+|(?<=\d)[.:/](?=\d)|-(?=\d)/gu);
  return kept?.join("") ?? "";
}

const prints = new WeakMap<object, string>();

/** The fingerprint of a passage or a segment, which many statements are compared with. */
export function fingerprintOf(holder: { text: string }): string {
  const print = prints.get(holder) ?? fingerprint(holder.text);
  prints.set(holder, print);
  return print;
}

/** The words as the text has them, white space and width aside: a model's copy is never shown, only the source's. */
export function findVerbatim(text: string, words: string): string | undefined {
  const wanted = foldWidth(words)
    .replace(/\s/g, "")
    .replace(/^["“「]|["”」]$/g, "");
  // A few characters turn up anywhere, but a tool's whole reply may be no longer.
  if (!wanted || wanted.length < Math.min(SHORTEST_QUOTE, text.replace(/\s/g, "").length)) return undefined;
  const folded = foldWidth(text);
  const at = folded.replace(/\s/g, "").indexOf(wanted);
  if (at < 0) return undefined;
  const offsets = [...folded.matchAll(/\S/g)].map(({ index }) => index);
  return text.slice(offsets[at], (offsets[at + wanted.length - 1] ?? 0) + 1);
}
