import { parseHTML } from "linkedom";
import { cleanText } from "../../text/clean.ts";
import { decodeText, detectEncoding } from "../encoding.ts";
import { charsetOf, type SourceFile } from "../file.ts";
import { glueBetween } from "../text/wrapping.ts";

export const TEXT_NODE = 3;
export const BLOCK =
  /^(address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer|form|h[1-6r]|header|li|main|[ou]l|p|pre|section|summary|table|t[dhr])$/;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

export function parseDocument(html: string): Document {
  return parseHTML(html).document as unknown as Document;
}

/** The charset comes from the server, else from the page, else from the bytes. */
export function parsePage(file: SourceFile, encoding?: string): Document {
  const head = new TextDecoder().decode(file.bytes.subarray(0, 4096));
  const declared = charsetOf(file) ?? /<(?:meta[^>]+charset|\?xml[^>]+encoding)=["']?([\w-]+)/i.exec(head)?.[1];
  return parseDocument(decodeText(file, encoding ?? detectEncoding(file.bytes, declared)));
}

export function isElement(node: Node): node is Element {
  return node.nodeType === 1;
}

/** Old pages write their attributes in capitals, which this parser keeps. */
export function attribute(element: Element, name: string): string {
  return element.getAttribute(name) ?? element.getAttribute(name.toUpperCase()) ?? "";
}

export function select(root: ParentNode, selector: string): Element[] {
  return Array.from(root.querySelectorAll(selector));
}

/** A text node as a browser shows it, but with no space where Japanese was wrapped in the markup. */
export function flowText(node: Node): string {
  return (node.textContent ?? "").replace(/[ \t\n\f\u00a0]+/g, (gap, at: number, text: string) =>
    gap.includes("\n") ? glueBetween(text.charAt(at - 1), text.charAt(at + gap.length)) : " ",
  );
}

/** Raised digits stay raised, or 10<sup>3</sup> would read as 103. */
export function superscriptText(element: Element): string {
  return (element.textContent ?? "")
    .replace(/^[-−](?=\d)/, "⁻")
    .replace(/\d/g, (digit) => SUPERSCRIPTS.charAt(Number(digit)));
}

function rawText(node: Node): string {
  if (!isElement(node)) return node.nodeType === TEXT_NODE ? flowText(node) : "";
  if (node.localName === "sup") return superscriptText(node);
  const text = Array.from(node.childNodes, rawText).join("");
  if (node.localName === "li" && node.nextElementSibling) return ` ${text.trim()}; `;
  return node.localName === "br" || BLOCK.test(node.localName) ? ` ${text} ` : text;
}

/** An element's text on one line. */
export function inlineText(node: Node): string {
  return cleanText(rawText(node)).replace(/ {2,}/g, " ").trim();
}
