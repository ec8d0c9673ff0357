// How a Word 97 file keeps the formatting of its text. Offsets and codes are those of [MS-DOC].

/** `operand` and `bytes`, which holds the code too, are views into the file. */
export interface Property {
  code: number;
  operand: Buffer;
  bytes: Buffer;
}

/** A run of characters or a paragraph, by its place in the file. */
export interface Stretch {
  start: number;
  end: number;
  properties: Property[];
  style?: number;
}

export interface Style {
  base: number;
  paragraph: Property[];
  character: Property[];
}

export const PAGE = 512;
/** By a code's top three bits. 0 means that the operand begins with its length. */
const OPERAND_LENGTHS = [1, 1, 2, 4, 2, 2, 0, 3];
const CODE = {
  cells: 0xd608,
  palette: 0x2a42,
  colour: 0x6870,
  characterStyle: 0x4a30,
  inTable: 0x2416,
  rowEnd: 0x2417,
};
const WHITES = { [CODE.palette]: "08", [CODE.colour]: "ffffff00" };
/** Highlighting; the shading of characters, paragraphs, cells and tables; properties that are kept elsewhere. */
const BACKDROPS = [0x2a0c, 0x4866, 0xca71, 0x442d, 0xc64d, 0xd609, 0xd612, 0xd660, 0xd670, 0x6646, 0x646b];
/** No pattern, on no colour or on white. */
const CLEAR_SHADING = /000000ff(?:000000ff|ffffff00)0000/g;

function propertiesIn(list: Buffer): Property[] {
  const properties: Property[] = [];
  for (let at = 0; at + 2 < list.length; ) {
    const code = list.readUInt16LE(at);
    const stated = code === CODE.cells ? list.readUInt16LE(at + 2) : list.readUInt8(at + 2);
    const bytes = list.subarray(at, at + 2 + (OPERAND_LENGTHS[code >> 13] || 1 + stated));
    properties.push({ code, operand: bytes.subarray(2), bytes });
    at += bytes.length;
  }
  return properties;
}

/** Each page that `index` lists has the bounds of some stretches, then an entry for each that points at its properties. */
function stretchesIn(
  document: Buffer,
  index: Buffer,
  entryLength: number,
  read: (data: Buffer) => Pick<Stretch, "properties" | "style">,
): Stretch[] {
  const pages = (index.length - 4) / 8;
  return Array.from({ length: pages }, (_, at) => index.readUInt32LE(4 * (pages + 1 + at))).flatMap((number) => {
    const page = document.subarray(number * PAGE, (number + 1) * PAGE);
    const count = page.readUInt8(PAGE - 1);
    const offsets = Array.from({ length: count }, (_, at) => page.readUInt8(4 * (count + 1) + entryLength * at));
    // Stretches that look alike share their properties.
    const formats = new Map(offsets.map((offset) => [offset, offset ? read(page.subarray(2 * offset)) : undefined]));
    return offsets.map((offset, at) => ({
      start: page.readUInt32LE(4 * at),
      end: page.readUInt32LE(4 * at + 4),
      properties: [],
      ...formats.get(offset),
    }));
  });
}

export function runsIn(document: Buffer, index: Buffer): Stretch[] {
  return stretchesIn(document, index, 1, (data) => ({
    properties: propertiesIn(data.subarray(1, 1 + data.readUInt8())),
  }));
}

export function paragraphsIn(document: Buffer, index: Buffer): Stretch[] {
  return stretchesIn(document, index, 13, (data) => {
    const list = data[0] ? data.subarray(1, 2 * data.readUInt8()) : data.subarray(2, 2 + 2 * data.readUInt8(1));
    return { style: list.length > 1 ? list.readUInt16LE() : 0, properties: propertiesIn(list.subarray(2)) };
  });
}

/** A style has a fixed part and a name, then lists of properties, of which the last is for characters. */
export function stylesIn(sheet: Buffer): (Style | undefined)[] {
  if (sheet.length === 0) return [];
  const [count, fixedLength] = [sheet.readUInt16LE(2), sheet.readUInt16LE(4)];
  let next = 2 + sheet.readUInt16LE(0);
  return Array.from({ length: count }, () => {
    const style = sheet.subarray(next + 2, next + 2 + sheet.readUInt16LE(next));
    next += 2 + style.length + (style.length % 2);
    const kind = style.length > fixedLength ? style.readUInt16LE(2) & 0xf : 0;
    if (kind !== 1 && kind !== 2) return undefined;
    let at = fixedLength + 4 + 2 * style.readUInt16LE(fixedLength);
    function nextList(): Buffer {
      const list = style.subarray(at + 2, at + 2 + (at + 2 < style.length ? style.readUInt16LE(at) : 0));
      at += 2 + list.length + (list.length % 2);
      return list;
    }
    const paragraph = kind === 1 ? propertiesIn(nextList().subarray(2)) : [];
    return { base: style.readUInt16LE(2) >> 4, paragraph, character: propertiesIn(nextList()) };
  });
}

function find(properties: Property[], ...codes: number[]): Property | undefined {
  return properties.findLast(({ code }) => codes.includes(code));
}

function isWhite({ properties }: Stretch): boolean {
  const colour = find(properties, CODE.palette, CODE.colour);
  return colour !== undefined && colour.operand.toString("hex") === WHITES[colour.code];
}

function shades({ code, operand }: Property): boolean {
  const value = operand.subarray(OPERAND_LENGTHS[code >> 13] ? 0 : 1);
  return BACKDROPS.includes(code) && /[^0]/.test(value.toString("hex").replace(CLEAR_SHADING, ""));
}

/** The runs that are white with nothing shaded behind them. */
export function whiteOnPaper(runs: Stretch[], paragraphs: Stretch[], styles: (Style | undefined)[]): Stretch[] {
  const lengthOf = (some: Stretch[]): number => some.reduce((sum, { start, end }) => sum + end - start, 0);
  const white = runs.filter(isWhite);
  // A document that is mostly white is written on a coloured page.
  if (lengthOf(white) > lengthOf(runs) / 2) return [];

  function isShaded({
    properties,
    style = find(properties, CODE.characterStyle)?.operand.readUInt16LE(),
  }: Stretch): boolean {
    const inherited = new Set<Style>();
    for (let each = styles[style ?? -1]; each && !inherited.has(each); each = styles[each.base]) inherited.add(each);
    const lists = [properties, ...[...inherited].flatMap(({ paragraph, character }) => [paragraph, character])];
    return lists.some((list) => list.some(shades));
  }

  // The mark at the end of a row holds the shading of its cells.
  let isRowShaded = false;
  const shaded = paragraphs.toReversed().filter((paragraph) => {
    if (find(paragraph.properties, CODE.rowEnd)) isRowShaded = isShaded(paragraph);
    return isShaded(paragraph) || (isRowShaded && find(paragraph.properties, CODE.inTable));
  });
  return white.filter((run) => {
    while ((shaded.at(-1)?.end ?? Infinity) <= run.start) shaded.pop();
    return !isShaded(run) && (shaded.at(-1)?.start ?? Infinity) >= run.end;
  });
}
