import { messageOf, SourceError, UratoriError } from "../core/errors.ts";
import { detectEncoding } from "./encoding.ts";

/** A local file or a download. */
export interface SourceFile {
  bytes: Uint8Array;
  /** The file's name, or the last part of its address. */
  name: string;
  uri: string;
  contentType?: string;
}

type FileFormat = "markdown" | "text" | "html" | "pdf" | "docx" | "workbook" | "csv" | "json";

export const MB = 1024 * 1024;

const FORMATS: Record<FileFormat, { extension: RegExp; mediaType: RegExp; maxBytes: number }> = {
  markdown: { extension: /\.(md|markdown|mdx)$/i, mediaType: /^text\/(x-)?markdown/, maxBytes: 256 * MB },
  text: { extension: /\.(txt|text|rst)$/i, mediaType: /^text\/plain/, maxBytes: 256 * MB },
  html: { extension: /\.(x?html|htm)$/i, mediaType: /html/, maxBytes: 32 * MB },
  pdf: { extension: /\.pdf$/i, mediaType: /pdf/, maxBytes: 256 * MB },
  docx: { extension: /\.docx$/i, mediaType: /wordprocessingml/, maxBytes: 128 * MB },
  workbook: { extension: /\.(xls[xm]?|ods)$/i, mediaType: /spreadsheet/, maxBytes: 32 * MB },
  csv: { extension: /\.[ct]sv$/i, mediaType: /csv|(tab|comma)-separated/, maxBytes: 64 * MB },
  json: { extension: /\.(json|jsonl|ndjson)$/i, mediaType: /json/, maxBytes: 128 * MB },
};

function findFormat(key: "extension" | "mediaType", value: string): FileFormat | undefined {
  return (Object.keys(FORMATS) as FileFormat[]).find((format) => FORMATS[format][key].test(value));
}

export function formatOfName(fileName: string): FileFormat | undefined {
  return findFormat("extension", fileName);
}

export function stemOf(fileName: string): string {
  return fileName.replace(/^.*[\\/]/, "").replace(/(?<=.)\.[A-Za-z]\w{0,7}$/, "");
}

export function charsetOf({ contentType }: SourceFile): string | undefined {
  return /charset=["']?([\w-]+)/i.exec(contentType ?? "")?.[1];
}

export function encodingOf(file: SourceFile): string {
  return detectEncoding(file.bytes, charsetOf(file));
}

export function tooLarge(fileName: string, size: number, maxBytes: number): SourceError {
  return new SourceError(
    "file_too_large",
    `${fileName} is ${Math.ceil(size / MB)} MB, and the limit for this kind of file is ${maxBytes / MB} MB.`,
    "Split it. A large table can be given to --data as a local CSV or Parquet file.",
  );
}

/** Refuses a file that is too large to be held in memory. Callers that know the size ask before they read it. */
export function checkSize(fileName: string, size: number, format = formatOfName(fileName) ?? "csv"): void {
  const { maxBytes } = FORMATS[format];
  if (size > maxBytes) throw tooLarge(fileName, size, maxBytes);
}

export function damaged(file: SourceFile, kind: string, cause: unknown): SourceError {
  return new SourceError(
    "damaged_file",
    `${file.name} is damaged, or is not really ${kind}.`,
    "Download or save it again.",
    { cause },
  );
}

/** Whatever one file does to its parser, such as nesting past the stack's depth, costs that file alone. */
export function blame(file: SourceFile, error: unknown): never {
  if (error instanceof UratoriError) throw error;
  const message = `${file.name} could not be read: ${messageOf(error)}`;
  throw new SourceError("damaged_file", message, "Save it again, or in another format.", { cause: error });
}

function detectFormat(file: SourceFile): FileFormat {
  const bytes = Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.byteLength);
  const head = bytes.toString("latin1", 0, 512);
  if (/^\s*%PDF-/.test(head)) return "pdf";
  if (head.startsWith("PK\x03\x04") && (bytes.includes("xl/workbook") || head.includes("opendocument.spreadsheet")))
    return "workbook";
  if (
    head.startsWith("\xd0\xcf\x11\xe0") &&
    formatOfName(file.name) !== "docx" &&
    !bytes.includes("WordDocument", 0, "utf16le")
  )
    return "workbook";
  if (head.startsWith("PK\x03\x04") && bytes.includes("word/document")) return "docx";
  if (head.startsWith("\xd0\xcf\x11\xe0")) {
    throw new SourceError(
      "unsupported_format",
      `${file.name} is protected by a password, or is in an old Office format (.doc).`,
      "Save it as .docx, without a password.",
    );
  }
  // Servers call many things text/plain, so that type yields to the name.
  const served = findFormat("mediaType", file.contentType?.toLowerCase() ?? "");
  const named = formatOfName(file.name);
  const format = served === "text" ? named : (served ?? named);
  // Many systems export a page or tab-separated text under the name .xls.
  const isExport = /\.xls$/i.test(file.name) && !head.startsWith("PK") && !head.includes("office:spreadsheet");
  if (isExport && format === "workbook") return /<(!doctype html|html|table)/i.test(head) ? "html" : "csv";
  if (format) return format;
  return /^(\xef\xbb\xbf)?\s*<(!doctype html|html|table)/i.test(head) ? "html" : "text";
}

/** The format, by the file's first bytes, then its media type, then its name. Throws when it is too large. */
export function formatOf(file: SourceFile): FileFormat {
  const format = detectFormat(file);
  checkSize(file.name, file.bytes.length, format);
  return format;
}
