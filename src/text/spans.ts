/** A stretch of a text, from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

export function covers(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function byStart(a: Span, b: Span): number {
  return a.start - b.start;
}

/** The text with each span overwritten by `filler`, at the same length. The spans are in order. */
export function masked(text: string, spans: readonly Span[], filler = " "): string {
  let result = "";
  for (const { start, end } of spans) {
    if (end > result.length) result = (result + text.slice(result.length, start)).padEnd(end, filler);
  }
  return result + text.slice(result.length);
}
