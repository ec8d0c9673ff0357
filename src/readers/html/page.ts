import type { SourceFile } from "../file.ts";
import { childrenOf, descendantsOf, type Element, indexBy, parseMarkup, textWithin } from "../markup.ts";
import { type Look, webAddress } from "../spans.ts";
import { type Style, Styles } from "./styles.ts";

/** Parsed HTML, with what is needed to tell how each element looks. */
export interface Page {
  root: Element;
  styles: Styles;
  /** What its links are relative to. */
  base: string | undefined;
}

const WHITE = /^(?:white|#f{3}|#f{6}|rgb\(255,\s*255,\s*255\))$/;
/** React sends a late part of a page hidden, and a call that moves it to its place. */
const REVEAL = /\$R([CSR])\("([^"]+)",\s*"([^"]+)"/g;

export function remove(element: Element): void {
  element.attributes = {};
  element.children = [];
  element.name = "template";
}

function revealStreamed(root: Element): void {
  const calls = descendantsOf(root, "script").flatMap((script) => [...textWithin(script).matchAll(REVEAL)]);
  if (calls.length === 0) return;
  const byId = indexBy(descendantsOf(root), "id");
  for (const [, kind, first, second] of calls) {
    const [place, late] = (kind === "S" ? [second, first] : [first, second]).map((id) => byId.get(id));
    if (!place || !late || descendantsOf(late).includes(place) || place === late) continue;
    Object.assign(place, { name: "slot", children: late.children });
    for (const child of childrenOf(place)) child.parent = place;
    remove(late);
  }
}

export function parsePage(html: string, { name, uri }: Pick<SourceFile, "name" | "uri">): Page {
  // What React shows until the late part arrives stands between two comments.
  const settled = html.includes("$RC(")
    ? html.replace(/(<!--\$\?--><template[^>]*><\/template>).{0,20000}?<!--\/\$-->/gs, "$1")
    : html;
  const root = parseMarkup(settled, "html", name);
  revealStreamed(root);
  const base = webAddress(descendantsOf(root, "base")[0]?.attributes.href, uri) ?? webAddress(uri);
  return { root, styles: new Styles(root), base };
}

function isZero(length: string | undefined): boolean {
  return length !== undefined && Number.parseFloat(length) === 0;
}

function backgroundOf(element: Element, styles: Styles): string | undefined {
  const style = styles.of(element);
  return style["background-image"] ?? style["background-color"] ?? style.background ?? element.attributes.bgcolor;
}

/** Whether text has the colour of what is behind it. */
function blendsIn(element: Element, { styles }: Page): boolean {
  const color = styles.of(element).color ?? element.attributes.color?.toLowerCase();
  // Inner elements may have colours of their own.
  if (!color || childrenOf(element).length > 0) return false;
  const own = backgroundOf(element, styles);
  if (color === "transparent") return own === undefined;
  if (styles.isIncomplete && own === undefined) return false;
  let outer: Element | undefined = element;
  while (outer && !backgroundOf(outer, styles) && !styles.of(outer).position) outer = outer.parent;
  const behind = outer ? backgroundOf(outer, styles) : "white";
  return WHITE.test(color) ? WHITE.test(behind ?? "") : /^(?:#|rgb)/.test(color) && color === behind;
}

function isOutOfSight(style: Style): boolean {
  const fadesIn = Object.keys(style).some((name) => /^(?:transform|transition|animation)/.test(name));
  const isCollapsed = style.overflow === "hidden" && (isZero(style.height) || isZero(style["max-height"]));
  const isFarOff = [style.left, style.top, style["text-indent"]].some(
    (offset) => Number.parseFloat(offset ?? "") <= -999,
  );
  return (
    isFarOff || (!fadesIn && (isCollapsed || isZero(style.opacity))) || /^rect\([01](?:px)?\b/.test(style.clip ?? "")
  );
}

export function isHidden(element: Element, page: Page): boolean {
  const { hidden } = element.attributes;
  const style = page.styles.of(element);
  if (hidden !== undefined && hidden !== "until-found") return true;
  if (style.display === "none" || style.visibility === "hidden" || style.visibility === "collapse") return true;
  const isSizeless = isZero(style["font-size"]) && childrenOf(element).length === 0;
  return isSizeless || isOutOfSight(style) || blendsIn(element, page);
}

/** An element's look, given its parent's. */
export function lookOf(element: Element, outer: Look, page: Page): Look {
  const { name, attributes } = element;
  const style = page.styles.of(element);
  const decoration = `${style["text-decoration"]} ${style["text-decoration-line"]} ${attributes.class}`;
  const isStruck = ["del", "s", "strike"].includes(name) || /line-through|strikethrough/.test(decoration);
  const isRaised = name === "sup" || style["vertical-align"] === "super";
  const url = name === "a" ? webAddress(attributes.href?.trim(), page.base) : undefined;
  if (!isStruck && !isRaised && !url) return outer;
  return {
    omitted: outer.omitted ?? (isStruck ? "struck" : undefined),
    raised: outer.raised || isRaised,
    url: url ?? outer.url,
  };
}
