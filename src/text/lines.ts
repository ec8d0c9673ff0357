import { ENGLISH_STOP_WORDS } from "./english/stop-words.ts";

const WIDE = /[\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60]/;
const ALL_WIDE = new RegExp(WIDE, "g");

/** A bullet or a number at the start of a line. */
export const LIST_ITEM =
  /^\s*(?:[-*+•●○■□◆◇▪‣]\s|[・●○■□◆◇※①-⑳]|\d{1,3}[.)]\s|[０-９\d]{1,2}[．）](?![０-９\d])|[(（][０-９\dア-ンa-z]{1,2}[)）]|第.{1,4}[条章]\s|\[\^?\w+\]:)/;
/** A blank line, a heading, a quotation, a table's row, or a field such as "Date: ". */
const OTHER_START = /^\s*(?:[#>|]|$)|^[^\s:：、\p{Ll}][^\s:：、]{0,19}(?:: |：)|^[a-z]+: \S+$/u;
/** A wrapped line fills at least so many columns, and has at most so many characters. */
const [NARROWEST, WIDEST] = [40, 132];

/** Japanese characters take two columns. */
export function columnsOf(text: string): number {
  return text.length + (text.match(ALL_WIDE)?.length ?? 0);
}

/** What goes between two lines of one sentence: a space, but nothing in Japanese or after a hyphen. */
export function glueBetween(line: string, next: string): string {
  return WIDE.test(line.slice(-1)) || WIDE.test(next.charAt(0)) || /\p{L}-$/u.test(line.slice(-2)) ? "" : " ";
}

/** Whether a line starts something new, whatever stands before it. */
export function startsAfresh(line: string): boolean {
  return LIST_ITEM.test(line) || OTHER_START.test(line);
}

/** Whether the words alone show that a sentence goes on in the next line. */
export function runsOn(line: string, next: string): boolean {
  const ending = line.trimEnd().slice(-12);
  if (/[.!?。！？]["”」）)]?$/.test(ending)) return false;
  const isUnfinished = /[,、，のはがをにと]$/.test(ending) || ENGLISH_STOP_WORDS.has(ending.split(" ").at(-1) ?? "");
  const leadsToFigure = /[a-z]$/.test(ending) && /^\s*[$€£¥]?\d.*[.!?](?![\d\p{L}])/u.test(next);
  return isUnfinished || leadsToFigure || /^\s*[\p{Ll}ぁ-ん]/u.test(next);
}

/** Whether a line was broken only to fit a width. Lists, and short lines such as an address, keep their breaks. */
export function wraps(line: string, next: string): boolean {
  if (startsAfresh(next) || line.startsWith("#") || /[。！？]$/.test(line)) return false;
  return (line.length <= WIDEST && columnsOf(line) >= NARROWEST) || runsOn(line, next);
}

/** Joins the lines that wrap. */
export function unwrap(lines: string[]): string {
  let text = "";
  let previous = "";
  for (const raw of lines) {
    const line = raw.trim();
    if (previous) text += wraps(previous, line) ? glueBetween(previous, line) : "\n";
    text += line;
    previous = line;
  }
  return text;
}

/** Whether a line is the one under a Markdown table's header, such as |---|--:|. */
export function isTableRule(line: string): boolean {
  return /^[-:|\s]+$/.test(line) && line.includes("|") && line.includes("-");
}

/** The cells of a Markdown table's row, with their spaces and escapes as written. */
export function splitRow(line: string): string[] {
  return line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, "")
    .split(/(?<!\\)\|/);
}
