const WIDE = /[\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60]/;
const ALL_WIDE = new RegExp(WIDE, "g");

/** A bullet or a number at the start of a line. */
export const LIST_ITEM =
  /^\s*(?:[-*+•●○■□◆◇▪‣]\s|[・●○■□◆◇※①-⑳]|\d{1,3}[.)]\s|[０-９\d]{1,2}[．）](?![０-９\d])|[(（][０-９\d]{1,2}[)）]|\[\^?\w+\]:)/;

/** Japanese characters take two columns. */
export function columnsOf(text: string): number {
  return text.length + (text.match(ALL_WIDE)?.length ?? 0);
}

/** What goes between two lines of one sentence: a space, but nothing in Japanese or after a hyphen. */
export function glueBetween(line: string, next: string): string {
  return WIDE.test(line.slice(-1)) || WIDE.test(next.charAt(0)) || /\p{L}-$/u.test(line.slice(-2)) ? "" : " ";
}

function runsOn(line: string, next: string): boolean {
  if (LIST_ITEM.test(next) || /^>|^[^\s:：]{1,20}(?:: |：)/.test(next) || /[。！？]$/.test(line)) return false;
  if (/^\p{Ll}/u.test(next) || /[,、，]$/.test(line)) return true;
  return line.length <= 132 && columnsOf(line) >= 40;
}

/** Joins lines that were broken only to fit a width. Lists, and short lines such as an address, keep their breaks. */
export function unwrap(lines: string[]): string {
  let text = "";
  let previous = "";
  for (const raw of lines) {
    const line = raw.trim();
    if (previous) text += runsOn(previous, line) ? glueBetween(previous, line) : "\n";
    text += line;
    previous = line;
  }
  return text;
}
