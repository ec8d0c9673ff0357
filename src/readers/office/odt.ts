import type { Content } from "../content.ts";
import { countingFrom, ListCounter, writeCount } from "../counters.ts";
import { equationSpan } from "../equations.ts";
import { damaged, locked, type SourceFile } from "../file.ts";
import { childOf, childrenOf, descendantsOf, type Element, indexBy } from "../markup.ts";
import { joinedSpans, omittedPart, type Paragraph, type Part, type TableCell, toContent } from "../parts.ts";
import { type Look, type StyledSpan, UNREAD_OBJECT, webAddress } from "../spans.ts";
import { Archive } from "../zip.ts";

const CHARACTERS: Record<string, string> = { s: " ", tab: " ", "line-break": "\n" };
const NOT_TEXT = /^(?:annotation|ruby-text|number|title|desc|image|forms|script|.*-(?:decls|source))$/;
const SHAPES = ["custom-shape", "rect", "ellipse", "circle", "polygon", "path", "caption"];
const MOST_REPEATS = 100;
const DEEPEST_LEVEL = 9;

/** A list while it is read. `level` counts from 0. */
interface OpenList {
  style: Element | undefined;
  counter: ListCounter;
  level: number;
}

/** A row or a cell may stand for several that are alike. Repeats of a table within repeats would multiply. */
function repeated<T>(item: T, element: Element, times: string | undefined): T[] {
  const count = times && descendantsOf(element, "table").length === 0 ? Math.min(Number(times), MOST_REPEATS) : 1;
  return Array.from({ length: count }, () => item);
}

/** The next item's number, or "" for a bullet. */
function nextMarker({ style, counter, level }: OpenList, start: string | undefined): string {
  const levels = indexBy(childrenOf(style), "level");
  const formatAt = (at: number): Element["attributes"] => levels.get(`${at + 1}`)?.attributes ?? {};
  const startOf = (at: number): number => Number(formatAt(at)["start-value"] ?? 1);
  const numbers = counter.next(level, { startOf, count: start ? Number(start) : undefined }).map((count, at) => {
    const first = formatAt(at)["num-format"]?.split(",")[0];
    return first ? writeCount(count, countingFrom(first)) : "";
  });
  const format = formatAt(level);
  if (!format["num-format"]) return "";
  const pattern = format["num-list-format"];
  if (pattern) return pattern.replace(/%(\d+)%/g, (_, place: string) => numbers[Number(place) - 1] ?? "");
  const shown = numbers.slice(-Number(format["display-levels"] ?? 1)).filter(Boolean);
  return `${format["num-prefix"] ?? ""}${shown.join(".")}${format["num-suffix"] ?? ""}`;
}

function isShaded(style: Element): boolean {
  return descendantsOf(style).some(
    ({ name, attributes: { "background-color": colour = "transparent", fill = "none", "fill-color": paint, href } }) =>
      !["transparent", "#ffffff"].includes(colour) ||
      (fill !== "none" && !(fill === "solid" && (paint ?? colour) === "#ffffff")) ||
      (name === "background-image" && href),
  );
}

class OpenDocumentReader {
  readonly notes = new Map<string, StyledSpan[]>();
  readonly #archive: Archive;
  readonly #styles: Map<string | undefined, Element>;
  readonly #listStyles: Map<string | undefined, Element>;
  readonly #outline: Omit<OpenList, "level">;
  readonly #hasDrawings: boolean;
  /** Whether the page has a colour, or a drawing behind its text. */
  readonly #hasBackdrop: boolean;
  /** The counters of earlier lists, by id and by style, which a later list may continue. */
  readonly #counters = new Map<string | undefined, ListCounter>();

  constructor(archive: Archive, content: Element) {
    const common = archive.xml("styles.xml");
    const sheets = [childOf(common, "styles"), childOf(content, "automatic-styles")];
    const defined = (name: string): Element[] => sheets.flatMap((sheet) => childrenOf(sheet, name));
    this.#archive = archive;
    this.#styles = indexBy(defined("style"), "name");
    this.#listStyles = indexBy(defined("list-style"), "name");
    this.#outline = { style: defined("outline-style")[0], counter: new ListCounter() };
    this.#hasDrawings = descendantsOf(content, "image", "object", ...SHAPES).length > 0;
    this.#hasBackdrop =
      descendantsOf(common, "page-layout").some(isShaded) ||
      descendantsOf(content, "graphic-properties").some(({ attributes }) => attributes["run-through"] === "background");
  }

  /** An element's style, then those that it inherits from. */
  #stylesOf(element: Element): Element[] {
    const styles: Element[] = [];
    let style = this.#styles.get(element.attributes["style-name"] ?? "");
    while (style && !styles.includes(style)) {
      styles.push(style);
      style = this.#styles.get(style.attributes["parent-style-name"] ?? "");
    }
    return styles;
  }

  #lookOf(element: Element, outer: Look): Look {
    const properties = this.#stylesOf(element).map((style) => childOf(style, "text-properties")?.attributes);
    const value = (name: string): string | undefined => properties.find((each) => each?.[name])?.[name];
    const [line, position] = [value("text-line-through-style"), value("text-position")];
    const look = { ...outer };
    if (line && outer.omitted !== "hidden") look.omitted = line === "none" ? undefined : "struck";
    if (position) look.raised = position.startsWith("super") || Number.parseFloat(position) > 0;
    if (value("display") === "none" || (value("color") === "#ffffff" && this.#isOnPaper(element)))
      look.omitted = "hidden";
    return look;
  }

  /** A shape is filled unless it says otherwise, and a frame may lie over any drawing. */
  #isOnPaper(element: Element): boolean {
    for (let outer: Element | undefined = element; outer; outer = outer.parent) {
      const mayBeColoured = SHAPES.includes(outer.name) || (outer.name === "frame" && this.#hasDrawings);
      if (mayBeColoured || this.#stylesOf(outer).some(isShaded)) return false;
    }
    return !this.#hasBackdrop;
  }

  parts(parent: Element | undefined, list?: OpenList): Part[] {
    return childrenOf(parent).flatMap((element): Part[] => {
      const { name, attributes } = element;
      if (name === "p" || name === "h") return this.#paragraph(element, list);
      if (name === "list") return this.#list(element, list);
      if (name === "table") return [{ kind: "table", rows: this.#rows(element) }];
      if (name === "tracked-changes") return descendantsOf(element, "deletion").map(() => omittedPart("struck"));
      if (name === "section" && attributes.display === "none") return [omittedPart("hidden")];
      return NOT_TEXT.test(name) ? [] : this.parts(element);
    });
  }

  #list(element: Element, outer: OpenList | undefined): Part[] {
    const { id, "style-name": name, "continue-list": earlier, "continue-numbering": continues } = element.attributes;
    const continued = earlier || continues === "true" ? this.#counters.get(earlier ?? name) : undefined;
    const counter = outer?.counter ?? continued ?? new ListCounter();
    if (!outer) for (const key of [id, name]) this.#counters.set(key, counter);
    const level = outer ? Math.min(outer.level + 1, DEEPEST_LEVEL) : 0;
    const list = { style: this.#listStyles.get(name) ?? outer?.style, counter, level };
    return childrenOf(element).flatMap((item) => {
      const isCounted = item.name === "list-item" && childrenOf(item)[0]?.name !== "list";
      const marker = isCounted ? nextMarker(list, item.attributes["start-value"]) : undefined;
      const parts = this.parts(item, list);
      if (isCounted && parts[0]?.kind === "paragraph") parts[0].marker = marker;
      return parts;
    });
  }

  #paragraph(element: Element, list: OpenList | undefined): Part[] {
    const { attributes } = element;
    const anchored: Part[] = [];
    const isHidden = childrenOf(element, "hidden-paragraph").some((field) => field.attributes["is-hidden"] === "true");
    const spans = this.#spans(element, this.#lookOf(element, isHidden ? { omitted: "hidden" } : {}), anchored);
    const paragraph: Paragraph = { kind: "paragraph", spans };
    const styles = this.#stylesOf(element);
    if (styles.some((style) => style.attributes.name === "Title")) paragraph.level = 1;
    if (element.name === "h") {
      paragraph.level = Math.min(Math.abs(Number.parseInt(attributes["outline-level"] ?? "", 10)) || 1, DEEPEST_LEVEL);
      const isUnnumbered =
        attributes["is-list-header"] === "true" || styles.some((style) => style.attributes["list-style-name"] === "");
      if (!list && !isUnnumbered)
        paragraph.marker = nextMarker({ ...this.#outline, level: paragraph.level - 1 }, attributes["start-value"]);
    }
    return [paragraph, ...anchored];
  }

  #spans(parent: Element, look: Look, anchored: Part[]): StyledSpan[] {
    return parent.children.flatMap((node): StyledSpan[] => {
      if (typeof node === "string") return [{ ...look, text: node.replace(/\s*\n\s*/g, " ") }];
      const { name, attributes } = node;
      if (NOT_TEXT.test(name)) return [];
      if (Object.hasOwn(CHARACTERS, name)) return [{ ...look, text: CHARACTERS[name] ?? "" }];
      if (name === "note") return [{ ...look, text: "", note: this.#addNote(node) }];
      if (name === "object" || name === "object-ole") return look.omitted ? [] : this.#object(node);
      if (name === "text-box" || name === "p") {
        if (!look.omitted) anchored.push(...(name === "p" ? this.#paragraph(node, undefined) : this.parts(node)));
        return [];
      }
      if (attributes["is-hidden"] === "true") return this.#spans(node, { omitted: "hidden" }, anchored);
      const url = name === "a" ? webAddress(attributes.href) : look.url;
      return this.#spans(node, { ...this.#lookOf(node, look), url }, anchored);
    });
  }

  #addNote(note: Element): string {
    const name = `note${this.notes.size + 1}`;
    this.notes.set(name, joinedSpans(this.parts(childOf(note, "note-body"))));
    return name;
  }

  #object(object: Element): StyledSpan[] {
    const folder = object.attributes.href?.replace(/^\.\/|\/$/g, "");
    const root = childOf(object, "math") ?? this.#archive.xml(`${folder}/content.xml`);
    return root?.name === "math" ? [equationSpan(root)] : UNREAD_OBJECT;
  }

  #rows(parent: Element): TableCell[][] {
    return childrenOf(parent).flatMap((element) => {
      if (element.name !== "table-row") return this.#rows(element);
      const cells = childrenOf(element, "table-cell").flatMap((cell) => {
        const { attributes } = cell;
        const read: TableCell = {
          parts: this.parts(cell),
          columns: Number(attributes["number-columns-spanned"]) || 1,
          rows: Number(attributes["number-rows-spanned"]) || 1,
          isHeader: parent.name === "table-header-rows",
        };
        return repeated(read, cell, attributes["number-columns-repeated"]);
      });
      return repeated(cells, element, element.attributes["number-rows-repeated"]);
    });
  }
}

export function readOdt(file: SourceFile): Content {
  const archive = new Archive(file, "ODT");
  if (descendantsOf(archive.xml("META-INF/manifest.xml"), "encryption-data").length > 0) throw locked(file);
  const content = archive.xml("content.xml");
  if (!content) throw damaged(file, "ODT");
  const reader = new OpenDocumentReader(archive, content);
  return toContent(reader.parts(childOf(content, "body", "text")), reader.notes);
}
