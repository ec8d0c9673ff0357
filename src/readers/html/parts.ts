import { glueBetween, LIST_ITEM } from "../../text/lines.ts";
import { countingFrom, writeCount } from "../counters.ts";
import { equationSpan } from "../equations.ts";
import { childrenOf, closest, descendantsOf, type Element, textWithin } from "../markup.ts";
import { joinedSpans, omittedPart, type Paragraph, type Part, type TableCell } from "../parts.ts";
import type { Look, StyledSpan } from "../spans.ts";
import { isHidden, lookOf, type Page } from "./page.ts";

const BLOCK =
  /^(?:address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer|form|h[1-6r]|header|li|main|[ou]l|p|pre|section|summary|table|t[dhr])$/;
export const NEVER_SHOWN =
  /^(?:script|style|noscript|template|svg|canvas|iframe|select|textarea|dialog|title|r[tp]c?)$/;

/** Text as a browser shows it, but with no space where Japanese was wrapped in the markup. */
function flow(text: string): string {
  return text.replace(/[ \t\r\n\f]*\n[ \t\r\n\f]*/g, (gap, at: number) =>
    glueBetween(text.charAt(at - 1), text.charAt(at + gap.length)),
  );
}

/** A link within the page that is raised, or shows only a mark, leads to a footnote. */
function isFootnoteMark(element: Element, look: Look): boolean {
  const { href, role } = element.attributes;
  if (element.name !== "a" || !href?.includes("#")) return false;
  const isRaised = look.raised || descendantsOf(element, "sup").length > 0;
  const text = textWithin(element).trim();
  if (/^\d{1,3}$/.test(text) && /#.*(?:note|fn)/i.test(href)) return true;
  return role === "doc-noteref" || (isRaised && text.length <= 12) || /^(?:\[\d+\]|[*※注]\d*)$/.test(text);
}

/** Wikipedia and KaTeX show an equation as a picture or in loose pieces, beside a hidden copy that can be read. */
function equationIn(element: Element): Element | undefined {
  if (element.name === "math") return element;
  return /^(?:katex|mwe-math-element)(?: |$)/.test(element.attributes.class ?? "")
    ? descendantsOf(element, "math")[0]
    : undefined;
}

class PageReader {
  readonly #page: Page;
  readonly #markers = new Map<Element, string>();
  #parts: Part[] = [];
  #open: Paragraph = { kind: "paragraph", spans: [] };
  #isPreformatted = false;

  constructor(page: Page) {
    this.#page = page;
  }

  partsIn(element: Element, look: Look): Part[] {
    this.#visitChildren(element, look);
    this.#endParagraph();
    return this.#parts;
  }

  /** A number or a level that no text has taken yet goes on to the next paragraph, as in `<li><p>`. */
  #endParagraph(): void {
    const { spans, marker } = this.#open;
    const text = spans.find((span) => span.text.trim())?.text;
    if (text === undefined) {
      spans.length = 0;
      return;
    }
    // A list whose items bring their own numbers shows no others.
    this.#parts.push({ ...this.#open, marker: marker && LIST_ITEM.test(text) ? "" : marker });
    this.#open = { kind: "paragraph", spans: [] };
  }

  #visitChildren(parent: Element, look: Look): void {
    for (const node of parent.children) {
      if (typeof node === "string") this.#open.spans.push({ ...look, text: this.#isPreformatted ? node : flow(node) });
      else if (!NEVER_SHOWN.test(node.name)) this.#visit(node, look);
    }
  }

  #visit(element: Element, outer: Look): void {
    const isConcealed = outer.omitted !== "hidden" && isHidden(element, this.#page);
    const look = lookOf(element, isConcealed ? { omitted: "hidden" } : outer, this.#page);
    const equation = equationIn(element);
    if (equation) this.#open.spans.push({ ...look, ...equationSpan(equation) });
    else if (look.omitted === "hidden") this.#visitChildren(element, look);
    else if (element.name === "br") this.#open.spans.push({ text: "\n" });
    else if (BLOCK.test(element.name)) this.#visitBlock(element, look);
    else if (!isFootnoteMark(element, look)) this.#visitChildren(element, look);
  }

  #visitBlock(element: Element, look: Look): void {
    const { name } = element;
    const wasPreformatted = this.#isPreformatted;
    this.#endParagraph();
    if (name === "ol") this.#number(element);
    if (name === "li") this.#open.marker = this.#markers.get(element) ?? "";
    if (/^h\d$/.test(name)) this.#open.level = Number(name[1]);
    this.#isPreformatted ||= name === "pre";
    if (name === "table" && element.attributes.role !== "presentation") this.#addTable(element, look);
    else this.#visitChildren(element, look);
    this.#isPreformatted = wasPreformatted;
    this.#endParagraph();
    if (name === "li" || /^h\d$/.test(name)) this.#open = { kind: "paragraph", spans: [] };
  }

  #number(list: Element): void {
    const style = this.#page.styles.of(list);
    if (`${style["list-style"]} ${style["list-style-type"]}`.includes("none")) return;
    const { start, type, reversed } = list.attributes;
    const items = childrenOf(list, "li").filter((item) => !isHidden(item, this.#page));
    const step = reversed === undefined ? 1 : -1;
    let count = (Number(start) || (step < 0 ? items.length : 1)) - step;
    for (const item of items) {
      count = Number(item.attributes.value) || count + step;
      this.#markers.set(item, `${writeCount(count, countingFrom(type))}.`);
    }
  }

  #shown(parent: Element, look: Look, names: string[]): [Element, Look][] {
    return childrenOf(parent).flatMap((child): [Element, Look][] => {
      if (NEVER_SHOWN.test(child.name) || child.name === "caption") return [];
      if (isHidden(child, this.#page)) {
        this.#parts.push(omittedPart("hidden"));
        return [];
      }
      const inner = lookOf(child, look, this.#page);
      return names.includes(child.name) ? [[child, inner]] : this.#shown(child, inner, names);
    });
  }

  #addTable(table: Element, look: Look): void {
    const toCell = ([cell, inner]: [Element, Look]): TableCell => ({
      parts: pageParts(this.#page, cell, inner),
      columns: Math.max(Number.parseInt(cell.attributes.colspan ?? "", 10) || 1, 1),
      rows: Math.max(Number.parseInt(cell.attributes.rowspan ?? "", 10) || 1, 1),
      isHeader: cell.name === "th" || closest(cell, "thead", "table")?.name === "thead",
    });
    const isInFoot = ([row]: [Element, Look]): number => Number(row.parent?.name === "tfoot");
    const rows = this.#shown(table, look, ["tr"])
      .sort((a, b) => isInFoot(a) - isInFoot(b))
      .map(([row, inner]) => this.#shown(row, inner, ["td", "th"]).map(toCell));
    const caption = childrenOf(table, "caption").flatMap((each) => pageSpans(this.#page, each));
    if (rows.length > 0) this.#parts.push({ kind: "table", rows, caption });
    else this.#visitChildren(table, look);
  }
}

/** The paragraphs and tables of a page, or of one of its elements. */
export function pageParts(page: Page, element = page.root, look: Look = {}): Part[] {
  return new PageReader(page).partsIn(element, look);
}

/** An element's text as one paragraph. */
export function pageSpans(page: Page, element = page.root): StyledSpan[] {
  return joinedSpans(pageParts(page, element));
}
