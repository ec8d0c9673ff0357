import type { ChartFacts } from "./facts.ts";
import { missingGlyphs } from "./font.ts";
import { around, type LinePoint, strips, type Target, wedge } from "./pointing.ts";

interface Box {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

/** The part of Vega's scene graph that is read here. */
export interface SceneMark {
  marktype: string;
  role: string;
  items: SceneItem[];
}

interface SceneItem extends Partial<Record<"x" | "y" | "height" | "startAngle" | "endAngle" | "outerRadius", number>> {
  text?: unknown;
  tooltip?: unknown;
  defined?: boolean;
  bounds: Box;
  items?: SceneMark[];
}

type PlacedText = Box & { text: string };

function overlap(a: Box, b: Box): boolean {
  return Math.min(a.x2, b.x2) - Math.max(a.x1, b.x1) > 1 && Math.min(a.y2, b.y2) - Math.max(a.y1, b.y1) > 1;
}

/** `canvas` is the picture's edge in the scene's own coordinates. */
export function readScene(root: SceneMark, canvas: Box): ChartFacts {
  const texts: PlacedText[] = [];
  let marks = 0;
  let axesLabelled = true;

  function visit({ marktype, role, items }: SceneMark, dx: number, dy: number): void {
    for (const item of items) {
      const parts = item.items ?? [];
      for (const part of parts) visit(part, dx + (item.x ?? 0), dy + (item.y ?? 0));
      const has = (name: string): boolean => parts.some((part) => part.role === name && part.items.some((i) => i.text));
      // A grid is an axis of its own in the scene, without any text.
      if (role === "axis" && !parts.some((part) => part.role === "axis-grid")) {
        axesLabelled &&= has("axis-title") && has("axis-label");
      }
      const text = [item.text ?? ""].flat().join(" ");
      const { x1, y1, x2, y2 } = item.bounds;
      if (marktype === "text" && text) texts.push({ text, x1: x1 + dx, y1: y1 + dy, x2: x2 + dx, y2: y2 + dy });
      if (role === "mark" && marktype !== "text" && marktype !== "group" && item.defined !== false) marks += 1;
    }
  }
  visit(root, 0, 0);

  const outside = (box: Box): boolean =>
    box.x1 < canvas.x1 || box.y1 < canvas.y1 || box.x2 > canvas.x2 || box.y2 > canvas.y2;
  const words = (found: PlacedText[]): string[] => found.map(({ text }) => text);
  return {
    marks,
    axesLabelled,
    missingGlyphs: missingGlyphs(words(texts).join("")),
    clipped: words(texts.filter((item) => outside(item) || item.text.endsWith("…"))),
    overlapping: words(texts.filter((item) => texts.some((other) => other !== item && overlap(item, other)))),
  };
}

/** Where to point for each mark's values. `left` and `top` are the scene's origin in the picture. */
export function targetsIn(root: SceneMark, left: number, top: number): Target[] {
  const [lines, marks]: [LinePoint[], Target[]] = [[], []];

  function visit({ marktype, items }: SceneMark, dx: number, dy: number, height: number): void {
    for (const { x = 0, y = 0, tooltip: tip, bounds, ...item } of items) {
      for (const part of item.items ?? []) visit(part, dx + x, dy + y, item.height ?? height);
      if (typeof tip !== "string") continue;
      if (marktype === "line" || marktype === "area") lines.push({ x: x + dx, top: dy, height, tip });
      else if (marktype === "arc")
        marks.push({
          tip,
          shape: wedge(x + dx, y + dy, item.outerRadius ?? 0, item.startAngle ?? 0, item.endAngle ?? 0),
        });
      else
        marks.push({
          tip,
          shape: around({ x1: bounds.x1 + dx, y1: bounds.y1 + dy, x2: bounds.x2 + dx, y2: bounds.y2 + dy }),
        });
    }
  }
  visit(root, left, top, 0);
  // A line's own dots add nothing to its strips.
  const onLines = new Set(lines.map(({ tip }) => tip));
  return [...strips(lines), ...marks.filter(({ tip }) => !onLines.has(tip))];
}
