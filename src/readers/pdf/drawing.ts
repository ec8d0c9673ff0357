// What a page draws. Units are points, and y grows downwards.

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Red, green, blue and opacity, each from 0 to 255. */
export type Colour = [number, number, number, number];

/** What the characters of one drawing operation share. */
export interface Pen {
  size: number;
  /** In radians, clockwise from left-to-right. */
  angle: number;
  /** None where the text is not painted at all. */
  colour: Colour | undefined;
  /** What has a higher order is drawn later, and so on top. */
  order: number;
  /** The file itself says so. */
  isWatermark: boolean;
}

/** A character, from `x` and `y` on its baseline. */
export interface Glyph {
  text: string;
  x: number;
  y: number;
  length: number;
  pen: Pen;
  afterSpace: boolean;
}

/** A painted area. One without a colour is a picture, or has a shape or a tint that is not followed here. */
export interface Area extends Box {
  colour: Colour | undefined;
  isPicture: boolean;
  order: number;
}

export interface Drawing {
  page: Box;
  glyphs: Glyph[];
  areas: Area[];
  /** Thin horizontal and vertical lines. */
  rules: Box[];
}

export function boxAround(points: readonly (readonly [x: number, y: number])[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
  }
  return box;
}

export function holds(box: Box, [x, y]: readonly [number, number]): boolean {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

export function middleOfGlyph({ x, y, length, pen: { angle, size } }: Glyph): [x: number, y: number] {
  const [cos, sin, height] = [Math.cos(angle), Math.sin(angle), 0.33 * size];
  return [x + (cos * length) / 2 + sin * height, y + (sin * length) / 2 - cos * height];
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}
