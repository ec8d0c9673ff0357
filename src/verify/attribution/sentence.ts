// A statement as the checks of its values read it, and how it is divided among its figures.
import { CLAUSE_OPENERS } from "../../text/english/amounts.ts";
import { anyOf } from "../../text/pattern.ts";
import { covers, masked, type Span } from "../../text/spans.ts";
import { foldWidth } from "../../text/width.ts";
import type { Statement } from "../types.ts";
import { declaredInCaption, declaredInLabel, reaching, withDeclared } from "../values/declared.ts";
import type { Figure, Quantity } from "../values/figure.ts";
import { plain, scanFigures } from "../values/scan.ts";
import { type Token, tokensOf } from "./tokens.ts";

export interface ParsedSentence {
  /** Folded, and as long as the statement's own text. */
  text: string;
  figures: Figure[];
  tokens: Token[];
}

/** A sentence's figures are compared with one another, so their number has a limit. */
export const MOST_FIGURES = 100;
/** A heading's own number, as in "2.1 Results". */
const SECTION_NUMBER = /^\d\.\d{1,2}\.? (?=[A-Z]|[^\x20-\x7e万億兆倍％])/;
const CLAUSE_BREAK = new RegExp(`[;,、。]|\\b${anyOf(CLAUSE_OPENERS)}\\b|に対し|一方`, "gi");
/** What follows a figure is its own when it opens like "in Osaka", "(Osaka)", の大阪 or "× Age". */
const TRAILING_LABEL = /^(?: \p{Ll}+){0,2} (?:in|for|of|at|on|among|during)\b|^ ?[(×*]|^の/u;
const TRAILING_LABEL_END = /\)|\b(?:to|from|than|over|above|below)\b|から|[とへ→(]| [-+] /;
const LEADS_TO_A_FIGURE = /(?:\b(?:of|was|were|is|are)|'s|:) $/;

export function sentenceOf(text: string): ParsedSentence {
  const folded = plain(text);
  return { text: folded, figures: scanFigures(folded), tokens: tokensOf(folded) };
}

/** Each cell is read alone, under the unit that its header or the line above the table declares. */
function figuresOfRow({ text, cells = [], context }: Statement): Figure[] {
  const caption = declaredInCaption(foldWidth(context));
  const label = foldWidth(cells[0]?.text ?? "");
  let from = 0;
  function figuresIn(part: string): Figure[] {
    const at = text.indexOf(part, from);
    from = Math.max(from, at + part.length);
    const figures = at < 0 ? [] : scanFigures(plain(part));
    return figures.map((figure) => ({ ...figure, start: figure.start + at, end: figure.end + at }));
  }
  return cells.flatMap(({ header, text: cell }, column) => {
    const name = foldWidth(header);
    const declared = declaredInLabel(name) ?? declaredInLabel(label) ?? reaching(caption, `${name} ${label}`);
    const dates = figuresIn(header).filter(({ kind }) => kind === "period");
    return [...dates, ...figuresIn(cell).map((figure) => (column > 0 ? withDeclared(figure, declared) : figure))];
  });
}

export function readStatement(statement: Statement): ParsedSentence {
  const { text, form, cells } = statement;
  if (cells) return { text: foldWidth(text), figures: figuresOfRow(statement), tokens: tokensOf(text) };
  return sentenceOf(form === "heading" ? text.replace(SECTION_NUMBER, (number) => " ".repeat(number.length)) : text);
}

/** Where the words of one figure end and those of the next begin, when no comma says so. */
function cutBetween(text: string, first: Quantity, second: Span): number {
  const gap = text.slice(first.end, second.start);
  const noun = first.noun && /^[a-z]/.test(first.noun) ? gap.indexOf(first.noun) : -1;
  const ownEnd = first.end + (noun < 0 ? 0 : noun + (first.noun?.length ?? 0));
  if (!TRAILING_LABEL.test(gap)) return ownEnd;
  const closing = gap.indexOf(")");
  const end = closing >= 0 ? closing : gap.search(TRAILING_LABEL_END);
  if (end >= 0) return first.end + end;
  return LEADS_TO_A_FIGURE.test(gap) ? ownEnd : second.start;
}

/** Cuts a text into stretches that each hold at most one of the amounts. No cut falls inside one of `wholes`. */
export function clausesOf(text: string, amounts: readonly Quantity[], wholes: readonly Span[]): Span[] {
  const rest = masked(
    text,
    [...amounts, ...wholes].sort((a, b) => a.start - b.start),
    "#",
  );
  const breaks = Array.from(rest.matchAll(CLAUSE_BREAK), ({ index }) => index);
  const inner = amounts.slice(1).flatMap((second, at) => {
    const first = amounts[at] as Quantity;
    return breaks.some((cut) => cut >= first.end && cut < second.start) ? [] : cutBetween(rest, first, second);
  });
  const cuts = [...new Set([0, ...breaks, ...inner, text.length])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, at) => ({ start: cuts[at] ?? 0, end }));
}

export function clauseAt(clauses: readonly Span[], { start }: Span): Span {
  return clauses.find((clause) => covers(clause, { start, end: start + 1 })) ?? { start, end: start };
}

export function amountsOf({ figures }: ParsedSentence): Quantity[] {
  return figures.filter((figure) => figure.kind === "quantity");
}
