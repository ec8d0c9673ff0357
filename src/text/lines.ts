import { ENGLISH_STOP_WORDS } from "./stop-words.ts";

const STARTS_A_BLOCK = /^\s*(?:[-*+•・●■◆※①-⑳#>|]|\d{1,3}[.)] |$)/;
const SHORTEST_WRAPPED_LINE = 50;

/** Whether a line was broken only to fit a width, so that its sentence goes on in the next one. */
export function wraps(line: string, next: string): boolean {
  if (STARTS_A_BLOCK.test(next) || line.startsWith("#")) return false;
  const isLong = line.length * (/[ぁ-ん]/.test(line) ? 2 : 1) >= SHORTEST_WRAPPED_LINE;
  const ending = line.trimEnd().slice(-12);
  const isUnfinished = /[,、のはがをにと]$/.test(ending) || ENGLISH_STOP_WORDS.has(ending.split(" ").at(-1) ?? "");
  const leadsToFigure = /[a-z]$/.test(ending) && /^\s*[$€£¥]?\d.*[.!?](?![\d\p{L}])/u.test(next);
  return isLong || isUnfinished || leadsToFigure || /^\s*[a-zぁ-ん]/.test(next);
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
