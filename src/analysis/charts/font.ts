import { createRequire } from "node:module";
import { type Font, openSync } from "fontkit";
import { sum } from "../statistics/samples.ts";

export const FONT_NAME = "BIZ UDPGothic";
/** The PNG uses the bundled font alone; the rest is for whoever opens the SVG without it. */
export const FONT_FAMILY = `${FONT_NAME}, Hiragino Sans, Yu Gothic, Noto Sans CJK JP, sans-serif`;

const { resolve } = createRequire(import.meta.url);
export const FONT_FILES = {
  regular: resolve("@expo-google-fonts/biz-udpgothic/400Regular/BIZUDPGothic_400Regular.ttf"),
  bold: resolve("@expo-google-fonts/biz-udpgothic/700Bold/BIZUDPGothic_700Bold.ttf"),
};

type Weight = keyof typeof FONT_FILES;
const opened: Partial<Record<Weight, Font>> = {};

function font(weight: Weight): Font {
  opened[weight] ??= openSync(FONT_FILES[weight]) as Font;
  return opened[weight];
}

export function textWidth(text: string, size: number, weight: Weight = "regular"): number {
  const face = font(weight);
  const advances = [...text].map((char) => face.glyphForCodePoint(char.codePointAt(0) ?? 0).advanceWidth);
  return (advances.reduce((sum, advance) => sum + advance, 0) * size) / face.unitsPerEm;
}

export function missingGlyphs(text: string): string[] {
  return [...new Set(text)].filter(
    (char) => /\S/.test(char) && !font("regular").hasGlyphForCodePoint(char.codePointAt(0) ?? 0),
  );
}

/** A word with the space after it, or one Japanese character with the punctuation that may not start a line. */
const UNBREAKABLE = /[（「(]?(?:[!-~\p{Script=Latin}]{1,24}|.)[、。）」・ー]*\s*/gu;

/** Breaks text into lines no wider than `width`. What `maxLines` cannot hold gives way to an ellipsis. */
export function wrap(text: string, box: { width: number; size: number; maxLines: number; weight?: Weight }): string[] {
  const lines: string[] = [];
  let line = "";
  for (const piece of text.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ").match(UNBREAKABLE) ?? []) {
    if (line && textWidth((line + piece).trimEnd(), box.size, box.weight) > box.width) {
      if (lines.length + 1 === box.maxLines) return [...lines, `${line.trimEnd()}…`];
      lines.push(line.trimEnd());
      line = "";
    }
    line += piece;
  }
  return [...lines, line.trimEnd()];
}

/** Moves labels down until they are clear of each other, and then all up by as much as they moved on average. */
export function spaceOut(labels: { y: number; height: number }[]): void {
  labels.sort((a, b) => a.y - b.y);
  const wanted = sum(labels.map(({ y }) => y));
  for (const [index, label] of labels.entries()) {
    const above = labels[index - 1];
    if (above) label.y = Math.max(label.y, above.y + (above.height + label.height) / 2);
  }
  const drift = (sum(labels.map(({ y }) => y)) - wanted) / labels.length;
  for (const label of labels) label.y -= drift;
}
