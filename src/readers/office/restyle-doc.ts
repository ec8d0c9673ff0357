// Rewrites a Word 97 file in place, so that anydoc tells what it would pass over. Offsets are those of [MS-DOC].
import { CFB } from "@e965/xlsx";
import { equationField } from "../equations.ts";
import { damaged, locked, type SourceFile } from "../file.ts";
import { FRACTION_START } from "../spans.ts";

const HEADER = { version: 0x02, flags: 0x0a, textBoxLength: 0x64, styles: 0xa2, formatPages: 0xfa };
const [ENCRYPTED, SECOND_TABLE] = [0x100, 0x200];
const WORD_97 = 0xc0;
const PAGE = 512;
const SECTOR_LISTS = 0x2c;
const CODE = { deleted: 0x800, bold: 0x835, italic: 0x836, strike: 0x837, outline: 0x838, hidden: 0x83c };
const [POSITION, DOUBLE_STRIKE] = [0x2a48, 0x2a53];
/** By a code's top three bits. 0 means that the first byte gives the length. */
const OPERAND_LENGTHS = [1, 1, 2, 4, 2, 2, 0, 3];
const OPTIONAL_HYPHEN = "\x1f";
// biome-ignore lint/suspicious/noControlCharactersInRegex: these characters begin, divide and end a field
const FIELD = /\x13(\s*(?:EQ|EMBED)\s[^\x13-\x15]{1,2000})(?:\x14[^\x13-\x15]{0,2000})?\x15/g;

/** Takes a list of character properties: each a code, then its operand. */
function restyle(properties: Buffer): void {
  let isStruck = false;
  for (let at = 0; at + 2 < properties.length; ) {
    const [code, operand] = [properties.readUInt16LE(at), properties.readUInt8(at + 2)];
    const strikes = (code === CODE.deleted || code === DOUBLE_STRIKE) && operand !== 0;
    if (code === CODE.bold || code === CODE.italic || (code === CODE.strike && isStruck))
      properties.writeUInt16LE(CODE.outline, at);
    else if (code === CODE.hidden) properties.writeUInt16LE(CODE.bold, at);
    else if (strikes || code === POSITION) {
      properties.writeUInt16LE(strikes ? CODE.strike : CODE.italic, at);
      properties.writeUInt8(Number(strikes || operand === 1), at + 2);
    }
    isStruck ||= strikes;
    at += 2 + (OPERAND_LENGTHS[code >> 13] || 1 + operand);
  }
}

/** `index` lists the pages that hold the properties of the text's runs. */
function restyleRuns(document: Buffer, index: Buffer): void {
  const count = (index.length - 4) / 8;
  for (let entry = 0; entry < count; entry++) {
    const start = index.readUInt32LE(4 * (count + 1 + entry)) * PAGE;
    const page = document.subarray(start, start + PAGE);
    const runs = page.readUInt8(PAGE - 1);
    const offsets = new Set(page.subarray(4 * (runs + 1), 4 * (runs + 1) + runs));
    for (const offset of offsets) if (offset > 0) restyle(page.subarray(2 * offset + 1).subarray(0, page[2 * offset]));
  }
}

/** A style has a fixed part and a name, then lists of properties, of which the last is for characters. */
function restyleStyles(sheet: Buffer): void {
  const [count, fixedLength] = [sheet.readUInt16LE(2), sheet.readUInt16LE(4)];
  let next = 2 + sheet.readUInt16LE(0);
  for (let done = 0; done < count; done++) {
    const style = sheet.subarray(next + 2, next + 2 + sheet.readUInt16LE(next));
    next += 2 + style.length + (style.length % 2);
    const kind = style.length > fixedLength ? style.readUInt16LE(2) & 0xf : 0;
    if (kind !== 1 && kind !== 2) continue;
    let at = fixedLength + 4 + 2 * style.readUInt16LE(fixedLength);
    if (kind === 1) at += 2 + 2 * Math.ceil(style.readUInt16LE(at) / 2);
    if (at + 2 < style.length) restyle(style.subarray(at + 2, at + 2 + style.readUInt16LE(at)));
  }
}

/** Ruby, fractions and embedded objects are fields with no text as their result. Each is overwritten with what it shows. */
function spellOutFields(document: Buffer): void {
  for (const [encoding, width, ellipsis] of [
    ["utf16le", 2, "…"],
    ["latin1", 1, "\x85"],
  ] as const) {
    for (const { 0: field, 1: instruction = "", index } of document.toString(encoding).matchAll(FIELD)) {
      const shown = equationField(instruction)?.replaceAll(FRACTION_START, " ") ?? `[${ellipsis}]`;
      document.write(shown.padEnd(field.length, OPTIONAL_HYPHEN), index * width, field.length * width, encoding);
    }
  }
}

/** SheetJS lists more sectors than it writes, which anydoc takes for damage. */
function withAllSectors(container: Buffer): Buffer {
  const listed = container.readUInt32LE(SECTOR_LISTS) * (PAGE / 4);
  return Buffer.concat([container], Math.max(container.length, (1 + listed) * PAGE));
}

export function restyleDoc(file: SourceFile): { bytes: Uint8Array; hasTextBoxes: boolean } {
  const container = CFB.read(Buffer.from(file.bytes), { type: "buffer" });
  function stream(name: string): Buffer {
    const entry = CFB.find(container, `/${name}`);
    if (!entry) throw damaged(file, "DOC");
    entry.content = Buffer.from(entry.content);
    return entry.content;
  }

  const document = stream("WordDocument");
  const flags = document.readUInt16LE(HEADER.flags);
  if (flags & ENCRYPTED) throw locked(file);
  if (document.readUInt16LE(HEADER.version) < WORD_97) return { bytes: file.bytes, hasTextBoxes: false };
  const table = stream(flags & SECOND_TABLE ? "1Table" : "0Table");
  const structure = (at: number): Buffer =>
    table.subarray(document.readUInt32LE(at)).subarray(0, document.readUInt32LE(at + 4));
  restyleRuns(document, structure(HEADER.formatPages));
  if (structure(HEADER.styles).length > 0) restyleStyles(structure(HEADER.styles));
  spellOutFields(document);
  return {
    bytes: withAllSectors(CFB.write(container, { type: "buffer" })),
    hasTextBoxes: document.readUInt32LE(HEADER.textBoxLength) > 0,
  };
}
