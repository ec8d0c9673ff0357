import { SourceError } from "../core/errors.ts";
import { MB, type SourceFile } from "./file.ts";

const ENTRY = "PK\x01\x02";
const ENTRY_LENGTH = 46;
/** The libraries that read Office files need ten times this in memory, or more. */
const MOST_XML_BYTES = 100 * MB;

/** Refuses an Office file that is small only because it is packed, by the sizes in its ZIP directory. */
export function checkUnpackedSize(file: SourceFile): void {
  const bytes = Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.byteLength);
  let size = 0;
  for (let at = bytes.indexOf(ENTRY); at >= 0 && at + ENTRY_LENGTH < bytes.length; at = bytes.indexOf(ENTRY, at + 4)) {
    const name = bytes.toString("latin1", at + ENTRY_LENGTH, at + ENTRY_LENGTH + bytes.readUInt16LE(at + 28));
    if (/\.(xml|rels|vml)$/i.test(name)) size += bytes.readUInt32LE(at + 24);
  }
  if (size <= MOST_XML_BYTES) return;
  throw new SourceError(
    "file_too_large",
    `${file.name} unpacks to ${Math.ceil(size / MB)} MB, and the limit is ${MOST_XML_BYTES / MB} MB.`,
    "Split it, or save a large sheet as CSV.",
  );
}
