import { createRequire } from "node:module";
import { dirname } from "node:path";
import { getDocument, type PDFPageProxy, Util, VerbosityLevel } from "pdfjs-dist/legacy/build/pdf.mjs";
import { SourceError } from "../../core/errors.ts";
import { cleanText } from "../encoding.ts";
import { damaged, type SourceFile } from "../file.ts";
import { type Fragment, type Line, toLines } from "./lines.ts";

const ASSETS = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
const MOST_PAGES = 3000;

export interface Pdf {
  title?: string;
  /** Each page's lines, in reading order. */
  pages: Line[][];
}

/** Some fonts name a kanji by the radical that looks the same, which no search would match. */
function cleanGlyphs(text: string): string {
  return cleanText(text).replace(/[\u2e80-\u2fd5]/g, (radical) => radical.normalize("NFKC"));
}

async function readPage(page: PDFPageProxy): Promise<Line[]> {
  const viewport = page.getViewport({ scale: 1 });
  const byDirection = new Map<number, Fragment[]>();
  for (const item of (await page.getTextContent()).items) {
    if (!("str" in item)) continue;
    const text = cleanGlyphs(item.str);
    if (!text.trim()) continue;
    const [a = 0, b = 0, c = 0, d = 0, x = 0, y = 0] = Util.transform(viewport.transform, item.transform);
    // Turned and vertical text is turned back, so that every line runs along x and the next one lies below it.
    const isVertical = item.dir === "ttb";
    const quarterTurns = (Math.round(Math.atan2(b, a) / (Math.PI / 2)) + (isVertical ? 5 : 4)) % 4;
    const [cos, sin] = [Math.cos((quarterTurns * Math.PI) / 2), Math.sin((quarterTurns * Math.PI) / 2)];
    const left = x * cos + y * sin;
    const right = left + (isVertical ? item.height : item.width);
    const fragments = byDirection.get(quarterTurns) ?? [];
    fragments.push({ text, left, right, y: y * cos - x * sin, size: Math.hypot(c, d) });
    byDirection.set(quarterTurns, fragments);
  }
  page.cleanup();
  return [...byDirection.values()].sort((one, other) => other.length - one.length).flatMap(toLines);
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
