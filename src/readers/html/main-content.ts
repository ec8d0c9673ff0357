import { attribute, select } from "./dom.ts";

const NEVER_SHOWN =
  "script,style,noscript,template,svg,canvas,iframe,select,textarea,dialog,title,rt,rp,annotation,.sortkey,.mw-editsection";
const FURNITURE_TAG = /^(nav|aside|footer|header|button)$/;
const FURNITURE_ROLE = /^(navigation|banner|contentinfo|complementary|search|dialog|menu|menubar)$/;
const FURNITURE_NAME =
  /(?:^|\s)(?:(?:site|global|page)[-_]?)?(?:header|footer|side|menu|comments|related|social|toc|ads?)(?:\s|$)|(?:^|[\s_-])(?:g?navi?|navbar|navbox|navigation|sidebar|breadcrumbs?|pankuzu|topicpath|cookies?|consent|advert|advertisement|newsletter|sharing|share-?buttons|pagination|catlinks|noprint|reflist|mw-references|skip-?link)(?:[\s_-]|$)/i;
const MAIN = ["main,[role=main]", "article", "#main,#content,#contents,#main-content"];

function sizeOf(node: ParentNode): number {
  if (node.textContent !== null) return node.textContent.replace(/\s+/g, "").length;
  return Array.from(node.children, sizeOf).reduce((sum, size) => sum + size, 0);
}

function isHidden(element: Element): boolean {
  if (element.hasAttribute("hidden")) return attribute(element, "hidden") !== "until-found";
  return /display:\s*none|visibility:\s*hidden/i.test(attribute(element, "style"));
}

function isFootnoteMark(element: Element): boolean {
  if (element.localName !== "sup") return false;
  return element.querySelector('a[href^="#"]') !== null || /^\s*\[/.test(element.textContent ?? "");
}

function isFurniture(element: Element): boolean {
  const named =
    FURNITURE_TAG.test(element.localName) ||
    FURNITURE_ROLE.test(attribute(element, "role")) ||
    FURNITURE_NAME.test(`${attribute(element, "id")} ${attribute(element, "class")}`);
  if (!named || /^(h[1-6]|t[dhr]|thead|tfoot)$/.test(element.localName)) return false;
  // These belong to the text: a sortable column's button, a heading's anchor, an article's own header.
  if (element.closest("th,h1,h2,h3,h4,h5,h6")) return false;
  return !(element.localName === "header" && element.closest("article,section") && !element.querySelector("nav"));
}

/** Takes out what a reader of the page would not read: hidden text, menus, banners and footnote marks. */
export function removeFurniture(document: Document): void {
  for (const element of select(document, NEVER_SHOWN)) element.remove();
  const pageSize = sizeOf(document);

  function prune(parent: ParentNode): void {
    for (const element of Array.from(parent.children)) {
      const unwanted = isHidden(element) || isFootnoteMark(element) || isFurniture(element);
      // A wrapper of the whole page may carry any name, such as "has-sidebar".
      if (unwanted && !element.querySelector("main") && sizeOf(element) <= pageSize * 0.6) element.remove();
      else prune(element);
    }
  }
  prune(document);
}

/** The element that the page marks as its content, when it does hold much of the text. */
export function findMain(document: Document): Element | undefined {
  const pageSize = sizeOf(document);
  for (const selector of MAIN) {
    const large = select(document, selector).filter((element) => sizeOf(element) >= pageSize * 0.5);
    if (large[0]) return large[0];
  }
  return undefined;
}

/** A menu without a name: a list that is links and little else. */
export function isLinkList(element: Element): boolean {
  if (element.localName !== "ul" || element.children.length < 3) return false;
  const linked = select(element, "a[href]").reduce((sum, link) => sum + sizeOf(link), 0);
  return linked >= sizeOf(element) * 0.95 && linked / element.children.length < 20;
}
