// As much of CSS as tells what is hidden, struck out or raised: a page's own style elements and attributes.
import { closest, descendantsOf, type Element, textWithin } from "../markup.ts";

export type Style = Record<string, string | undefined>;

/** A tag, classes and an id, as in `td.old#price`. */
type Compound = string[];

interface Rule {
  /** The selector from its end: the element itself, then its ancestors. */
  path: { compound: Compound; isParent: boolean }[];
  style: Style;
  weight: number;
}

const PROPERTIES =
  /^(?:display|visibility|opacity|color|background.*|font-size|text-decoration(?:-line)?|vertical-align|position|top|left|text-indent|clip|(?:max-)?height|overflow|transform|transition.*|animation.*|list-style.*)$/;
const PLAIN_SELECTOR = /^[\w.#\s>-]+$/;
/** Rules for paper and for small screens are not the page as an analyst sees it. */
const OTHER_MEDIA = /^@(?!media|layer|supports)|\bprint\b|max-(?:device-)?width|width\s*<|dark/;
const IMPORTANT = "!important";

function parseStyle(declarations: string): Style {
  const style: Style = {};
  for (const declaration of declarations.toLowerCase().split(";")) {
    const [name = "", value = ""] = declaration.split(":").map((part) => part.trim());
    if (PROPERTIES.test(name)) style[name] = value;
  }
  return style;
}

function toRule(selector: string, style: Style, order: number): Rule {
  const words = selector.replaceAll(">", " > ").trim().split(/\s+/).reverse();
  const path = words.flatMap((word, at) =>
    word === ">" ? [] : { compound: word.split(/(?=[.#])/), isParent: words[at - 1] === ">" },
  );
  const specificity = path
    .flatMap(({ compound }) => compound)
    .reduce((sum, name) => sum + (name.startsWith("#") ? 400 : name.startsWith(".") ? 20 : 1), 0);
  return { path, style, weight: specificity * 1e7 + order };
}

function parseRules(css: string): Rule[] {
  const rules: Rule[] = [];
  const open: string[] = [];
  const pieces = css.replace(/\/\*.*?(?:\*\/|$)|<!--|-->/gs, "").split(/([{}])/);
  for (let at = 1; at < pieces.length; at += 2) {
    const text = pieces[at - 1] ?? "";
    if (pieces[at] === "{") {
      open.push(text.slice(text.lastIndexOf(";") + 1).trim());
      continue;
    }
    const selectors = open.pop()?.split(",") ?? [];
    const style = parseStyle(text);
    if (Object.keys(style).length === 0 || open.some((outer) => !outer.startsWith("@") || OTHER_MEDIA.test(outer)))
      continue;
    for (const selector of selectors)
      if (PLAIN_SELECTOR.test(selector)) rules.push(toRule(selector, style, rules.length));
  }
  return rules;
}

function namesOf({ name, attributes }: Element): string[] {
  const classes = attributes.class?.match(/\S+/g)?.map((each) => `.${each}`) ?? [];
  return [name, ...classes, ...(attributes.id ? [`#${attributes.id}`] : [])];
}

export class Styles {
  /** Whether the page also has styles that are not in it, and so cannot be known. */
  readonly isIncomplete: boolean;
  /** Each rule under the last name in its selector. */
  readonly #rules = new Map<string, Rule[]>();
  readonly #names = new Map<Element, string[]>();
  readonly #known = new Map<Element, Style>();

  constructor(root: Element) {
    const sheets = descendantsOf(root, "style", "link").filter(
      (sheet) => !OTHER_MEDIA.test(sheet.attributes.media ?? "") && !closest(sheet, "noscript", "template"),
    );
    this.isIncomplete = sheets.some(({ attributes }) => attributes.rel === "stylesheet");
    for (const rule of parseRules(sheets.map(textWithin).join("\n"))) {
      const key = rule.path[0]?.compound.at(-1) ?? "";
      if (!this.#rules.get(key)?.push(rule)) this.#rules.set(key, [rule]);
    }
  }

  #namesOf(element: Element): string[] {
    const names = this.#names.get(element) ?? namesOf(element);
    this.#names.set(element, names);
    return names;
  }

  #matches(element: Element, { path }: Rule): boolean {
    let outer: Element | undefined = element;
    return path.every(({ compound, isParent }, at) => {
      const fits = (each: Element): boolean => compound.every((name) => this.#namesOf(each).includes(name));
      while (at > 0 && !isParent && outer && !fits(outer)) outer = outer.parent;
      const isFound = outer !== undefined && fits(outer);
      outer = outer?.parent;
      return isFound;
    });
  }

  /** Takes an element's own styles away, and its being hidden with them. */
  clear(element: Element): void {
    element.attributes.hidden = undefined;
    this.#known.set(element, {});
  }

  /** What is declared for the element itself. */
  of(element: Element): Style {
    const inline = element.attributes.style;
    if (this.#rules.size === 0 && !inline) return {};
    const known = this.#known.get(element);
    if (known) return known;
    const rules = this.#namesOf(element)
      .flatMap((name) => this.#rules.get(name) ?? [])
      .filter((rule) => this.#matches(element, rule))
      .sort((a, b) => a.weight - b.weight);
    const declarations = [...rules.map(({ style }) => style), parseStyle(inline ?? "")].flatMap(
      Object.entries<string | undefined>,
    );
    const important = declarations.filter(([, value]) => value?.endsWith(IMPORTANT));
    const style = Object.fromEntries(
      [...declarations, ...important].map(([name, value]) => [name, value?.replace(IMPORTANT, "").trim()]),
    );
    this.#known.set(element, style);
    return style;
  }
}
