import type { Heading, Paragraph, PhrasingContent, TableCell } from "mdast";
import { type PlacedFigure, placeFigures } from "./figures.ts";
import { claimBetween, type Manuscript, type PlacedClaim } from "./manuscript.ts";

export interface InlineStyle {
  strong?: boolean;
  emphasis?: boolean;
  delete?: boolean;
  code?: boolean;
  /** As the text gives it: not yet known to be safe. */
  address?: string;
}

/** A run that lies in one of its claim's figures, and whether the figure ends with it. */
interface FigurePart extends PlacedFigure {
  isEnd: boolean;
}

/** The smallest piece of a line: it has one style and lies in at most one claim. */
export type InlineRun =
  | { type: "text"; text: string; style: InlineStyle; figure?: FigurePart }
  | { type: "doubt"; text: string }
  | { type: "break" }
  | { type: "note"; identifier: string; label: string }
  | { type: "image"; address: string; alt: string };

/** Neighbouring runs: those of one claim with the marks that follow it, or those between claims. */
interface Stretch {
  claim: PlacedClaim | undefined;
  runs: InlineRun[];
}

/** The words that a result's text puts after a fact that could not be confirmed. */
const DOUBT = / \(unconfirmed\)|（未確認）/;
const ENTITY = /&#?\w{1,32};/y;
const BREAK_IN_JAPANESE = /(?<=[\u3000-\u9fff\uff00-\uffef])\r?\n(?=[\u3000-\u9fff\uff00-\uffef]|$)/g;

/** Whether the text itself says that a claim is unconfirmed: after its footnote marks, or in a row's last cell. */
export function isDoubted({ result }: Manuscript, [start, end]: PlacedClaim["span"]): boolean {
  const after = result.text.slice(end, end + 100).replace(/^(?:\[\^\d+\])+/, "");
  return after.search(DOUBT) === 0 || DOUBT.test(result.text.slice(start, end));
}

/** Where each character of `value` stands in the Markdown, which also holds escapes, entities and line prefixes. */
function offsetsOf(value: string, markdown: string, start: number, end: number): number[] {
  const offsets: number[] = [];
  let at = start;
  while (offsets.length < value.length) {
    const index = offsets.length;
    ENTITY.lastIndex = at;
    const entity = markdown[at] === "&" ? ENTITY.exec(markdown)?.[0] : undefined;
    if (at >= end) offsets.push(end - 1);
    else if (entity && !value.startsWith(entity, index)) {
      offsets.push(at);
      if ((value.codePointAt(index) ?? 0) > 0xffff) offsets.push(at);
      at += entity.length;
    } else if (
      markdown[at] === "\\" &&
      markdown[at + 1] === value[index] &&
      /[!-/:-@[-`{-~]/.test(value[index] ?? "")
    ) {
      offsets.push(at + 1);
      at += 2;
    } else if (markdown[at++] === value[index]) offsets.push(at - 1);
  }
  return offsets;
}

/**
 * Cuts inline Markdown where claims begin and end. A claim may start inside bold text and end inside a link,
 * so the tree is flattened to styled runs first. With `byFigures`, it is cut where their figures do too.
 */
export function stretchesOf(
  manuscript: Manuscript,
  line: Paragraph | Heading | TableCell,
  { byFigures = false } = {},
): Stretch[] {
  const markdown = manuscript.result.text;
  const stretches: Stretch[] = [];
  const placed = new Map<PlacedClaim, PlacedFigure[]>();
  // Bare addresses that the parser finds late have no position, nor has the text around them.
  let cursor = line.position?.start.offset ?? 0;

  function add(run: InlineRun, claim: PlacedClaim | undefined): void {
    const last = stretches.at(-1);
    const isMark = run.type === "note" || run.type === "doubt";
    if (last && (last.claim === claim || (isMark && !claim))) last.runs.push(run);
    else stretches.push({ claim, runs: [run] });
  }

  function addWords(text: string, style: InlineStyle, claim: PlacedClaim | undefined, figure?: FigurePart): void {
    const doubt = DOUBT.exec(text);
    const [before, after] = doubt
      ? [text.slice(0, doubt.index), text.slice(doubt.index + doubt[0].length)]
      : [text, ""];
    if (before) add({ type: "text", text: before, style, figure }, claim);
    if (doubt) add({ type: "doubt", text: doubt[0] }, claim);
    if (after) add({ type: "text", text: after, style }, claim);
  }

  /** Markdown joins a paragraph's lines, but those of a text that was written to order are meant. */
  function linesOf(text: string): string[] {
    if (manuscript.result.workflow === "write") return text.split(/\r?\n/);
    return [text.replace(BREAK_IN_JAPANESE, "").replace(/\r?\n/g, " ")];
  }

  function figureAt(offset: number, claim: PlacedClaim | undefined): PlacedFigure | undefined {
    if (!byFigures || !claim) return undefined;
    if (!placed.has(claim)) placed.set(claim, placeFigures(manuscript.result, claim));
    return placed.get(claim)?.find(({ offsets }) => offsets.includes(offset));
  }

  function addText(value: string, style: InlineStyle, end: number): void {
    const offsets = offsetsOf(value, markdown, cursor, end);
    const claims = offsets.map((offset) => claimBetween(manuscript, offset, offset + 1));
    const figures = offsets.map((offset, index) => figureAt(offset, claims[index]));
    for (let start = 0, index = 1; index <= value.length; index++) {
      if (index < value.length && claims[index] === claims[start] && figures[index] === figures[start]) continue;
      const figure = figures[start];
      const part = figure && { ...figure, isEnd: figure.offsets.at(-1) === offsets[index - 1] };
      for (const [at, text] of linesOf(value.slice(start, index)).entries()) {
        if (at > 0) add({ type: "break" }, claims[start]);
        addWords(text, style, claims[start], part);
      }
      start = index;
    }
    cursor = (offsets.at(-1) ?? cursor) + 1;
  }

  function visit(node: PhrasingContent, style: InlineStyle): void {
    cursor = node.position?.start.offset ?? cursor;
    const end = node.position?.end.offset ?? markdown.length;
    const claim = claimBetween(manuscript, cursor, end);
    const address =
      "url" in node ? node.url : "identifier" in node ? manuscript.addresses.get(node.identifier) : undefined;

    if (node.type === "break" || (node.type === "html" && /^<br ?\/?>$/i.test(node.value)))
      add({ type: "break" }, claim);
    else if (node.type === "footnoteReference") {
      add({ type: "note", identifier: node.identifier, label: node.label ?? node.identifier }, claim);
    } else if (node.type === "image" || node.type === "imageReference") {
      add({ type: "image", address: address ?? "", alt: node.alt ?? "" }, claim);
    } else if ("value" in node) addText(node.value, node.type === "inlineCode" ? { ...style, code: true } : style, end);
    else {
      const inner = address === undefined ? { ...style, [node.type]: true } : { ...style, address };
      for (const child of node.children) visit(child, inner);
    }
    cursor = node.position?.end.offset ?? cursor;
  }

  for (const node of line.children) visit(node, {});
  return stretches;
}
