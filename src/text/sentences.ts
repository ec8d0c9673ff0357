import type { Span } from "./spans.ts";

interface Sentence extends Span {
  text: string;
}

// Intl.Segmenter breaks after "Dr." and initials, inside 「…。…」, and is quadratic on long text.
const BOUNDARY = /[「『（]|[」』）]|[。！？]+["”’)]*|[.!?]+["”’)*_]*(?=\s|$|\[[E^])|\n/g;
const TRAILING_CITATIONS = /(?:[ \t]{0,2}\[\^?[A-Za-z]{0,8}\d{1,4}(?:[,、] ?[A-Za-z]?\d{1,4}){0,20}\](?![(:]))+/y;
const NEVER_ENDS =
  /(?:^|[^\p{L}\d'’])(?:\p{Lu}|Mrs?|Ms|Dr|Prof|Rev|Hon|Gen|Gov|Sen|Rep|Lt|Col|Sgt|Capt|St|Mt|Ft|vs?|cf|e\.g|i\.e|approx|ca?)$/u;
const COMES_BEFORE_A_NUMBER = /\b(?:Nos?|Vol|Fig|Art|pp?|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)$/;
const LONGEST_BRACKET = 400;

function fullStopEnds(text: string, start: number, at: number, after: number): boolean {
  const before = text.slice(Math.max(start, at - 12), at);
  const next = text.slice(after, after + 12).trimStart();
  if (/^[\p{Ll}(,;]/u.test(next) && !/^\p{Ll}\p{Lu}/u.test(next)) return false;
  if (text[at] !== ".") return true;
  if (at - start < 6 && /^\s*\d{1,2}$/.test(before)) return false;
  return !NEVER_ENDS.test(before) && !(COMES_BEFORE_A_NUMBER.test(before) && /^\d/.test(next));
}

/** Splits Japanese or English text into sentences. A line break ends one; citation marks stay with theirs. */
export function splitSentences(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  let start = 0;
  let openBrackets: number[] = [];

  function closeAt(end: number): void {
    const raw = text.slice(start, end);
    const trimmed = raw.trim();
    const from = start + raw.length - raw.trimStart().length;
    if (trimmed) sentences.push({ text: trimmed, start: from, end: from + trimmed.length });
    start = end;
    openBrackets = [];
  }

  for (const { 0: mark, index } of text.matchAll(BOUNDARY)) {
    if (index < start) continue;
    const after = index + mark.length;
    if (mark === "\n") closeAt(after);
    else if ("「『（".includes(mark)) openBrackets.push(index);
    else if ("」』）".includes(mark)) openBrackets.pop();
    else if (index - (openBrackets.at(-1) ?? -Infinity) > LONGEST_BRACKET) {
      TRAILING_CITATIONS.lastIndex = after;
      const end = after + (TRAILING_CITATIONS.exec(text)?.[0].length ?? 0);
      if (/^[。！？]/.test(mark) || fullStopEnds(text, start, index, end)) closeAt(end);
    }
  }
  closeAt(text.length);
  return sentences;
}
