import { renderAsync } from "@resvg/resvg-js";
import * as vega from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { compile, type TopLevelSpec } from "vega-lite";
import type { ChartFacts } from "./facts.ts";
import { FONT_FILES, FONT_NAME, textWidth } from "./font.ts";
import { withTargets } from "./pointing.ts";
import { readScene, type SceneMark, targetsIn } from "./scene.ts";

interface TextItem {
  fontSize?: number;
  fontWeight?: string;
}

// Without a canvas Vega guesses widths from Latin letters, and Japanese labels collide.
(vega as unknown as { textMetrics: { width(item: TextItem, text: unknown): number } }).textMetrics.width = (
  item,
  text,
) => textWidth(String(text ?? ""), item.fontSize ?? 11, item.fontWeight === "bold" ? "bold" : "regular");

/** Lays a chart out. Vega only logs what goes wrong, so whatever it logs is a complaint. */
export async function renderSvg(spec: TopLevelSpec): Promise<{ svg: string; facts: ChartFacts; complaint?: string }> {
  const complaints: string[] = [];
  const logger = vega.logger(vega.Warn, undefined, (_method, _level, input) => complaints.push([...input].join(" ")));
  const runtime = vega.parse(compile(spec, { logger }).spec, undefined, { ast: true });
  const view = new vega.View(runtime, { renderer: "none", expr: expressionInterpreter, logger });
  try {
    const svg = await view.toSVG();
    const [width = 0, height = 0] = (/viewBox="0 0 (\S+) (\S+)"/.exec(svg) ?? []).slice(1).map(Number);
    const [left, top] = view.origin().map((offset) => offset + Number(spec.padding)) as [number, number];
    const { root } = view.scenegraph() as unknown as { root: SceneMark };
    const facts = readScene(root, { x1: -left, y1: -top, x2: width - left, y2: height - top });
    return { svg: withTargets(svg, targetsIn(root, left, top)), facts, complaint: complaints[0] };
  } finally {
    view.finalize();
  }
}

/** At twice the size, to stay sharp on a slide. No system font is used, so it looks the same everywhere. */
export async function renderPng(svg: string): Promise<Uint8Array> {
  const font = { loadSystemFonts: false, fontFiles: Object.values(FONT_FILES), defaultFontFamily: FONT_NAME };
  return (await renderAsync(svg, { font, fitTo: { mode: "zoom", value: 2 }, logLevel: "off" })).asPng();
}
