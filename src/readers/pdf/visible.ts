import type { Omission } from "../spans.ts";
import {
  type Area,
  boxAround,
  type Colour,
  type Drawing,
  type Glyph,
  holds,
  median,
  middleOfGlyph,
  type Pen,
} from "./drawing.ts";

const PAPER: Colour = [255, 255, 255, 255];
const SMALLEST_SIZE = 1.1;
// Contrasts, from 0 to 255.
const UNSEEN = 8;
const PALE = 110;
const MOST_TILT = Math.PI / 24;

function contrast(ink: Colour, backdrop: Colour): number {
  return (Math.max(...[0, 1, 2].map((at) => Math.abs((ink[at] ?? 0) - (backdrop[at] ?? 0)))) * ink[3]) / 255;
}

export function isSlanted({ angle }: Pen): boolean {
  return Math.abs(Math.sin(2 * angle)) > Math.sin(2 * MOST_TILT);
}

function groupByPen(glyphs: Glyph[]): Map<Pen, Glyph[]> {
  const groups = new Map<Pen, Glyph[]>();
  for (const glyph of glyphs) if (!groups.get(glyph.pen)?.push(glyph)) groups.set(glyph.pen, [glyph]);
  return groups;
}

/** Whether a character is unpainted, has its background's colour, or is painted over. `areas` are those at its place. */
function isConcealed({ colour, order }: Pen, areas: Area[]): boolean {
  // A scan shows the words that OCR laid over or under it unpainted.
  if (!colour || colour[3] === 0) return !areas.some(({ isPicture }) => isPicture);
  if (areas.some((area) => area.order > order && area.colour)) return true;
  const under = areas.findLast((area) => area.order < order);
  const backdrop = under ? under.colour : PAPER;
  return backdrop !== undefined && contrast(colour, backdrop) < UNSEEN;
}

function findConcealed(glyphs: Glyph[], areas: Area[]): Glyph[] {
  const concealed = [...groupByPen(glyphs)].flatMap(([pen, drawn]) => {
    const middles = drawn.map(middleOfGlyph);
    const { left, top, right, bottom } = boxAround(middles);
    const near = areas.filter(
      (area) => area.left <= right && area.right >= left && area.top <= bottom && area.bottom >= top,
    );
    if (near.length === 0) return isConcealed(pen, near) ? drawn : [];
    return drawn.filter((_, at) =>
      isConcealed(
        pen,
        near.filter((area) => holds(area, middles[at] ?? [0, 0])),
      ),
    );
  });
  // Then the page is painted in a way that is not followed here, such as through a mask.
  return concealed.length === glyphs.length ? [] : concealed;
}

/** A watermark is slanted and large or pale, or it is large and lies across other text. */
function findWatermarks(glyphs: Glyph[]): Glyph[] {
  const pens = [...groupByPen(glyphs)];
  const bodySize = median(glyphs.filter(({ pen }) => !isSlanted(pen)).map(({ pen }) => pen.size));
  const liesAcrossText = (mark: Glyph): boolean => {
    const [[x, y], { size }] = [middleOfGlyph(mark), mark.pen];
    const reach = Math.min(mark.length, 0.66 * size) / 2;
    const box = { left: x - reach, right: x + reach, top: y - 0.33 * size, bottom: y + 0.33 * size };
    return glyphs.some(
      (other) => other.pen.size < size * 0.6 && Math.abs(other.y - y) < size && holds(box, middleOfGlyph(other)),
    );
  };
  const isPale = ({ colour }: Pen): boolean => colour !== undefined && contrast(colour, PAPER) < PALE;
  const large = glyphs.filter(({ pen }) => pen.size >= 2 * bodySize && !isSlanted(pen));
  const crossingSizes = new Set(
    large.slice(0, 200).flatMap((glyph) => (liesAcrossText(glyph) ? `${glyph.pen.size} ${glyph.pen.colour}` : [])),
  );
  return pens.flatMap(([pen, drawn]) => {
    const isStamp = isSlanted(pen)
      ? pen.size >= 1.5 * bodySize || isPale(pen)
      : crossingSizes.has(`${pen.size} ${pen.colour}`);
    return pen.isWatermark || (bodySize > 0 && isStamp) ? drawn : [];
  });
}

/** Bold and shadows are faked by drawing the same text again, slightly moved. */
function withoutOverprints(glyphs: Glyph[]): Glyph[] {
  const seen = new Map<string, Glyph[]>();
  return glyphs.filter((glyph) => {
    const { text, x, y, length, pen } = glyph;
    const reach = Math.min(0.15 * pen.size, 0.45 * length);
    const row = Math.round(y / 4);
    const repeats = (other: Glyph): boolean => Math.abs(other.x - x) < reach && Math.abs(other.y - y) < 0.15 * pen.size;
    if ([row - 1, row, row + 1].some((near) => seen.get(`${text}${near}`)?.some(repeats))) return false;
    if (!seen.get(`${text}${row}`)?.push(glyph)) seen.set(`${text}${row}`, [glyph]);
    return true;
  });
}

/** The characters that a person sees on the page, each once. */
export function visibleGlyphs({ page, glyphs, areas }: Drawing): { glyphs: Glyph[]; omissions: Omission[] } {
  const omissions: Omission[] = [];
  let kept = glyphs;
  function leaveOut(unwanted: Glyph[], omission: Omission): void {
    if (unwanted.length === 0) return;
    const gone = new Set(unwanted);
    kept = kept.filter((glyph) => !gone.has(glyph));
    if (unwanted.some(({ text }) => /[\p{L}\p{N}]/u.test(text))) omissions.push(omission);
  }
  leaveOut(
    kept.filter((glyph) => !(glyph.pen.size >= SMALLEST_SIZE && holds(page, [glyph.x, glyph.y]))),
    "hidden",
  );
  leaveOut(findConcealed(kept, areas), "hidden");
  leaveOut(findWatermarks(kept), "watermark");
  return { glyphs: withoutOverprints(kept), omissions };
}
