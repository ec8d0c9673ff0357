import { createRequire } from "node:module";
import { dirname } from "node:path";
import { getDocument, type PDFPageProxy, Util, VerbosityLevel } from "pdfjs-dist/legacy/build/pdf.mjs";
import { SourceError } from "../../core/errors.ts";
import { cleanText } from "../../text/clean.ts";
import { damaged, type SourceFile } from "../file.ts";
import { columnsOf } from "../text/wrapping.ts";
import { cleanGlyphs } from "./glyphs.ts";
import { type Fragment, type Line, toLines } from "./lines.ts";

const ASSETS = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
const MOST_PAGES = 3000;
const FEWEST_IN_A_COLUMN = 3;

interface Pdf {
  title?: string;
  /** Each page's lines, in reading order. */
  pages: Line[][];
}

/** Text where the page shows it. `turns` counts quarter turns from left-to-right. */
interface Drawn {
  text: string;
  x: number;
  y: number;
  length: number;
  size: number;
  turns: number;
}

/** Browsers and word processors draw vertical Japanese one upright character at a time. */
function markVertical(items: Drawn[]): void {
  const isUnder = (item: Drawn | undefined, above: Drawn | undefined): boolean => {
    if (!item || !above || item.turns !== 0 || columnsOf(item.text) !== 2 || item.length > 1.1 * item.size)
      return false;
    const step = (item.y - above.y) / item.size;
    return Math.abs(item.x - above.x) < item.size / 4 && step > 0.4 && step < 1.15;
  };
  for (let start = 0, end = 1; start < items.length; start = end++) {
    while (isUnder(items[end], items[end - 1])) end++;
    if (end - start < FEWEST_IN_A_COLUMN) continue;
    for (const item of items.slice(start, end)) Object.assign(item, { turns: 1, length: item.size });
  }
}

/** Turns text back, so that every line runs along x and the next one lies below it. */
function upright({ text, x, y, length, size, turns }: Drawn): Fragment {
  const [cos, sin] = [Math.cos((turns * Math.PI) / 2), Math.sin((turns * Math.PI) / 2)];
  const left = x * cos + y * sin;
  return { text, left, right: left + length, y: y * cos - x * sin, size };
}

async function readPage(page: PDFPageProxy): Promise<Line[]> {
  const viewport = page.getViewport({ scale: 1 });
  const items = (await page.getTextContent()).items.flatMap((item): Drawn[] => {
    const text = "str" in item ? cleanGlyphs(item.str) : "";
    if (!("str" in item) || !text.trim()) return [];
    const [a = 0, b = 0, c = 0, d = 0, x = 0, y = 0] = Util.transform(viewport.transform, item.transform);
    const isVertical = item.dir === "ttb";
    const turns = (Math.round(Math.atan2(b, a) / (Math.PI / 2)) + (isVertical ? 5 : 4)) % 4;
    return [{ text, x, y, turns, length: isVertical ? item.height : item.width, size: Math.hypot(c, d) }];
  });
  page.cleanup();
  markVertical(items);
  return [0, 1, 2, 3]
    .map((turns) => items.filter((item) => item.turns === turns).map(upright))
    .sort((one, other) => other.length - one.length)
    .flatMap(toLines);
}

function refusal(file: SourceFile, error: unknown): SourceError {
  if (error instanceof SourceError) return error;
  if (!(error instanceof Error) || error.name !== "PasswordException") return damaged(file, "PDF", error);
  return new SourceError(
    "encrypted_file",
    `${file.name} is encrypted with a password.`,
    "Save a copy without the password.",
  );
}

export async function openPdf(file: SourceFile): Promise<Pdf> {
  const loading = getDocument({
    // pdf.js takes over the buffer that it is given.
    data: new Uint8Array(file.bytes),
    // Without the character maps some Japanese text silently vanishes.
    cMapUrl: `${ASSETS}/cmaps/`,
    standardFontDataUrl: `${ASSETS}/standard_fonts/`,
    isEvalSupported: false,
    verbosity: VerbosityLevel.ERRORS,
  });
  try {
    const pdf = await loading.promise;
    if (pdf.numPages > MOST_PAGES) {
      const message = `${file.name} has ${pdf.numPages} pages, and the limit is ${MOST_PAGES}.`;
      throw new SourceError("file_too_large", message, "Split it.");
    }
    const pages: Line[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await readPage(await pdf.getPage(number)));
    if (pages.every((lines) => lines.length === 0)) {
      const message = `${file.name} has no text layer: it is probably a scan.`;
      throw new SourceError("scanned_file", message, "Run it through OCR, for example with ocrmypdf.");
    }
    const { info } = await pdf.getMetadata();
    return {
      pages,
      title: "Title" in info && typeof info.Title === "string" ? cleanText(info.Title).trim() : undefined,
    };
  } catch (error) {
    throw refusal(file, error);
  } finally {
    await loading.destroy();
  }
}
