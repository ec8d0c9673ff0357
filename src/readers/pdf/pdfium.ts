// The door to PDFium, Chrome's PDF engine, which runs as WebAssembly and answers through its own memory.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { setImmediate } from "node:timers/promises";
import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import { SourceError } from "../../core/errors.ts";
import { damaged, locked, type SourceFile } from "../file.ts";
import { fileTooLarge } from "../messages.ts";

const MOST_PAGES = 3000;
const WRONG_PASSWORD = 4;
const REPLY_BYTES = 2048;

type Memory = { HEAPU8: Uint8Array; HEAPF32: Float32Array; HEAPU32: Uint32Array };

export class Pdfium {
  readonly api: WrappedPdfiumModule;
  /** Where calls write their replies. */
  readonly reply: number;
  /** The addresses of the reply's first four numbers. */
  readonly slots: [number, number, number, number];

  constructor(api: WrappedPdfiumModule) {
    api.PDFiumExt_Init();
    this.api = api;
    this.reply = api.pdfium.wasmExports.malloc(REPLY_BYTES);
    this.slots = [this.reply, this.reply + 4, this.reply + 8, this.reply + 12];
  }

  /** The views are replaced whenever the memory grows. */
  get memory(): Memory {
    return this.api.pdfium as unknown as Memory;
  }

  float(at: number): number {
    return this.memory.HEAPF32[(this.reply >>> 2) + at] ?? 0;
  }

  integer(at: number): number {
    return this.memory.HEAPU32[(this.reply >>> 2) + at] ?? 0;
  }

  /** The text that a call writes into a buffer, or "" if it is longer. */
  text(write: (buffer: number, bytes: number) => unknown): string {
    this.memory.HEAPU8.fill(0, this.reply, this.reply + REPLY_BYTES);
    write(this.reply + 4, REPLY_BYTES - 8);
    const bytes = Buffer.from(this.memory.HEAPU8.subarray(this.reply + 4, this.reply + REPLY_BYTES));
    return bytes.toString("utf16le").split("\0", 1)[0] ?? "";
  }
}

let loaded: Promise<Pdfium> | undefined;

async function load(): Promise<Pdfium> {
  const wasmBinary = await readFile(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm"));
  return new Pdfium(await init({ wasmBinary }));
}

/** Opens a PDF and reads each page in turn, letting other work run between them. */
export async function readPages<Page>(
  file: SourceFile,
  read: (pdfium: Pdfium, document: number, index: number) => Page,
): Promise<{ title: string; pages: Page[] }> {
  loaded ??= load();
  const pdfium = await loaded;
  const { api } = pdfium;
  const data = api.pdfium.wasmExports.malloc(file.bytes.length);
  pdfium.memory.HEAPU8.set(file.bytes, data);
  const document = api.FPDF_LoadMemDocument(data, file.bytes.length, "");
  try {
    if (!document) throw api.FPDF_GetLastError() === WRONG_PASSWORD ? locked(file) : damaged(file, "PDF");
    const count = api.FPDF_GetPageCount(document);
    if (count > MOST_PAGES)
      throw fileTooLarge.error(SourceError, { file: file.name, size: count, limit: MOST_PAGES, measure: "pages" });
    const pages: Page[] = [];
    for (let index = 0; index < count; index++) pages.push(await setImmediate(read(pdfium, document, index)));
    return { title: pdfium.text((buffer, bytes) => api.FPDF_GetMetaText(document, "Title", buffer, bytes)), pages };
  } catch (error) {
    if (error instanceof SourceError) throw error;
    // After a crash the engine's memory cannot be trusted with the next file.
    loaded = undefined;
    throw damaged(file, "PDF", error);
  } finally {
    if (document) api.FPDF_CloseDocument(document);
    api.pdfium.wasmExports.free(data);
  }
}
