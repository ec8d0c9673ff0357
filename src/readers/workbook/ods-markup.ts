import { strFromU8, type Unzipped } from "fflate";
import { Parser } from "htmlparser2";
import { type Font, isMarked, localName, type Run, SheetMarkup } from "./markup.ts";

type Attributes = Record<string, string | undefined>;

interface Style extends Font {
  parent?: string;
  hidesSheet?: boolean;
  colour?: string;
  fill?: string;
}

const MOST_COLUMNS = 16_384;
const WHITE = "#ffffff";
/** It may colour a cell that has no fill. */
const BACKDROP = "calcext:conditional-format";
const FORMATS: Record<string, string> = { date: "yyyy-mm-dd", time: "[h]:mm:ss" };
/** Text in these is not the cell's own. */
const ASIDES = ["office:annotation", "text:ruby-text", "draw:frame", "draw:custom-shape"];

function repeats(attributes: Attributes, what: "rows" | "columns"): number {
  return Math.max(1, Number(attributes[`table:number-${what}-repeated`]) || 1);
}

class OdsWalker {
  readonly sheets: SheetMarkup[] = [];
  private readonly styles = new Map<string | undefined, Style>();
  private style: Style = {};
  private sheet = new SheetMarkup();
  private columnStyles: (string | undefined)[] = [];
  private row = { at: 0, repeats: 0, attributes: {} as Attributes };
  private column = 0;
  private cell: Attributes | undefined;
  private runs: Run[] = [];
  /** The cell's font, and that of each span that is open in it. */
  private fonts: Font[] = [];
  private asides = 0;
  private outlines = 0;
  private isInParagraph = false;
  private isWhite = false;

  constructor(private readonly countCells: (count: number) => void) {}

  private fontOf(name: string | undefined): Font {
    const { parent, struck = this.styles.get(parent)?.struck, raised } = this.styles.get(name) ?? {};
    return { ...(struck !== undefined && { struck }), ...(raised !== undefined && { raised }) };
  }

  private isWhiteOnWhite(name: string | undefined): boolean {
    const own = this.styles.get(name);
    const { colour, fill = WHITE } = { ...this.styles.get(own?.parent), ...own };
    return colour === WHITE && (fill === WHITE || fill === "transparent");
  }

  private readStyle(name: string, attributes: Attributes): void {
    const line = attributes["style:text-line-through-style"] ?? attributes["style:text-line-through-type"];
    const position = attributes["style:text-position"];
    if (name === "style:style") {
      this.style = { parent: attributes["style:parent-style-name"] };
      this.styles.set(attributes["style:name"], this.style);
    }
    const [colour, fill] = [attributes["fo:color"], attributes["fo:background-color"]];
    if (colour) this.style.colour = colour.toLowerCase();
    if (fill) this.style.fill = fill.toLowerCase();
    if (line) this.style.struck = line !== "none";
    if (position) this.style.raised = /^(?:super|[1-9])/.test(position);
    if (attributes["table:display"] === "false") this.style.hidesSheet = true;
  }

  private openColumn(attributes: Attributes): void {
    const end = Math.min(this.columnStyles.length + repeats(attributes, "columns"), MOST_COLUMNS);
    for (let at = this.columnStyles.length; at < end; at++) {
      this.columnStyles.push(attributes["table:default-cell-style-name"]);
      if (attributes["table:visibility"] === "collapse" && this.outlines === 0) this.sheet.hiddenColumns.add(at);
    }
  }

  private openCell(attributes: Attributes): void {
    const inherited = this.row.attributes["table:default-cell-style-name"] ?? this.columnStyles[this.column];
    [this.cell, this.runs] = [attributes, []];
    const style = attributes["table:style-name"] ?? inherited;
    this.fonts = [{ struck: this.fontOf(style).struck }];
    this.isWhite = this.isWhiteOnWhite(style);
  }

  private closeCell(attributes: Attributes): void {
    const { runs, row, sheet } = this;
    const [first, type] = [this.column, attributes["office:value-type"]];
    [this.cell, this.column] = [undefined, first + repeats(attributes, "columns")];
    const uncomputed = attributes["table:formula"] !== undefined && type === undefined && runs.length === 0;
    if (runs.length === 0 && type === undefined && !uncomputed) return;
    this.countCells(row.repeats * (this.column - first));

    const isText = type === undefined || type === "string";
    const struck = runs.length > 0 ? runs.every((run) => run.struck) : this.fonts[0]?.struck;
    const markup =
      isText && runs.some(isMarked)
        ? { runs }
        : { struck, white: this.isWhite, format: FORMATS[type ?? ""], uncomputed };
    for (let at = row.at; at < row.at + row.repeats; at++) {
      if ((row.attributes["table:visibility"] ?? "visible") !== "visible") sheet.hiddenRows.add(at);
      if (Object.values(markup).some(Boolean))
        for (let next = first; next < this.column; next++) sheet.mark(at, next, markup);
    }
  }

  private openInCell(name: string, attributes: Attributes): void {
    if (name === "text:span") this.fonts.push({ ...this.fonts.at(-1), ...this.fontOf(attributes["text:style-name"]) });
    if (name === "text:span") this.isWhite = false;
    if (name === "text:p") this.isInParagraph = true;
    if ((name === "text:p" && this.runs.length > 0) || name === "text:line-break") this.ontext("\n");
    if (name === "text:s" || name === "text:tab") this.ontext(" ");
  }

  onopentag(name: string, attributes: Attributes): void {
    this.sheet.hasBackdrop ||= name === BACKDROP;
    if (ASIDES.includes(name)) this.asides++;
    if (this.asides > 0) return;
    if (this.cell) this.openInCell(name, attributes);
    else if (name.startsWith("style:")) this.readStyle(name, attributes);
    else if (localName(name).endsWith("table-cell")) this.openCell(attributes);
    else if (name === "table:table-column") this.openColumn(attributes);
    else if (name === "table:table-column-group") this.outlines++;
    else if (name === "table:table-row") {
      [this.row, this.column] = [
        { at: this.row.at + this.row.repeats, repeats: repeats(attributes, "rows"), attributes },
        0,
      ];
    } else if (name === "table:table") {
      [this.sheet, this.columnStyles, this.row] = [new SheetMarkup(), [], { at: 0, repeats: 0, attributes: {} }];
      this.sheet.isHidden = this.styles.get(attributes["table:style-name"])?.hidesSheet ?? false;
      this.sheets.push(this.sheet);
    }
  }

  ontext(text: string): void {
    if (this.isInParagraph && this.asides === 0) this.runs.push({ text, ...this.fonts.at(-1) });
  }

  onclosetag(name: string): void {
    if (ASIDES.includes(name)) this.asides--;
    if (this.asides > 0) return;
    if (name === "text:span" && this.cell) this.fonts.pop();
    else if (name === "text:p") this.isInParagraph = false;
    else if (name === "style:style") this.style = {};
    else if (name === "table:table-column-group") this.outlines--;
    else if (this.cell && localName(name).endsWith("table-cell")) this.closeCell(this.cell);
  }
}

/** The markup of each sheet, in order. One element may stand for a million cells, so `countCells` is told of each. */
export function readOdsMarkup(parts: Unzipped, countCells: (count: number) => void): SheetMarkup[] {
  const walker = new OdsWalker(countCells);
  for (const name of ["styles.xml", "content.xml"])
    new Parser(walker, { xmlMode: true }).end(strFromU8(parts[name] ?? new Uint8Array()));
  return walker.sheets;
}
