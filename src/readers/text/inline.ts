import { parsePage } from "../html/page.ts";
import { pageSpans } from "../html/parts.ts";
import { DEEPEST } from "../markup.ts";
import type { StyledSpan } from "../spans.ts";

const CODE = /(?<!`)(?<ticks>`{1,3})[^`]+\k<ticks>|\\./;
const STRUCK = /~~(?<struck>[^\s~](?:[^~]|~(?!~)){0,2000}?)(?<!\s)~~/;
const ELEMENT =
  /(?<element><(?<tag>del|s|strike|ins|su[pb]|span|font|ruby|math|small|mark|[biu]|em|strong)\b[^<>]*>.{0,2000}?<\/\k<tag>>)/;
const COMMENT = /(?<comment><!--.{0,2000}?-->)/;
const FOOTNOTE_MARK = /\[\^(?<note>[^\]\s]{1,40})\](?!:)/;
const TOO_MANY_CONTAINERS = new RegExp(`^(?: {0,4}(?:>|[-+*] |\\d+[.)] )){${DEEPEST + 1}}`, "m");
const MARKUP = new RegExp([CODE, STRUCK, ELEMENT, COMMENT, FOOTNOTE_MARK].map(({ source }) => source).join("|"), "gis");

/** Whether quotations, lists or brackets lie deeper within each other than any that people write. */
export function isTooDeep(markdown: string): boolean {
  let depth = 0;
  for (const [mark] of markdown.matchAll(/[[\]]|\n\n/g)) {
    depth = mark === "[" ? depth + 1 : mark === "]" ? Math.max(depth - 1, 0) : 0;
    if (depth > DEEPEST) return true;
  }
  return TOO_MANY_CONTAINERS.test(markdown);
}

export function hasInlineMarkup(text: string): boolean {
  return /~~|<[a-z!]|\[\^/i.test(text);
}

/** Reads the marks that change what Markdown shows. Emphasis, links and code stay as they are written. */
export function markdownSpans(text: string, file: string, notes: ReadonlySet<string>): StyledSpan[] {
  const spans: StyledSpan[] = [];
  let done = 0;
  for (const { 0: markup, index, groups = {} } of text.matchAll(MARKUP)) {
    const { struck, element, comment, note } = groups;
    if (!struck && !element && !comment && !(note && notes.has(note))) continue;
    spans.push({ text: text.slice(done, index) });
    if (struck || comment) spans.push({ text: markup, omitted: struck ? "struck" : "hidden" });
    // The last span is the space that ends a paragraph.
    if (element) spans.push(...pageSpans(parsePage(element, { name: file, uri: "" })).slice(0, -1));
    done = index + markup.length;
  }
  return [...spans, { text: text.slice(done) }];
}
