import { messageOf, SourceError, UratoriError } from "../core/errors.ts";
import { detectEncoding } from "./encoding.ts";
import { damagedFile, encryptedFile, fileTooLarge, unsupportedFormat } from "./messages.ts";

/** A local file or a download. */
export interface SourceFile {
  bytes: Uint8Array;
  /** The file's name, or the last part of its address. */
  name: string;
  uri: string;
  contentType?: string;
}

export const MB = 1024 * 1024;

const FORMATS = {
  markdown: { extension: /\.(md|markdown|mdx)$/i, mediaType: /^text\/(x-)?markdown/, maxBytes: 256 * MB },
  text: { extension: /\.(txt|text|rst)$/i, mediaType: /^text\/plain/, maxBytes: 256 * MB },
  html: { extension: /\.(x?html|htm)$/i, mediaType: /html/, maxBytes: 32 * MB },
  pdf: { extension: /\.pdf$/i, mediaType: /pdf/, maxBytes: 256 * MB },
  docx: { extension: /\.doc[xm]$/i, mediaType: /wordprocessingml/, maxBytes: 128 * MB },
  doc: { extension: /\.doc$/i, mediaType: /msword/, maxBytes: 64 * MB },
  odt: { extension: /\.odt$/i, mediaType: /opendocument\.text/, maxBytes: 128 * MB },
  rtf: { extension: /\.rtf$/i, mediaType: /\/(x-)?rtf/, maxBytes: 64 * MB },
  pptx: { extension: /\.(ppt[xm]|ppsx)$/i, mediaType: /presentationml/, maxBytes: 256 * MB },
  mail: { extension: /\.eml$/i, mediaType: /^message\/rfc822/, maxBytes: 64 * MB },
  workbook: { extension: /\.(xls[xm]?|ods)$/i, mediaType: /spreadsheet/, maxBytes: 32 * MB },
  csv: { extension: /\.[ct]sv$/i, mediaType: /csv|(tab|comma)-separated/, maxBytes: 64 * MB },
  json: { extension: /\.(json|jsonl|ndjson)$/i, mediaType: /json/, maxBytes: 128 * MB },
};

type FileFormat = keyof typeof FORMATS;

const PACKED_PARTS = { "xl/workbook": "workbook", "word/document": "docx", "ppt/presentation": "pptx" } as const;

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
  return fileTooLarge.error(SourceError, { file: fileName, size: Math.ceil(size / MB), limit: maxBytes / MB });
}

/** Refuses a file that is too large to be held in memory. Callers that know the size ask before they read it. */
export function checkSize(fileName: string, size: number, format = formatOfName(fileName) ?? "csv"): void {
  const { maxBytes } = FORMATS[format];
  if (size > maxBytes) throw tooLarge(fileName, size, maxBytes);
}

export function damaged(file: SourceFile, kind: string, cause?: unknown): SourceError {
  return damagedFile.error(SourceError, { file: file.name, kind }, cause);
}

export function locked(file: SourceFile): SourceError {
  return encryptedFile.error(SourceError, { file: file.name });
}

/** Whatever one file does to its parser costs that file alone. */
export function blame(file: SourceFile, error: unknown): never {
  if (error instanceof UratoriError) throw error;
  throw damagedFile.error(SourceError, { file: file.name, detail: messageOf(error) }, error);
}

/** By the last name in the ZIP directory, which ends the file: an embedded workbook's names come before it. */
function packedFormat(bytes: Buffer, head: string): FileFormat | undefined {
  if (head.includes("opendocument.")) return findFormat("mediaType", /opendocument\.[a-z]+/.exec(head)?.[0] ?? "");
  const places = Object.entries(PACKED_PARTS).map(([name, format]) => ({ format, at: bytes.lastIndexOf(name) }));
  return places.filter(({ at }) => at >= 0).sort((a, b) => b.at - a.at)[0]?.format;
}

/** Office 97's container also holds any newer file that has a password. */
function containedFormat(file: SourceFile, bytes: Buffer): FileFormat {
  const holds = (stream: string): boolean => bytes.includes(Buffer.from(`${stream}\0`, "utf16le"));
  if (holds("EncryptedPackage")) throw locked(file);
  const isWorkbook = formatOfName(file.name) === "workbook";
  if (!holds("PowerPoint Document")) {
    if (holds("WordDocument") && !(isWorkbook && holds("Workbook"))) return "doc";
    if (isWorkbook || holds("Workbook") || holds("Book")) return "workbook";
  }
  throw unsupportedFormat.error(SourceError, { file: file.name });
}

function isMail(start: string): boolean {
  const [header = ""] = start.split(/\r?\n\r?\n/, 1);
  return /^[\w-]+:/.test(header) && /^From:/im.test(header) && /^(?:MIME-Version|Message-ID|Received):/im.test(header);
}

function detectFormat(file: SourceFile): FileFormat {
  const bytes = Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.byteLength);
  const head = bytes.toString("latin1", 0, 512);
  if (/^\s*%PDF-/.test(head)) return "pdf";
  if (head.startsWith("{\\rtf")) return "rtf";
  if (head.startsWith("\xd0\xcf\x11\xe0")) return containedFormat(file, bytes);
  const packed = head.startsWith("PK\x03\x04") && packedFormat(bytes, head);
  if (packed) return packed;
  // Servers call many things text/plain, so that type yields to the name.
  const served = findFormat("mediaType", file.contentType?.toLowerCase() ?? "");
  const named = formatOfName(file.name);
  const format = served === "text" ? named : (served ?? named);
  // Many systems export a page or tab-separated text under the name .xls.
  const isExport = /\.xls$/i.test(file.name) && !head.startsWith("PK") && !head.includes("office:spreadsheet");
  if (isExport && format === "workbook") return /<(!doctype html|html|table)/i.test(head) ? "html" : "csv";
  if (format === "doc" && /<(!doctype html|html)/i.test(head)) return "html";
  if (format) return format;
  if (isMail(bytes.toString("latin1", 0, 16 * 1024))) return "mail";
  return /^(\xef\xbb\xbf)?\s*<(!doctype html|html|table)/i.test(head) ? "html" : "text";
}

/** The format, by the file's first bytes, then its media type, then its name. Throws when it is too large. */
export function formatOf(file: SourceFile): FileFormat {
  const format = detectFormat(file);
  checkSize(file.name, file.bytes.length, format);
  return format;
}
