// Excel's workbooks, old and new, and OpenDocument's. SheetJS reads their values.
import { CFB, read, set_cptable, type WorkBook } from "@e965/xlsx";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { messageOf, SourceError, UratoriError } from "../../core/errors.ts";
import type { Notice } from "../../core/result.ts";
import type { Grid } from "../../tables/grid.ts";
import { damaged, locked, type SourceFile } from "../file.ts";
import { checkUnpackedSize } from "../zip.ts";
import { SheetMarkup } from "./markup.ts";
import { hiddenSheets, tooManyCells } from "./messages.ts";
import { readOdsMarkup } from "./ods-markup.ts";
import { sheetGrid } from "./sheet.ts";
import { readXlsMarkup } from "./xls-markup.ts";
import { readXlsxMarkup } from "./xlsx-markup.ts";

const KIND = "XLSX/XLS/ODS";
const MOST_CELLS = 10_000_000;
const ODS_STYLES = /<office:automatic-styles>.*?<\/office:automatic-styles>/s;

interface Opened {
  book: WorkBook;
  markups: SheetMarkup[];
}

/** Refuses a workbook as soon as it has shown too many cells. */
function cellCounter({ name }: SourceFile): (count: number) => void {
  let cells = 0;
  return (count) => {
    cells += count;
    if (cells > MOST_CELLS) throw tooManyCells.error(SourceError, { name, limit: MOST_CELLS });
  };
}

function readValues(bytes: Uint8Array, cellText = false): WorkBook {
  return read(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), {
    dense: true,
    cellNF: true,
    cellStyles: true,
    cellFormula: false,
    cellHTML: false,
    cellText,
  });
}

/** SheetJS would unpack every picture too, whatever its size, so it is given the XML alone. */
function openPacked(file: SourceFile): Opened {
  checkUnpackedSize(file, KIND);
  const parts = unzipSync(file.bytes, { filter: ({ name }) => /\.(?:xml|rels|vml)$/i.test(name) });
  if (!parts["content.xml"]) return { book: readValues(zipSync(parts, { level: 0 })), markups: readXlsxMarkup(parts) };
  const markups = readOdsMarkup(parts, cellCounter(file));
  // The styles have been read. SheetJS needs none, and would print a warning for many a number format.
  const content = strFromU8(parts["content.xml"]).replace(ODS_STYLES, "");
  const bare = { ...parts, "content.xml": strToU8(content), "styles.xml": strToU8("<styles/>") };
  return { book: readValues(zipSync(bare, { level: 0 }), true), markups };
}

async function open(file: SourceFile): Promise<Opened> {
  const bytes = Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.byteLength);
  const signature = bytes.toString("latin1", 0, 2);
  if (signature === "PK") return openPacked(file);
  const stream = signature === "\xd0\xcf" && CFB.find(CFB.read(bytes, { type: "buffer" }), "Workbook");
  if (stream) return { book: readValues(bytes), markups: readXlsMarkup(Buffer.from(stream.content)) };
  // Before Excel 97, text was saved in the system's code page.
  set_cptable(await import("@e965/xlsx/dist/cpexcel.full"));
  return { book: readValues(bytes), markups: [] };
}

function unreadable(file: SourceFile, cause: unknown): never {
  if (cause instanceof UratoriError) throw cause;
  if (/password|encrypt/i.test(messageOf(cause)) || Buffer.from(file.bytes).includes("encryption-data")) {
    throw locked(file);
  }
  throw damaged(file, KIND, cause);
}

/** A grid for each sheet that is shown. `notes` tell of the others, and each grid's own of what it lacks. */
export async function readWorkbookGrids(file: SourceFile): Promise<{ grids: Grid[]; notes: Notice[] }> {
  const { book, markups } = await open(file).catch((cause) => unreadable(file, cause));
  const is1904 = Boolean(book.Workbook?.WBProps?.date1904);
  const countCells = cellCounter(file);
  const hidden: string[] = [];
  const grids = book.SheetNames.flatMap((name, at) => {
    const [cells, markup = new SheetMarkup()] = [book.Sheets[name], markups[at]];
    if (markup.isHidden || book.Workbook?.Sheets?.find((sheet) => sheet.name === name)?.Hidden) {
      hidden.push(name);
      return [];
    }
    // SheetJS passes over a sheet that it cannot read.
    if (!cells) throw damaged(file, KIND, new Error(`The sheet ${name} cannot be read.`));
    return cells["!type"] === "chart" ? [] : sheetGrid({ name, cells, markup, is1904 }, countCells);
  });
  return { grids, notes: hidden.length > 0 ? [hiddenSheets.notice("en", { sheets: hidden })] : [] };
}
