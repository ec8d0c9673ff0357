import { type Area, type Box, boxAround, type Colour } from "./drawing.ts";
import type { Pdfium } from "./pdfium.ts";

type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];
type Point = [x: number, y: number];

/** A closed or open figure of a path. */
interface Outline {
  points: Point[];
  isCurved: boolean;
}

const OBJECT = { text: 1, path: 2, image: 3, shading: 4, form: 5 };
const SEGMENT = { curve: 1, move: 2 };
const DOWNWARDS: Matrix = [1, 0, 0, -1, 0, 0];
const THICKEST_RULE = 2.5;
const MOST_SEGMENTS = 2000;

function apply([a, b, c, d, e, f]: Matrix, [x, y]: Point): Point {
  return [a * x + c * y + e, b * x + d * y + f];
}

function compose(outer: Matrix, [a, b, c, d, e, f]: Matrix): Matrix {
  const turn: Matrix = [outer[0], outer[1], outer[2], outer[3], 0, 0];
  return [...apply(turn, [a, b]), ...apply(turn, [c, d]), ...apply(outer, [e, f])];
}

function isThin({ left, top, right, bottom }: Box): boolean {
  return Math.min(right - left, bottom - top) <= THICKEST_RULE;
}

function edgesOf({ points }: Outline): Box[] {
  return points.slice(1).map((point, at) => boxAround([points[at] ?? point, point]));
}

function isRectangle(outline: Outline): boolean {
  return (
    !outline.isCurved && outline.points.length <= 5 && outline.points.length >= 4 && edgesOf(outline).every(isThin)
  );
}

/** Everything on a page but its text, and the order in which the text is drawn among it. */
export class Shapes {
  readonly areas: Area[] = [];
  readonly rules: Box[] = [];
  /** Of each text object. */
  readonly orders = new Map<number, number>();
  readonly #pdfium: Pdfium;
  #order = 0;

  constructor(pdfium: Pdfium, page: number) {
    this.#pdfium = pdfium;
    const count = pdfium.api.FPDFPage_CountObjects(page);
    for (let at = 0; at < count; at++) this.#add(pdfium.api.FPDFPage_GetObject(page, at), DOWNWARDS, false);
  }

  colourOf(object: number, part: "Fill" | "Stroke"): Colour | undefined {
    const pdfium = this.#pdfium;
    if (!pdfium.api[`FPDFPageObj_Get${part}Color`](object, ...pdfium.slots)) return undefined;
    return [pdfium.integer(0), pdfium.integer(1), pdfium.integer(2), pdfium.integer(3)];
  }

  #matrixOf(object: number, outer: Matrix): Matrix {
    const pdfium = this.#pdfium;
    pdfium.api.FPDFPageObj_GetMatrix(object, pdfium.reply);
    return compose(outer, [0, 1, 2, 3, 4, 5].map((at) => pdfium.float(at)) as Matrix);
  }

  /** What lies in a group is veiled: the group may be clipped, or let what is under it through. */
  #add(object: number, outer: Matrix, isVeiled: boolean): void {
    const { api } = this.#pdfium;
    const type = api.FPDFPageObj_GetType(object);
    this.#order++;
    if (type === OBJECT.text) this.orders.set(object, this.#order);
    else if (type === OBJECT.path && api.FPDFPath_CountSegments(object) <= MOST_SEGMENTS)
      this.#addPath(object, outer, isVeiled);
    else if (type !== OBJECT.form) this.#addUnknown(object, outer, type === OBJECT.image);
    else {
      const [matrix, count] = [this.#matrixOf(object, outer), api.FPDFFormObj_CountObjects(object)];
      for (let at = 0; at < count; at++) this.#add(api.FPDFFormObj_GetObject(object, at), matrix, true);
    }
  }

  #addUnknown(object: number, outer: Matrix, isPicture: boolean): void {
    const pdfium = this.#pdfium;
    pdfium.api.FPDFPageObj_GetBounds(object, ...pdfium.slots);
    const corners = [0, 2].flatMap((x) => [1, 3].map((y) => apply(outer, [pdfium.float(x), pdfium.float(y)])));
    this.areas.push({ ...boxAround(corners), colour: undefined, isPicture, order: this.#order });
  }

  #outlines(count: number, segmentAt: (at: number) => number, matrix: Matrix): Outline[] {
    const pdfium = this.#pdfium;
    const outlines: Outline[] = [];
    for (let at = 0; at < count; at++) {
      const segment = segmentAt(at);
      const type = pdfium.api.FPDFPathSegment_GetType(segment);
      if (type === SEGMENT.move) outlines.push({ points: [], isCurved: false });
      const outline = outlines.at(-1);
      if (!outline) continue;
      pdfium.api.FPDFPathSegment_GetPoint(segment, pdfium.slots[0], pdfium.slots[1]);
      outline.points.push(apply(matrix, [pdfium.float(0), pdfium.float(1)]));
      outline.isCurved ||= type === SEGMENT.curve;
    }
    return outlines;
  }

  /** Whether a clipping path may keep part of the box unpainted. */
  #isClipped(object: number, box: Box, outer: Matrix): boolean {
    const { api } = this.#pdfium;
    const clip = api.FPDFPageObj_GetClipPath(object);
    return Array.from({ length: Math.max(api.FPDFClipPath_CountPaths(clip), 0) }).some((_, path) => {
      const count = Math.min(api.FPDFClipPath_CountPathSegments(clip, path), 6);
      const [outline, second] = this.#outlines(count, (at) => api.FPDFClipPath_GetPathSegment(clip, path, at), outer);
      if (!outline || second || !isRectangle(outline)) return true;
      const { left, top, right, bottom } = boxAround(outline.points);
      return Math.max(left - box.left, top - box.top, box.right - right, box.bottom - bottom) > 1;
    });
  }

  #addPath(object: number, outer: Matrix, isVeiled: boolean): void {
    const pdfium = this.#pdfium;
    const { api } = pdfium;
    const count = api.FPDFPath_CountSegments(object);
    api.FPDFPath_GetDrawMode(object, pdfium.slots[0], pdfium.slots[1]);
    const [isFilled, isStroked] = [pdfium.integer(0) !== 0, pdfium.integer(1) !== 0];

    const outlines = this.#outlines(
      count,
      (at) => api.FPDFPath_GetPathSegment(object, at),
      this.#matrixOf(object, outer),
    );
    for (const outline of outlines) {
      const box = boxAround(outline.points);
      if (isStroked && !outline.isCurved) for (const edge of edgesOf(outline)) if (isThin(edge)) this.rules.push(edge);
      if (isFilled && isThin(box)) this.rules.push(box);
      else if (isFilled) {
        const isPlain =
          !isVeiled && outlines.length === 1 && isRectangle(outline) && !api.FPDFPageObj_HasTransparency(object);
        const colour = isPlain && !this.#isClipped(object, box, outer) ? this.colourOf(object, "Fill") : undefined;
        this.areas.push({ ...box, colour, isPicture: false, order: this.#order });
      }
    }
  }
}
