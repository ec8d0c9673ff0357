// Rewrites a Word 97 file in place, so that anydoc tells what it would pass over. Offsets are those of [MS-DOC].
import { CFB } from "@e965/xlsx";
import { equationField } from "../equations.ts";
import { damaged, locked, type SourceFile } from "../file.ts";
import { FRACTION_START, type Omission } from "../spans.ts";
import { PAGE, type Property, paragraphsIn, runsIn, type Stretch, stylesIn, whiteOnPaper } from "./doc-formatting.ts";

const HEADER = {
  version: 0x02,
  flags: 0x0a,
  textBoxLength: 0x64,
  styles: 0xa2,
  runs: 0xfa,
  paragraphs: 0x102,
  pieces: 0x1a2,
  shapes: 0x1da,
};
const [ENCRYPTED, SECOND_TABLE] = [0x100, 0x200];
const WORD_97 = 0xc0;
const SHAPE = { length: 26, flags: 20, behindText: 0x4000 };
const SECTOR_LISTS = 0x2c;
const CODE = { deleted: 0x800, bold: 0x835, italic: 0x836, strike: 0x837, outline: 0x838, hidden: 0x83c };
const [POSITION, DOUBLE_STRIKE] = [0x2a48, 0x2a53];
const ONE_BYTE = 0x40000000;
const OPTIONAL_HYPHEN = "\x1f";
// biome-ignore lint/suspicious/noControlCharactersInRegex: these characters begin, divide and end a field
const FIELD = /\x13(\s*(?:EQ|EMBED)\s[^\x13-\x15]{1,2000})(?:\x14[^\x13-\x15]{0,2000})?\x15/g;

function restyle(properties: Property[]): void {
  let isStruck = false;
  for (const { code, operand, bytes } of properties) {
    const strikes = (code === CODE.deleted || code === DOUBLE_STRIKE) && operand[0] !== 0;
    if (code === CODE.bold || code === CODE.italic || (code === CODE.strike && isStruck))
      bytes.writeUInt16LE(CODE.outline);
    else if (code === CODE.hidden) bytes.writeUInt16LE(CODE.bold);
    else if (strikes || code === POSITION) {
      bytes.writeUInt16LE(strikes ? CODE.strike : CODE.italic);
      operand.writeUInt8(Number(strikes || operand[0] === 1));
    }
    isStruck ||= strikes;
  }
}

/** The list has each shape's place in the text, then each one's position on the page. */
function hasShapeBehindText(shapes: Buffer): boolean {
  const count = (shapes.length - 4) / (4 + SHAPE.length);
  const flagsOf = (at: number): number => shapes.readUInt16LE(4 * (count + 1) + SHAPE.length * at + SHAPE.flags);
  return Array.from({ length: count }, (_, at) => flagsOf(at) & SHAPE.behindText).some(Boolean);
}

/** Overwrites runs, which may share their properties with others. Tells whether they had words. */
function erase(document: Buffer, runs: Stretch[], pieceList: Buffer): boolean {
  let list = pieceList;
  while (list[0] === 1) list = list.subarray(3 + list.readUInt16LE(1));
  const count = (list.readUInt32LE(1) - 4) / 12;
  // Each piece of the text has characters of one byte or of two.
  const pieces = Array.from({ length: count }, (_, at) => list.readUInt32LE(11 + 4 * count + 8 * at))
    .map((place) =>
      place & ONE_BYTE ? { start: (place - ONE_BYTE) / 2, isWide: false } : { start: place, isWide: true },
    )
    .sort((a, b) => a.start - b.start);
  let hadWords = false;
  for (const { start, end } of runs) {
    const encoding = pieces.findLast((piece) => piece.start <= start)?.isWide ? "utf16le" : "latin1";
    const text = document.toString(encoding, start, end);
    hadWords ||= /[\p{L}\p{N}]/u.test(text);
    document.write(text.replace(/[!-\uffff]/g, OPTIONAL_HYPHEN), start, encoding);
  }
  return hadWords;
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

export function restyleDoc(file: SourceFile): { bytes: Uint8Array; omissions: Omission[] } {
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
  if (document.readUInt16LE(HEADER.version) < WORD_97) return { bytes: file.bytes, omissions: [] };
  const table = stream(flags & SECOND_TABLE ? "1Table" : "0Table");
  const structure = (at: number): Buffer =>
    table.subarray(document.readUInt32LE(at)).subarray(0, document.readUInt32LE(at + 4));
  const [runs, styles] = [runsIn(document, structure(HEADER.runs)), stylesIn(structure(HEADER.styles))];
  const unseen = hasShapeBehindText(structure(HEADER.shapes))
    ? []
    : whiteOnPaper(runs, paragraphsIn(document, structure(HEADER.paragraphs)), styles);
  for (const { properties } of runs) restyle(properties);
  for (const style of styles) restyle(style?.character ?? []);
  const omissions: Omission[] = document.readUInt32LE(HEADER.textBoxLength) > 0 ? ["object"] : [];
  if (erase(document, unseen, structure(HEADER.pieces))) omissions.push("hidden");
  spellOutFields(document);
  return { bytes: withAllSectors(CFB.write(container, { type: "buffer" })), omissions };
}
