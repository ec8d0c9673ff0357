import { childrenOf, closest, descendantsOf, type Element } from "../markup.ts";
import { isHidden, type Page, remove } from "./page.ts";
import { NEVER_SHOWN } from "./parts.ts";

const FURNITURE_TAG = /^(nav|aside|footer|header|button)$/;
const FURNITURE_ROLE = /^(navigation|banner|contentinfo|complementary|search|dialog|menu|menubar)$/;
const FURNITURE_NAME =
  /(?:^|\s)(?:(?:site|global|page)[-_]?)?(?:header|footer|side|menu|comments|related|social|toc|ads?)(?:\s|$)|(?:^|[\s_-])(?:g?navi?|navbar|navbox|navigation|sidebar|breadcrumbs?|pankuzu|topicpath|cookies?|consent|advert|advertisement|newsletter|sharing|share-?buttons|pagination|catlinks|noprint|reflist|mw-references|skip-?link)(?:[\s_-]|$)/i;
/** Text for programs, even in a table's header or a heading. */
const NOT_FOR_READING = /(?:^|\s)(?:sortkey|mw-editsection)(?:\s|$)/;
/** The ways in which a page marks its content, the surest first. */
const MAIN: ((element: Element) => boolean)[] = [
  ({ name, attributes }) => name === "main" || attributes.role === "main",
  ({ name }) => name === "article",
  ({ attributes }) => /^(?:main|contents?|main-content)$/.test(attributes.id ?? ""),
];

type Sizes = (element: Element) => number;

/** How much text each element holds. */
function measure(root: Element): Sizes {
  const sizes = new Map<Element, number>();
  function sizeOf(node: Element | string): number {
    if (typeof node === "string") return node.replace(/\s+/g, "").length;
    const size = NEVER_SHOWN.test(node.name) ? 0 : node.children.reduce((sum, child) => sum + sizeOf(child), 0);
    sizes.set(node, size);
    return size;
  }
  sizeOf(root);
  return (element) => sizes.get(element) ?? 0;
}

function isFurniture(element: Element): boolean {
  const { name, attributes } = element;
  if (NOT_FOR_READING.test(attributes.class ?? "")) return true;
  const isNamed =
    FURNITURE_TAG.test(name) ||
    FURNITURE_ROLE.test(attributes.role ?? "") ||
    FURNITURE_NAME.test(`${attributes.id ?? ""} ${attributes.class ?? ""}`);
  if (!isNamed || /^(t[dr]|thead|tfoot)$/.test(name)) return false;
  // These belong to the text: a sortable column's button, a heading's anchor, an article's own header.
  if (closest(element, "th", "h1", "h2", "h3", "h4", "h5", "h6")) return false;
  return !(name === "header" && closest(element, "article", "section") && descendantsOf(element, "nav").length === 0);
}

/** A menu without a name: a list that is links and little else. */
function isLinkList(element: Element, sizeOf: Sizes): boolean {
  const items = element.name === "ul" ? childrenOf(element).length : 0;
  if (items < 3 || closest(element, "td", "th")) return false;
  const linked = descendantsOf(element, "a").reduce((sum, link) => sum + sizeOf(link), 0);
  return linked >= sizeOf(element) * 0.95 && linked / items < 20;
}

/** A wrapper of the whole page may carry any name, such as "has-sidebar", and may be hidden until a script has run. */
function removeFurniture(page: Page): void {
  const sizeOf = measure(page.root);
  const wrapsMain = new Set<Element | undefined>();
  for (let outer = descendantsOf(page.root, "main")[0]; outer; outer = outer.parent) wrapsMain.add(outer);

  function prune(parent: Element): void {
    for (const element of childrenOf(parent)) {
      const isWrapper = wrapsMain.has(element) || sizeOf(element) > sizeOf(page.root) * 0.6;
      const wrapsAll = wrapsMain.has(element) || sizeOf(element) >= sizeOf(page.root) * 0.95;
      if (wrapsAll && isHidden(element, page)) page.styles.clear(element);
      if (!isWrapper && (isFurniture(element) || isLinkList(element, sizeOf))) remove(element);
      else prune(element);
    }
  }
  prune(page.root);
}

/** Leaves what a reader of the page would read: its content, and from around that only its title and tables. */
export function keepMainContent(page: Page): void {
  removeFurniture(page);
  const sizeOf = measure(page.root);
  const large = descendantsOf(page.root).filter((element) => sizeOf(element) >= sizeOf(page.root) * 0.5);
  const [main] = MAIN.flatMap((marks) => large.filter(marks));

  /** Whether anything is left. */
  function strip(element: Element): boolean {
    if (element === main || element.name === "h1") return true;
    if (element.name === "table" && !(main && descendantsOf(element).includes(main))) return true;
    element.children = childrenOf(element).filter(strip);
    return element.children.length > 0;
  }
  if (main) strip(page.root);
}
