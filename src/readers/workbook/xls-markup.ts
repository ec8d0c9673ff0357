// The fonts of Excel 97 to 2003's cells. The records are described in Microsoft's [MS-XLS].
import { eastAsianFormat, type Font, isMarked, type Run, SheetMarkup, WHITE_INDEXES } from "./markup.ts";

const RECORD = {
  formula: 0x06,
  end: 0x0a,
  font: 0x31,
  continued: 0x3c,
  sheet: 0x85,
  palette: 0x92,
  numbers: 0xbd,
  style: 0xe0,
  strings: 0xfc,
  sharedText: 0xfd,
  number: 0x203,
  text: 0x204,
  shortNumber: 0x27e,
  format: 0x41e,
};
/** A background picture, a conditional format of either age, a table. */
const BACKDROPS = [0xe9, 0x1b0, 0x879, 0x871];
const CELLS = [RECORD.formula, RECORD.sharedText, RECORD.number, RECORD.text, RECORD.shortNumber];

interface BiffRecord {
  type: number;
  data: Buffer;
}

interface RichString {
  text: string;
  /** Where each font takes over. */
  changes: { at: number; font: number }[];
}

/** The records from a place to the end of their sheet, or of the workbook's head. */
function* recordsFrom(stream: Buffer, start: number): Generator<BiffRecord> {
  let depth = 0;
  for (let at = start; at + 4 <= stream.length; ) {
    const [type, end] = [stream.readUInt16LE(at), at + 4 + stream.readUInt16LE(at + 2)];
    // A chart on a sheet has a beginning and an end of its own.
    if (type === 0x809) depth++;
    if (type === RECORD.end && --depth <= 0) return;
    if (depth === 1) yield { type, data: stream.subarray(at + 4, end) };
    at = end;
  }
}

/** Reads the table of strings, which runs on through several records. */
class StringTable {
  private readonly parts: Buffer[];
  private part = 0;
  private at = 8;

  constructor(parts: Buffer[]) {
    this.parts = parts;
  }

  /** How many bytes the current record has left. It moves on from one that has none. */
  private room(): number {
    while (this.part < this.parts.length && this.at >= (this.parts[this.part]?.length ?? 0)) {
      this.at -= this.parts[this.part++]?.length ?? 0;
    }
    return (this.parts[this.part]?.length ?? this.at) - this.at;
  }

  private take(length: number): Buffer {
    this.room();
    this.at += length;
    return this.parts[this.part]?.subarray(this.at - length, this.at) ?? Buffer.alloc(length);
  }

  private characters(count: number, flags: number): string {
    let [text, part, width] = ["", this.part, 1 + (flags & 1)];
    while (text.length < count && this.room() > 0) {
      // Each record says anew whether its characters take one byte or two.
      if (this.part !== part) [part, width] = [this.part, 1 + (this.take(1).readUInt8() & 1)];
      const length = Math.min((count - text.length) * width, this.room());
      text += this.take(length).toString(width === 2 ? "utf16le" : "latin1");
    }
    return text;
  }

  read(): RichString[] {
    const strings: RichString[] = [];
    while (this.room() > 0) {
      const [count, flags] = [this.take(2).readUInt16LE(), this.take(1).readUInt8()];
      const changeCount = flags & 8 ? this.take(2).readUInt16LE() : 0;
      const furiganaBytes = flags & 4 ? this.take(4).readUInt32LE() : 0;
      const text = this.characters(count, flags);
      const changes = Array.from({ length: changeCount }, () => ({
        at: this.take(2).readUInt16LE(),
        font: this.take(2).readUInt16LE(),
      }));
      this.at += furiganaBytes;
      strings.push({ text, changes });
    }
    return strings;
  }
}

/** The style of each cell in a record, by column. */
function stylesIn({ type, data }: BiffRecord): number[] {
  if (CELLS.includes(type)) return [data.readUInt16LE(4)];
  if (type !== RECORD.numbers) return [];
  return Array.from({ length: (data.length - 6) / 6 }, (_, at) => data.readUInt16LE(4 + 6 * at));
}

/** The markup of each sheet, in order, from the file's "Workbook" stream. */
export function readXlsMarkup(stream: Buffer): SheetMarkup[] {
  const head = [...recordsFrom(stream, 0)];
  const all = (wanted: number): Buffer[] => head.flatMap(({ type, data }) => (type === wanted ? data : []));
  const fonts = all(RECORD.font).map(
    (data): Font => ({ struck: (data.readUInt16LE(2) & 8) !== 0, raised: data.readUInt16LE(8) === 1 }),
  );
  // No font has the number 4.
  fonts.splice(4, 0, {});
  const [palette] = all(RECORD.palette);
  // A palette of its own lists the colours from the eighth on.
  const isWhite = (index: number): boolean =>
    WHITE_INDEXES.includes(index) && (index < 8 || !palette || palette.readUIntLE(2 + 4 * (index - 8), 3) === 0xffffff);
  const whiteFonts = all(RECORD.font)
    .map((data) => isWhite(data.readUInt16LE(4)))
    .toSpliced(4, 0, false);
  const isUnfilled = (style: Buffer): boolean => {
    const pattern = style.readUInt32LE(14) >>> 26;
    return pattern === 0 || (pattern === 1 && isWhite(style.readUInt16LE(18) & 0x7f));
  };
  const defined = new Set(all(RECORD.format).map((data) => data.readUInt16LE(0)));
  const styles = all(RECORD.style).map((data) => ({
    font: data.readUInt16LE(0),
    white: whiteFonts[data.readUInt16LE(0)] && data.length >= 20 && isUnfilled(data),
    format: defined.has(data.readUInt16LE(2)) ? undefined : eastAsianFormat(data.readUInt16LE(2)),
  }));

  const first = head.findIndex(({ type }) => type === RECORD.strings);
  const end = head.findIndex(({ type }, at) => at > first && type !== RECORD.continued);
  const table = head.slice(first, end < 0 ? undefined : end).map(({ data }) => data);
  const strings =
    first >= 0 && (fonts.some(isMarked) || styles.some(({ white }) => white)) ? new StringTable(table).read() : [];

  function runsOf({ text, changes }: RichString, cellFont: number): Run[] {
    const starts = [{ at: 0, font: cellFont }, ...changes];
    return starts.map(({ at, font }, place) => ({ text: text.slice(at, starts[place + 1]?.at), ...fonts[font] }));
  }

  return all(RECORD.sheet).map((listed) => {
    const sheet = new SheetMarkup();
    for (const record of recordsFrom(stream, listed.readUInt32LE(0))) {
      sheet.hasBackdrop ||= BACKDROPS.includes(record.type);
      stylesIn(record).forEach((style, offset) => {
        const [row, column] = [record.data.readUInt16LE(0), record.data.readUInt16LE(2) + offset];
        const { font = 0, format, white } = styles[style] ?? {};
        const rich = record.type === RECORD.sharedText ? strings[record.data.readUInt32LE(6)] : undefined;
        const runs = rich?.changes.length ? runsOf(rich, font) : undefined;
        if (runs?.some(isMarked)) sheet.mark(row, column, { runs });
        else if (fonts[font]?.struck || format || white)
          sheet.mark(row, column, { struck: fonts[font]?.struck, format, white: white && !runs });
      });
    }
    return sheet;
  });
}
