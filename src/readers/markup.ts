import { Parser } from "htmlparser2";
import { SourceError } from "../core/errors.ts";
import { nestedTooDeep } from "./messages.ts";

/** An element of HTML or XML. In XML, names come without their prefixes, which each writer may choose. */
export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: (Element | string)[];
  parent?: Element;
}

/** Browsers stop nesting at 512. */
export const DEEPEST = 1000;

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** Of `id` and `r:id`, the one with a prefix is kept. */
function localAttributes(attributes: Record<string, string>): Element["attributes"] {
  const local: Element["attributes"] = {};
  for (const name in attributes) {
    if (name.includes(":")) local[localName(name)] = attributes[name];
    else local[name] ??= attributes[name];
  }
  return local;
}

/** Stops at the first element that lies too deep, so that whatever walks the tree may recurse. */
export function parseMarkup(text: string, language: "html" | "xml", file: string): Element {
  const isXml = language === "xml";
  const root: Element = { name: "", attributes: {}, children: [] };
  let [open, depth] = [root, 0];
  const handler = {
    onopentag(name: string, attributes: Record<string, string>): void {
      if (++depth > DEEPEST) throw nestedTooDeep.error(SourceError, { file, limit: DEEPEST });
      const element: Element = isXml
        ? { name: localName(name), attributes: localAttributes(attributes), children: [], parent: open }
        : { name, attributes, children: [], parent: open };
      open.children.push(element);
      open = element;
    },
    ontext(piece: string): void {
      const last = open.children.at(-1);
      if (typeof last === "string") open.children[open.children.length - 1] = last + piece;
      else open.children.push(piece);
    },
    onclosetag(): void {
      depth--;
      open = open.parent ?? root;
    },
  };
  new Parser(handler, { xmlMode: isXml }).end(text);
  return root;
}

/** The children that are elements, or those of them with one of the given names. */
export function childrenOf(parent: Element | undefined, ...names: string[]): Element[] {
  return (parent?.children ?? []).filter(
    (node): node is Element => typeof node !== "string" && (names.length === 0 || names.includes(node.name)),
  );
}

/** The element at the end of a path of children's names. */
export function childOf(parent: Element | undefined, ...path: string[]): Element | undefined {
  let element = parent;
  for (const name of path) {
    element = element?.children.find((node): node is Element => typeof node !== "string" && node.name === name);
  }
  return element;
}

/** The descendants, or those with one of the given names, in the order of the text. */
export function descendantsOf(root: Element | undefined, ...names: string[]): Element[] {
  const found: Element[] = [];
  function visit(parent: Element): void {
    for (const node of parent.children) {
      if (typeof node === "string") continue;
      if (names.length === 0 || names.includes(node.name)) found.push(node);
      visit(node);
    }
  }
  if (root) visit(root);
  return found;
}

/** The element itself or its nearest ancestor with one of the given names. */
export function closest(element: Element, ...names: string[]): Element | undefined {
  let outer: Element | undefined = element;
  while (outer && !names.includes(outer.name)) outer = outer.parent;
  return outer;
}

export function textWithin(node: Element | string | undefined): string {
  return typeof node === "object" ? node.children.map(textWithin).join("") : (node ?? "");
}

export function indexBy(elements: Element[], attribute: string): Map<string | undefined, Element> {
  return new Map(elements.map((element) => [element.attributes[attribute], element]));
}
