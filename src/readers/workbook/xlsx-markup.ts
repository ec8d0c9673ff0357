import { strFromU8, type Unzipped } from "fflate";
import { Parser } from "htmlparser2";
import {
  type CellMarkup,
  eastAsianFormat,
  type Font,
  isMarked,
  localName,
  type Run,
  SheetMarkup,
  WHITE_INDEXES,
} from "./markup.ts";

type Attributes = Record<string, string | undefined>;

interface Visitor {
  open(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

const FONT_MARKS = /<(?:\w+:)?(?:strike|vertAlign)\b/;
const BACKDROP = /<(?:\w+:)?(?:conditionalFormatting|tablePart|picture)\b/;
const FORMULA = /<(?:\w+:)?f[ />]/;

function walk(xml: string, { open, text, close }: Visitor): void {
  const handlers = {
    onopentag: (name: string, attributes: Attributes): void => open(localName(name), attributes),
    onclosetag: (name: string): void => close?.(localName(name)),
    ontext: text,
  };
  new Parser(handlers, { xmlMode: true }).end(xml);
}

/** The attributes of every element of a name. */
function elements(xml: string, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  walk(xml, { open: (name, attributes) => name === wanted && found.push(attributes) });
  return found;
}

function isOn(value: string | undefined): boolean {
  return value === "1" || value === "true";
}

function readFontMark(font: Font | undefined, name: string, { val }: Attributes): void {
  if (font && name === "strike") font.struck = val === undefined || isOn(val);
  if (font && name === "vertAlign") font.raised = val === "superscript";
}

function isWhite({ rgb = "", theme, indexed, tint }: Attributes): boolean {
  return !Number(tint) && (/^(?:..)?f{6}$/i.test(rgb) || theme === "0" || WHITE_INDEXES.includes(Number(indexed)));
}

/** What each cell style, by its number, does to a cell. */
function readStyles(xml: string): (CellMarkup | undefined)[] {
  const fonts: (Font & { white?: boolean })[] = [];
  const fills: { isColoured: boolean; isSolid?: boolean }[] = [];
  const hasOwnPalette = xml.includes("indexedColors");
  const styles: (CellMarkup | undefined)[] = [];
  const defined = new Set<string | undefined>();
  let list = "";
  walk(xml, {
    open(name, attributes) {
      const { numFmtId, fontId, fillId, patternType = "none", indexed } = attributes;
      const [font, fill, isWhiteHere] = [
        fonts.at(-1),
        fills.at(-1),
        isWhite(attributes) && !(indexed && hasOwnPalette),
      ];
      if (name === "fonts" || name === "fills" || name === "cellXfs") list = name;
      else if (name === "numFmt") defined.add(numFmtId);
      else if (list === "fonts" && name === "font") fonts.push({});
      else if (list === "fonts" && name === "color" && font) font.white = isWhiteHere;
      else if (list === "fonts") readFontMark(font, name, attributes);
      else if (list === "fills" && name === "fill") fills.push({ isColoured: true });
      else if (list === "fills" && name === "patternFill" && fill)
        Object.assign(fill, { isColoured: patternType !== "none", isSolid: patternType === "solid" });
      else if (list === "fills" && name === "fgColor" && fill?.isSolid) fill.isColoured = !isWhiteHere;
      else if (list === "cellXfs" && name === "xf") {
        const struck = fonts[Number(fontId)]?.struck;
        const format = defined.has(numFmtId) ? undefined : eastAsianFormat(Number(numFmtId));
        const white = fonts[Number(fontId)]?.white && !fills[Number(fillId)]?.isColoured;
        styles.push(struck || white || format ? { struck, white, format } : undefined);
      }
    },
    close(name) {
      if (name === list) list = "";
    },
  });
  return styles;
}

/** Gathers the runs of a shared or an inline string. Its furigana is no part of it. */
class RichText implements Required<Visitor> {
  private runs: Run[] = [];
  private isInRun = false;
  private isInText = false;

  open(name: string, attributes: Attributes): void {
    if (name === "r") this.runs.push({ text: "" });
    // A run with a font of its own owes nothing to the cell's.
    if (name === "rPr") Object.assign(this.runs.at(-1) ?? {}, { struck: false });
    readFontMark(this.runs.at(-1), name, attributes);
    this.isInRun ||= name === "r";
    this.isInText = this.isInRun && name === "t";
  }

  text(text: string): void {
    const run = this.runs.at(-1);
    if (run && this.isInText) run.text += text;
  }

  close(name: string): void {
    this.isInText = false;
    if (name === "r") this.isInRun = false;
  }

  /** The runs since the last call, if there were any. */
  take(): Run[] | undefined {
    return this.runs.length > 0 ? this.runs.splice(0) : undefined;
  }
}

function readSharedRuns(xml: string): (Run[] | undefined)[] {
  const strings: (Run[] | undefined)[] = [];
  const rich = new RichText();
  walk(xml, {
    open: (name, attributes) => rich.open(name, attributes),
    text: (text) => rich.text(text),
    close: (name) => (name === "si" ? strings.push(rich.take()) : rich.close(name)),
  });
  return strings;
}

interface Formula {
  sheet: SheetMarkup;
  row: number;
  column: number;
  /** Undefined where none was saved. */
  value: string | undefined;
}

interface Shared {
  styles: (CellMarkup | undefined)[];
  strings: (Run[] | undefined)[];
  formulas: Formula[];
}

function columnOf(address: string): number {
  return [...address.replace(/\d/g, "")].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function readSheet(xml: string, { styles, strings, formulas }: Shared): SheetMarkup {
  const sheet = new SheetMarkup();
  sheet.hasBackdrop = BACKDROP.test(xml);
  const rich = new RichText();
  let [row, column, element] = [-1, -1, ""];
  let cell: { attributes: Attributes; value: string; hasFormula: boolean } = {
    attributes: {},
    value: "",
    hasFormula: false,
  };

  function closeCell({ attributes: { s, t }, value, hasFormula }: typeof cell): void {
    const style = styles[Number(s ?? 0)];
    const runs = (t === "s" ? strings[Number(value)] : rich.take())?.map((run) => ({ struck: style?.struck, ...run }));
    if (runs && (style?.struck || runs.some(isMarked))) sheet.mark(row, column, { runs });
    // Runs have colours of their own.
    else if (style) sheet.mark(row, column, runs ? { ...style, white: false } : style);
    // A formula may well give an empty text.
    if (hasFormula) formulas.push({ sheet, row, column, value: value === "" && t !== "str" ? undefined : value });
  }

  walk(xml, {
    open(name, attributes) {
      element = name;
      if (name === "row") [row, column] = [attributes.r ? Number(attributes.r) - 1 : row + 1, -1];
      else if (name === "f") cell.hasFormula = true;
      else if (name === "c") {
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        cell = { attributes, value: "", hasFormula: false };
      } else rich.open(name, attributes);
    },
    text(text) {
      if (element === "v") cell.value += text.trim();
      else rich.text(text);
    },
    close: (name) => (name === "c" ? closeCell(cell) : rich.close(name)),
  });
  return sheet;
}

/** The markup of each sheet, in order. A sheet that can have none is not walked. */
export function readXlsxMarkup(parts: Unzipped): SheetMarkup[] {
  const part = (name: string): string => strFromU8(parts[name] ?? new Uint8Array());
  const workbook = part("xl/workbook.xml");
  const relations = elements(part("xl/_rels/workbook.xml.rels"), "Relationship");
  const related = (fits: (relation: Attributes) => boolean | undefined): string =>
    part((relations.find(fits)?.Target ?? "").replace(/^(?:\/?xl\/|\.\/)?/, "xl/"));

  const styles = readStyles(related(({ Type }) => Type?.endsWith("/styles")));
  const texts = related(({ Type }) => Type?.endsWith("/sharedStrings"));
  const hasMarks = styles.some(Boolean) || FONT_MARKS.test(texts);
  const shared: Shared = { styles, strings: hasMarks ? readSharedRuns(texts) : [], formulas: [] };
  const sheets = elements(workbook, "sheet").map((attributes) => {
    const id = Object.entries(attributes).find(([name]) => name.endsWith(":id"))?.[1];
    const xml = related(({ Id }) => Id === id);
    return hasMarks || FORMULA.test(xml) || FONT_MARKS.test(xml) ? readSheet(xml, shared) : new SheetMarkup();
  });

  // Some programs save 0 for every formula, and ask Excel to compute them all when it opens the file.
  const areStandIns =
    isOn(elements(workbook, "calcPr")[0]?.fullCalcOnLoad) && shared.formulas.every(({ value = "0" }) => value === "0");
  for (const { sheet, row, column, value } of shared.formulas) {
    if (areStandIns || value === undefined) sheet.mark(row, column, { uncomputed: true });
  }
  return sheets;
}
