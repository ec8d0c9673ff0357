// Invisible shapes over a chart's marks, each titled with its values. A browser shows them on pointing.
import { groupBy } from "../statistics/samples.ts";

export interface Target {
  /** SVG path data. */
  shape: string;
  tip: string;
}

/** A point of a line or an area, with the top and height of its panel. */
export interface LinePoint {
  x: number;
  top: number;
  height: number;
  tip: string;
}

/** More would weigh on the file, and lie too close together to point at. */
const MOST_TARGETS = 1500;
const LEAST_SIZE = 8;

const round = (value: number): number => Math.round(value * 100) / 100;

function rectangle(x: number, y: number, width: number, height: number): string {
  return `M${round(x)} ${round(y)}h${round(width)}v${round(height)}h${round(-width)}z`;
}

/** A mark's box, grown where it would be too thin to point at. */
export function around({ x1, y1, x2, y2 }: Record<"x1" | "y1" | "x2" | "y2", number>): string {
  const height = Math.max(LEAST_SIZE, y2 - y1);
  return rectangle(x1, (y1 + y2 - height) / 2, x2 - x1, height);
}

/** A slice of a pie. Angles run clockwise from the top. */
export function wedge(x: number, y: number, radius: number, start: number, end: number): string {
  const edge = (angle: number): string =>
    `${round(x + radius * Math.sin(angle))} ${round(y - radius * Math.cos(angle))}`;
  const arc = `A${radius} ${radius} 0 0 1`;
  return `M${round(x)} ${round(y)}L${edge(start)}${arc} ${edge((start + end) / 2)}${arc} ${edge(end)}z`;
}

function thinned<T>(items: readonly T[]): T[] {
  return items.filter((_, index) => index % Math.ceil(items.length / MOST_TARGETS) === 0);
}

/** A line is hard to hit, so each x has a strip of the panel's whole height, with the values of every series. */
export function strips(points: readonly LinePoint[]): Target[] {
  return [...groupBy(points, ({ top }) => top)].flatMap(([top, ofPanel]) => {
    const places = thinned([...groupBy(ofPanel, ({ x }) => round(x))].sort(([a], [b]) => a - b));
    return places.map(([x, here], index) => {
      const from = ((places[index - 1]?.[0] ?? x - LEAST_SIZE * 2) + x) / 2;
      const to = ((places[index + 1]?.[0] ?? x + LEAST_SIZE * 2) + x) / 2;
      const lines = new Set(here.flatMap(({ tip }) => tip.split("\n")));
      return { shape: rectangle(from, top, to - from, here[0]?.height ?? 0), tip: [...lines].join("\n") };
    });
  });
}

/** The report's page reads these elements back, in `report/view/pointing.tsx`. */
export function withTargets(svg: string, targets: readonly Target[]): string {
  const escaped = (text: string): string =>
    text.replace(/[^\n\P{Cc}]|\p{Cs}/gu, " ").replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`);
  const paths = targets
    .slice(0, 2 * MOST_TARGETS)
    .map(({ shape, tip }) => `<path class="value" d="${shape}"><title>${escaped(tip)}</title></path>`);
  return `${svg.slice(0, svg.lastIndexOf("</svg>"))}<g fill="none" pointer-events="all">${paths.join("")}</g></svg>`;
}
