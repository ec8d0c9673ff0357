import mammoth from "mammoth";
import { attribute, inlineText, isElement, parseDocument, select } from "../../readers/html/dom.ts";
import { escapeMarkdown, markdownTable } from "../../text/markdown.ts";

const OPTIONS = {
  styleMap: ["p[style-name='Title'] => h1:fresh"],
  convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
};
const NOTE = /^#?(foot|end)note-(\d+)$/;

/** A note's name, from its id or from a link to it. */
function noteName(target: string): string | undefined {
  const [, kind, number] = NOTE.exec(target) ?? [];
  return kind === "end" ? `end${number}` : number;
}

function inlineMarkdown(node: Node): string {
  if (!isElement(node)) return (node.textContent ?? "").replace(/\S(?:.*\S)?/s, escapeMarkdown);
  const href = node.localName === "a" ? attribute(node, "href") : "";
  const inner = Array.from(node.childNodes, inlineMarkdown).join("");
  if (href.includes("note-ref-")) return "";
  if (noteName(href)) return `[^${noteName(href)}]`;
  if (/^https?:/i.test(href)) return `[${inner}](<${href.replace(/[<>\s]/g, encodeURIComponent)}>)`;
  if (node.localName === "sup" && !node.querySelector("a")) return escapeMarkdown(inlineText(node));
  return /^(?:p|br)$/.test(node.localName) ? `${inner} ` : inner;
}

function blocksOf(element: Element): string[] {
  const { localName: name } = element;
  const text = (node: Node): string => inlineMarkdown(node).trim();
  const children = Array.from(element.children);
  if (name === "ul" || name === "ol") return children.flatMap(blocksOf);
  if (name === "table") return [markdownTable(select(element, "tr").map((row) => Array.from(row.children, text)))];
  if (noteName(element.id)) return [`[^${noteName(element.id)}]: ${text(element)}`];
  if (name !== "li") return [(/^h\d$/.test(name) ? `${"#".repeat(Number(name[1]))} ` : "") + text(element)];
  const lists = children.filter(({ localName }) => localName === "ul" || localName === "ol");
  for (const list of lists) list.remove();
  return [`- ${text(element)}`, ...lists.flatMap(blocksOf)];
}

/** A Word file's paragraphs, tables and notes as Markdown, with each link and footnote where it stands. */
export async function readWordBlocks(bytes: Uint8Array): Promise<string[]> {
  const { value } = await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, OPTIONS);
  const { body } = parseDocument(`<html><body>${value}</body></html>`);
  return Array.from(body.children).flatMap(blocksOf).filter(Boolean);
}
