import type { Box, Drawing, Glyph, Pen } from "./drawing.ts";
import type { Pdfium } from "./pdfium.ts";
import { Shapes } from "./shapes.ts";

const ANNOTATION = { freeText: 3, strikeOut: 12, formField: 20 };
const UNPAINTED_MODES = [3, 7];
const STROKED_MODES = [1, 2, 5, 6];
/** PDFium's mark for a hyphen at a line's end. */
const LINE_END_HYPHEN = 2;
const THUMBNAIL = 400;

// The radicals that Unicode's own normalisation leaves alone, and the kanji that they look like.
const RADICALS = "⺠⻄⻑⻘⻤⻭⻯⻲⻨⻩⻫⻝⻣⺟";
const KANJI = "民西長青鬼歯竜亀麦黄斉食骨母";

/** A PDF may name a character by another with the same glyph, such as a radical, which no search would match. */
function characterOf(code: number): string {
  if (code === LINE_END_HYPHEN) return "-";
  const character = String.fromCodePoint(Math.min(code, 0x10ffff));
  if (code === 0x2027) return "・";
  const isVariant =
    (code >= 0x2e80 && code <= 0x2fd5) || (code >= 0xfb00 && code <= 0xfb06) || (code >= 0xfe10 && code <= 0xfe48);
  return isVariant ? (KANJI[RADICALS.indexOf(character)] ?? character.normalize("NFKC")) : character;
}

/** The value of a tag that the file put around an object. */
function tagOf(pdfium: Pdfium, object: number, tag: string, key: string): string | undefined {
  const { api, reply } = pdfium;
  for (let at = api.FPDFPageObj_CountMarks(object) - 1; at >= 0; at--) {
    const mark = api.FPDFPageObj_GetMark(object, at);
    if (pdfium.text((buffer, bytes) => api.FPDFPageObjMark_GetName(mark, buffer, bytes, reply)) === tag)
      return pdfium.text((buffer, bytes) => api.FPDFPageObjMark_GetParamStringValue(mark, key, buffer, bytes, reply));
  }
  return undefined;
}

function thumbnailOf(pdfium: Pdfium, page: number): Buffer {
  const { api } = pdfium;
  const bitmap = api.FPDFBitmap_Create(THUMBNAIL, THUMBNAIL, 1);
  api.FPDFBitmap_FillRect(bitmap, 0, 0, THUMBNAIL, THUMBNAIL, 0);
  api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, THUMBNAIL, THUMBNAIL, 0, 0);
  const start = api.FPDFBitmap_GetBuffer(bitmap);
  const pixels = Buffer.from(pdfium.memory.HEAPU8.subarray(start, start + 4 * THUMBNAIL ** 2));
  api.FPDFBitmap_Destroy(bitmap);
  return pixels;
}

/** The text objects on layers that are turned off. Only drawing tells: the page looks the same without them. */
function findHiddenLayers(pdfium: Pdfium, page: number, objects: Iterable<number>): Set<number> {
  const layers = new Map<string, number[]>();
  for (const object of objects) {
    const layer = tagOf(pdfium, object, "OC", "Name");
    if (layer !== undefined && !layers.get(layer)?.push(object)) layers.set(layer, [object]);
  }
  let look = layers.size > 0 ? thumbnailOf(pdfium, page) : undefined;
  const hidden = [...layers.values()].filter((layer) => {
    for (const object of layer) pdfium.api.FPDFPageObj_SetIsActive(object, false);
    const before = look;
    look = thumbnailOf(pdfium, page);
    return before?.equals(look);
  });
  return new Set(hidden.flat());
}

function readGlyphs(pdfium: Pdfium, page: number, shapes: Shapes): Glyph[] {
  const { api, reply } = pdfium;
  const text = api.FPDFText_LoadPage(page);
  const hidden = findHiddenLayers(pdfium, page, shapes.orders.keys());

  function penOf(object: number, at: number): Pen {
    api.FPDFText_GetMatrix(text, at, reply);
    const [a, b, c, d] = [pdfium.float(0), pdfium.float(1), pdfium.float(2), pdfium.float(3)];
    const fontSize = api.FPDFText_GetFontSize(text, at);
    const mode = api.FPDFTextObj_GetTextRenderMode(object);
    const paint = shapes.colourOf(object, STROKED_MODES.includes(mode) ? "Stroke" : "Fill") ?? [0, 0, 0, 255];
    return {
      size: Math.abs((fontSize * (a * d - b * c)) / Math.hypot(a, b)),
      angle: Math.atan2(-b * fontSize, a * fontSize),
      colour: UNPAINTED_MODES.includes(mode) || hidden.has(object) ? undefined : paint,
      order: shapes.orders.get(object) ?? 0,
      isWatermark: tagOf(pdfium, object, "Artifact", "Subtype") === "Watermark",
    };
  }

  const glyphs: Glyph[] = [];
  const pens = new Map<number, Pen>();
  let afterSpace = false;
  for (let at = 0, count = api.FPDFText_CountChars(text); at < count; at++) {
    const character = characterOf(api.FPDFText_GetUnicode(text, at));
    if (!character.trim()) {
      afterSpace ||= api.FPDFText_IsGenerated(text, at) === 0;
      continue;
    }
    const object = api.FPDFText_GetTextObject(text, at);
    const pen = pens.get(object) ?? penOf(object, at);
    pens.set(object, pen);
    const [glyph, last] = [{ text: character, ...placeOf(pdfium, text, at, pen), pen, afterSpace }, glyphs.at(-1)];
    // The characters of a ligature, or of a text that the file gives for a glyph, share one origin.
    if (last?.pen === pen && last.x === glyph.x && last.y === glyph.y) {
      last.text += (afterSpace ? " " : "") + character;
      last.length = Math.max(last.length, glyph.length);
    } else glyphs.push(glyph);
    afterSpace = false;
  }
  api.FPDFText_ClosePage(text);
  return glyphs;
}

/** Where a character starts on its baseline, and how far its box reaches from there. */
function placeOf(pdfium: Pdfium, text: number, at: number, { angle }: Pen): Pick<Glyph, "x" | "y" | "length"> {
  const { api, reply } = pdfium;
  api.FPDFText_GetCharOrigin(text, at, reply, reply + 8);
  const [x, y] = [api.pdfium.getValue(reply, "double") as number, -api.pdfium.getValue(reply + 8, "double")];
  api.FPDFText_GetLooseCharBox(text, at, reply);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const across = Math.max(cos * (pdfium.float(0) - x), cos * (pdfium.float(2) - x));
  const down = Math.max(sin * (-pdfium.float(1) - y), sin * (-pdfium.float(3) - y));
  return { x, y, length: Math.max(across + down, 0) };
}

/** The lines that a reviewer struck text out with, and whether any annotation has text of its own. */
function readAnnotations(pdfium: Pdfium, page: number): { strikes: Box[]; hasText: boolean } {
  const { api, reply } = pdfium;
  const strikes: Box[] = [];
  let hasText = false;
  for (let at = api.FPDFPage_GetAnnotCount(page) - 1; at >= 0; at--) {
    const annotation = api.FPDFPage_GetAnnot(page, at);
    const kind = api.FPDFAnnot_GetSubtype(annotation);
    hasText ||= kind === ANNOTATION.freeText || kind === ANNOTATION.formField;
    const count = kind === ANNOTATION.strikeOut ? api.FPDFAnnot_CountAttachmentPoints(annotation) : 0;
    for (let quad = 0; quad < count && api.FPDFAnnot_GetAttachmentPoints(annotation, quad, reply); quad++) {
      const xs = [0, 2, 4, 6].map((place) => pdfium.float(place));
      const y = -[1, 3, 5, 7].reduce((sum, place) => sum + pdfium.float(place), 0) / 4;
      strikes.push({ left: Math.min(...xs), right: Math.max(...xs), top: y, bottom: y });
    }
    api.FPDFPage_CloseAnnot(annotation);
  }
  return { strikes, hasText };
}

export function readDrawing(pdfium: Pdfium, document: number, index: number): Drawing {
  const { api, reply } = pdfium;
  let page = api.FPDF_LoadPage(document, index);
  if (!page) throw new Error(`Page ${index + 1} does not load`);
  try {
    const { strikes, hasText } = readAnnotations(pdfium, page);
    // What was typed into a form becomes part of the page.
    if (hasText && api.FPDFPage_Flatten(page, 0) === 1) {
      api.FPDF_ClosePage(page);
      page = api.FPDF_LoadPage(document, index);
    }
    api.FPDF_GetPageBoundingBox(page, reply);
    const box = { left: pdfium.float(0), top: -pdfium.float(1), right: pdfium.float(2), bottom: -pdfium.float(3) };
    const shapes = new Shapes(pdfium, page);
    return {
      page: box,
      glyphs: readGlyphs(pdfium, page, shapes),
      areas: shapes.areas,
      rules: [...shapes.rules, ...strikes],
    };
  } finally {
    api.FPDF_ClosePage(page);
  }
}
