import type { Content } from "../content.ts";
import { equationField, equationSpan } from "../equations.ts";
import { damaged, type SourceFile } from "../file.ts";
import { childOf, childrenOf, closest, descendantsOf, type Element, indexBy, textWithin } from "../markup.ts";
import { joinedSpans, omittedPart, type Paragraph, type Part, type TableCell, toContent } from "../parts.ts";
import { type Look, type StyledSpan, UNREAD_OBJECT, webAddress } from "../spans.ts";
import { Archive, type Relations } from "../zip.ts";
import { graphicParts, symbolText } from "./drawing.ts";
import { isOn, linkOfField, OpenFields } from "./word-fields.ts";
import { valueAt, WordNumbers } from "./word-numbers.ts";

const CHARACTERS: Record<string, string> = { tab: " ", ptab: " ", br: "\n", cr: "\n", noBreakHyphen: "-" };
/** What only wraps paragraphs, rows or cells. */
const WRAPPERS = ["sdt", "sdtContent", "customXml", "ins", "moveTo"];

function contentsOf(parent: Element | undefined, ...names: string[]): Element[] {
  return childrenOf(parent, ...names, ...WRAPPERS).flatMap((child) =>
    names.includes(child.name) ? child : contentsOf(child, ...names),
  );
}

/** The first of these property lists that has a setting decides it. */
function setting(lists: (Element | undefined)[], ...path: string[]): Element | undefined {
  return childOf(
    lists.find((list) => childOf(list, ...path)),
    ...path,
  );
}

function isShading(shading: Element | undefined): boolean {
  const { val = "clear", fill = "auto" } = shading?.attributes ?? {};
  return !/^(?:clear|nil)$/.test(val) || !/^(?:auto|f{6})$/i.test(fill);
}

/** A paragraph while it is read: its styles, its text so far, and what is anchored in it. */
interface OpenParagraph {
  styles: Element[];
  isOnPaper(): boolean;
  spans: StyledSpan[];
  anchored: Part[];
}

class WordReader {
  readonly #archive: Archive;
  readonly #styles: Map<string | undefined, Element>;
  readonly #numbers: WordNumbers;
  readonly #fields = new OpenFields();
  #relations: Relations = new Map();
  /** Whether the page has a colour or a picture, on which white text would show. */
  #hasBackdrop = false;
  #drawings = 0;

  constructor(archive: Archive) {
    this.#archive = archive;
    this.#styles = indexBy(childrenOf(archive.xml("word/styles.xml"), "style"), "styleId");
    this.#numbers = new WordNumbers(archive.xml("word/numbering.xml"));
  }

  body(path: string): Part[] {
    const document = this.#archive.xml(path);
    this.#relations = this.#archive.relations(path);
    this.#hasBackdrop = descendantsOf(document, "background", "anchor").some(
      ({ name, attributes }) => name === "background" || attributes.behindDoc === "1",
    );
    this.#drawings = descendantsOf(document, "wsp", "pic", "chart", "relIds").length;
    return this.#parts(childOf(document, "body"));
  }

  notes(kind: "footnote" | "endnote"): [name: string, spans: StyledSpan[]][] {
    const path = `word/${kind}s.xml`;
    this.#relations = this.#archive.relations(path);
    return childrenOf(this.#archive.xml(path), kind).map((note) => [
      `${kind}${note.attributes.id}`,
      joinedSpans(this.#parts(note)),
    ]);
  }

  /** A style, then those that it is based on. */
  #stylesFrom(id: string | undefined): Element[] {
    const styles: Element[] = [];
    let style = this.#styles.get(id);
    for (; style && !styles.includes(style); style = this.#styles.get(valueAt(style, "basedOn"))) styles.push(style);
    return styles;
  }

  /** Whether a paragraph may have a colour behind it: its page's, its text box's, its cell's or its table's. */
  #liesOnColour(paragraph: Element): boolean {
    const cell = closest(paragraph, "tc", "txbxContent");
    if (this.#hasBackdrop || !cell) return this.#hasBackdrop;
    if (cell.name !== "tc") return this.#boxHasColour(cell);
    const table = closest(cell, "tbl");
    if (!table) return true;
    const properties = childOf(table, "tblPr");
    const sources = [childOf(cell, "tcPr"), properties, ...this.#stylesFrom(valueAt(properties, "tblStyle"))];
    return sources.some((source) => descendantsOf(source, "shd").some(isShading)) || this.#liesOnColour(table);
  }

  /** A text box with no fill shows what is under it, which is known only where no other drawing can be. */
  #boxHasColour(content: Element): boolean {
    const shape = childOf(closest(content, "wsp"), "spPr");
    const [fill] = childrenOf(childOf(shape, "solidFill"));
    if (fill) return !/^(?:f{6}|lt1|bg1|window|white)$/i.test(fill.attributes.val ?? "") || childrenOf(fill).length > 0;
    return !shape || !childOf(shape, "noFill") || this.#drawings > 1 || this.#liesOnColour(shape);
  }

  #parts(parent: Element | undefined): Part[] {
    return contentsOf(parent, "p", "tbl", "altChunk").flatMap((element): Part[] => {
      if (element.name === "altChunk") return [{ kind: "paragraph", spans: UNREAD_OBJECT }];
      return element.name === "p" ? this.#paragraph(element) : this.#table(element);
    });
  }

  #paragraph(element: Element): Part[] {
    const own = childOf(element, "pPr");
    const styleId = valueAt(own, "pStyle");
    const styles = this.#stylesFrom(styleId);
    const properties = [own, ...styles.map((style) => childOf(style, "pPr"))];
    const value = (...path: string[]): string | undefined => setting(properties, ...path)?.attributes.val;
    const isOnPaper = (): boolean => !isShading(setting(properties, "shd")) && !this.#liesOnColour(element);
    const open: OpenParagraph = { styles, isOnPaper, spans: [], anchored: [] };
    this.#inline(element, {}, open);

    const paragraph: Paragraph = { kind: "paragraph", spans: open.spans };
    const named = /^(?:heading ?(\d)|title)$/i.exec(valueAt(styles[0], "name") ?? styleId ?? "");
    const level = named ? Number(named[1] ?? 1) : Number(value("outlineLvl")) + 1;
    if (level <= 9) paragraph.level = level;
    // A paragraph that is deleted or hidden up to its mark takes no number.
    const mark = childOf(own, "rPr");
    const isGone = childrenOf(mark, "del", "moveFrom", "vanish").some(isOn) && open.spans.every((span) => span.omitted);
    if (!isGone) paragraph.marker = this.#numbers.next(value("numPr", "numId"), value("numPr", "ilvl"), styleId);
    return [paragraph, ...open.anchored];
  }

  #lookOf(run: Element, outer: Look, { styles, isOnPaper }: OpenParagraph): Look {
    const own = childOf(run, "rPr");
    const inherited = [...this.#stylesFrom(valueAt(own, "rStyle")), ...styles];
    const properties = [own, ...inherited.map((style) => childOf(style, "rPr"))];
    const has = (name: string): boolean => isOn(setting(properties, name));
    const value = (name: string): string | undefined => setting(properties, name)?.attributes.val;
    const isWhite =
      /^f{6}$/i.test(value("color") ?? "") &&
      isOnPaper() &&
      !isShading(setting(properties, "shd")) &&
      !has("highlight");
    const omitted = has("vanish") || isWhite ? "hidden" : has("strike") || has("dstrike") ? "struck" : outer.omitted;
    const isLifted = Number(value("position")) >= 6 && Number(valueAt(own, "sz")) <= 16;
    return { ...outer, omitted, raised: value("vertAlign") === "superscript" || isLifted };
  }

  #inline(parent: Element | undefined, look: Look, open: OpenParagraph): void {
    const write = (text: string): number => open.spans.push(...this.#fields.shown({ ...look, text }));
    for (const element of childrenOf(parent)) {
      const { name, attributes } = element;
      switch (name) {
        case "pPr":
        case "rPr":
        case "sdtPr":
        case "rt":
        case "Fallback":
          break;
        case "r":
          this.#inline(element, this.#lookOf(element, look, open), open);
          break;
        case "t":
        case "delText":
          write(textWithin(element));
          break;
        case "sym":
          write(symbolText(attributes.char, attributes.font));
          break;
        case "del":
        case "moveFrom":
          this.#inline(element, { ...look, omitted: "struck" }, open);
          break;
        case "hyperlink":
          this.#inline(element, { ...look, url: webAddress(this.#relations.get(attributes.id)) }, open);
          break;
        case "fldSimple":
          if (!textWithin(element).trim()) write(equationField(attributes.instr ?? "") ?? "");
          this.#inline(element, { ...look, url: linkOfField(attributes.instr) ?? look.url }, open);
          break;
        case "fldChar":
          write(this.#fields.mark(element));
          break;
        case "instrText":
          this.#fields.instruct(textWithin(element));
          break;
        case "footnoteReference":
        case "endnoteReference":
          open.spans.push({ ...look, text: "", note: name.replace("Reference", attributes.id ?? "") });
          break;
        case "oMath":
          write(equationSpan(element).text);
          break;
        case "OLEObject":
          if (!look.omitted) open.spans.push(...UNREAD_OBJECT);
          break;
        case "txbxContent":
          if (!look.omitted) open.anchored = open.anchored.concat(this.#parts(element));
          break;
        case "graphicData":
          if (!look.omitted) open.anchored.push(...graphicParts(element, this.#archive, this.#relations));
          this.#inline(element, look, open);
          break;
        default:
          if (Object.hasOwn(CHARACTERS, name)) write(CHARACTERS[name] ?? "");
          else this.#inline(element, look, open);
      }
    }
  }

  #table(table: Element): Part[] {
    const all = contentsOf(table, "tr");
    const kept = all.filter((row) => !childOf(row, "trPr", "del"));
    /** The cell that was last begun in each column, which a cell under it may continue. */
    const above: (TableCell | undefined)[] = [];
    const rows = kept.map((row) => {
      const isHeader = isOn(childOf(row, "trPr", "tblHeader"));
      let column = Number(valueAt(row, "trPr", "gridBefore")) || 0;
      const cells: TableCell[] = column > 0 ? [{ parts: [], columns: column, rows: 1, isHeader }] : [];
      for (const element of contentsOf(row, "tc")) {
        const properties = childOf(element, "tcPr");
        const continues = (way: string): boolean =>
          !!childOf(properties, way) && valueAt(properties, way) !== "restart";
        const columns = Math.max(Number(valueAt(properties, "gridSpan")) || 1, 1);
        const [upper, left] = [above[column], cells.at(-1)];
        if (upper && continues("vMerge")) upper.rows++;
        else if (left && continues("hMerge")) left.columns += columns;
        else {
          const cell = { parts: this.#parts(element), columns, rows: 1, isHeader };
          above[column] = cell;
          cells.push(cell);
        }
        column += columns;
      }
      return cells;
    });
    return [{ kind: "table", rows }, ...(kept.length < all.length ? [omittedPart("struck")] : [])];
  }
}

export function readDocx(file: SourceFile): Content {
  const archive = new Archive(file, "DOCX");
  const path = archive.paths.find((each) => /^word\/document\d*\.xml$/.test(each));
  if (!path) throw damaged(file, "DOCX");
  const reader = new WordReader(archive);
  return toContent(reader.body(path), new Map([...reader.notes("footnote"), ...reader.notes("endnote")]));
}
