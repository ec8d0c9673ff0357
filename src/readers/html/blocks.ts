import { cleanText } from "../../text/clean.ts";
import type { Block } from "../passages.ts";
import { gridBlocks } from "../table-blocks.ts";
import { BLOCK, flowText, inlineText, isElement, superscriptText, TEXT_NODE } from "./dom.ts";
import { isLinkList } from "./main-content.ts";
import { gridOf, isDataTable } from "./tables.ts";

/** The headings, paragraphs and tables of a page. Outside `main`, if there is one, only tables count. */
export function readBlocks(document: Document, main?: Element): Block[] {
  const blocks: Block[] = [];
  let text = "";

  function endParagraph(): void {
    const lines = cleanText(text)
      .split("\n")
      .map((line) => line.replace(/ {2,}/g, " ").trim());
    const paragraph = lines.filter(Boolean).join("\n");
    if (paragraph) blocks.push({ kind: "paragraph", text: paragraph });
    text = "";
  }

  function visitBlock(element: Element, inMain: boolean): void {
    const tag = element.localName;
    if (tag === "table" && isDataTable(element)) {
      for (const block of gridBlocks(gridOf(element))) blocks.push(block);
    } else if (/^h[1-6]$/.test(tag) && (inMain || tag === "h1")) {
      const heading = inlineText(element);
      if (heading) blocks.push({ kind: "heading", level: Number(tag[1]), text: heading });
    } else if (tag === "pre" && inMain) {
      text = element.textContent ?? "";
    } else if (!isLinkList(element)) {
      visitChildren(element, inMain);
    }
  }

  function visitChildren(parent: Node, inMain: boolean): void {
    for (const node of Array.from(parent.childNodes)) {
      if (node.nodeType === TEXT_NODE && inMain) text += flowText(node);
      if (!isElement(node)) continue;
      if (node.localName === "br") text += "\n";
      else if (node.localName === "sup") text += inMain ? superscriptText(node) : "";
      else if (!BLOCK.test(node.localName)) visitChildren(node, inMain || node === main);
      else {
        endParagraph();
        visitBlock(node, inMain || node === main);
        endParagraph();
      }
    }
  }

  visitChildren(document, main === undefined);
  endParagraph();
  return blocks;
}
