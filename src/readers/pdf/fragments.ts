// From characters on a page to words that run along x, whichever way they were written.
import { fraction } from "../equations.ts";
import { type Box, boxAround, type Glyph } from "./drawing.ts";
import { findVertical } from "./vertical.ts";
import { isSlanted } from "./visible.ts";

export interface Extent {
  left: number;
  right: number;
}

/** Text at a place on a page. `y` is its baseline and grows downwards; `size` is the font's. */
export interface Fragment extends Extent {
  text: string;
  y: number;
  size: number;
  afterSpace?: boolean;
  isStruck?: boolean;
}

/** A line that is drawn along the text. */
export interface Rule extends Extent {
  y: number;
}

/** All that is written in one direction. */
export interface Flow {
  fragments: Fragment[];
  rules: Rule[];
  /** The lines that are drawn across the text. */
  walls: { x: number; top: number; bottom: number }[];
}

/** As a share of the font's size. */
export const WORD_GAP = 0.15;
const DOWNWARDS = 90;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const KANA = /^[\p{Script=Hiragana}\p{Script=Katakana}ー・﹅•]+$/u;

/** In degrees. Text that is nearly straight, as on a scan, counts as straight. */
function directionOf({ pen }: Glyph): number {
  const step = isSlanted(pen) ? 5 : 90;
  return (Math.round((pen.angle * 180) / Math.PI / step) * step + 360) % 360;
}

function turn(x: number, y: number, degrees: number): [x: number, y: number] {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos + y * sin, y * cos - x * sin];
}

function upright({ text, x, y, length, pen: { size }, afterSpace }: Glyph, degrees: number): Fragment {
  const [left, baseline] = degrees === 0 ? [x, y] : turn(x, y, degrees);
  return { text, left, right: left + length, y: baseline, size, afterSpace };
}

/** One square of a column, as if it had been turned on its side. */
function inColumn({ x, y, pen: { size }, afterSpace }: Glyph, square: Glyph[]): Fragment {
  const text = square.map((glyph) => glyph.text).join("");
  const middle = x + square.reduce((sum, { length }) => sum + length, 0) / 2;
  return { text, left: y - 0.88 * size, right: y + 0.12 * size, y: 0.35 * size - middle, size, afterSpace };
}

function rulesAlong(rules: Box[], degrees: number): Rule[] {
  return rules.flatMap((rule) => {
    const { left, top, right, bottom } = boxAround([
      turn(rule.left, rule.top, degrees),
      turn(rule.right, rule.bottom, degrees),
    ]);
    return right - left > 2 * (bottom - top) && right - left > 2 ? { left, right, y: (top + bottom) / 2 } : [];
  });
}

/** Finds the fragments whose baseline lies in a range, without looking at all. */
function indexByBaseline(fragments: Fragment[]): (from: number, to: number) => Fragment[] {
  const rows = new Map<number, Fragment[]>();
  for (const each of fragments) if (!rows.get(Math.floor(each.y))?.push(each)) rows.set(Math.floor(each.y), [each]);
  return (from, to) => {
    const found: Fragment[][] = [];
    for (let y = Math.floor(from); y <= Math.min(to, from + 200); y++) found.push(rows.get(y) ?? []);
    return found.flat();
  };
}

function isOver({ left, right }: Extent, extent: Extent): boolean {
  return (left + right) / 2 > extent.left && (left + right) / 2 < extent.right;
}

function extentOf(extents: Extent[]): Extent {
  return extents.reduce<Extent>(
    (all, { left, right }) => ({ left: Math.min(all.left, left), right: Math.max(all.right, right) }),
    { left: Infinity, right: -Infinity },
  );
}

/** A line through the middle of characters strikes them out, if it ends near them. A table's or a chart's runs on. */
function markStruck(letters: Fragment[], rules: Rule[]): void {
  const between = indexByBaseline(letters);
  for (const rule of rules) {
    const crossed = between(rule.y, rule.y + 20).filter(
      (letter) => isOver(letter, rule) && Math.abs((letter.y - rule.y) / letter.size - 0.33) < 0.2,
    );
    const [{ left, right }, size] = [extentOf(crossed), crossed[0]?.size ?? 0];
    const overhang = Math.max(left - rule.left, rule.right - right);
    const endsNear = overhang < 1.2 * size || (crossed.length > 3 && overhang < (right - left) / 4);
    if (endsNear && rule.right - rule.left > 0.4 * size) for (const letter of crossed) letter.isStruck = true;
  }
}

function toWords(letters: Fragment[]): Fragment[] {
  const words: Fragment[] = [];
  for (const letter of letters) {
    const word = words.at(-1);
    const isAlike =
      word &&
      !letter.afterSpace &&
      word.isStruck === letter.isStruck &&
      Math.abs(word.size - letter.size) < 0.1 &&
      Math.abs(word.y - letter.y) < 0.1 * letter.size;
    const gap =
      word && (RIGHT_TO_LEFT.test(letter.text) ? word.left - letter.right : letter.left - word.right) / letter.size;
    if (word && isAlike && gap !== undefined && gap <= WORD_GAP && gap > -1.1) {
      word.text += letter.text;
      [word.left, word.right] = [Math.min(word.left, letter.left), Math.max(word.right, letter.right)];
    } else words.push(letter);
  }
  return words;
}

/** Ruby is small kana just over kanji. Its base takes over its room, which a long reading pushes wider. */
function withoutRuby(words: Fragment[]): Fragment[] {
  const between = indexByBaseline(words);
  return words.filter((ruby) => {
    if (!KANA.test(ruby.text)) return true;
    const bases = between(ruby.y + ruby.size, ruby.y + 4 * ruby.size).filter(
      (base) =>
        ruby.size <= 0.7 * base.size &&
        Math.abs((base.y - ruby.y) / base.size - 1) < 0.4 &&
        Math.min(base.right, ruby.right) - Math.max(base.left, ruby.left) > -ruby.size * 1.5 &&
        !KANA.test(base.text),
    );
    const distance = (base: Fragment): number => Math.max(base.left - ruby.right, ruby.left - base.right);
    const [base] = bases.sort((a, b) => distance(a) - distance(b));
    if (base) Object.assign(base, extentOf([base, ruby]));
    return !base;
  });
}

/** A short bar with words just over and under it is a fraction, if it stands at the height of a line's minus sign. */
function withFractions(words: Fragment[], rules: Rule[]): Fragment[] {
  const between = indexByBaseline(words);
  const stacked = new Set<Fragment>();
  const fractions = rules.flatMap((bar): Fragment[] => {
    const near =
      bar.right - bar.left < 100
        ? between(bar.y - 15, bar.y + 20).filter((word) => !stacked.has(word) && !word.isStruck)
        : [];
    const within = near
      .filter(({ left, right }) => left > bar.left - 1 && right < bar.right + 1)
      .sort((a, b) => a.left - b.left);
    const adjoins = (word: Fragment): boolean =>
      Math.abs(Math.max(word.left - bar.right, bar.left - word.right) / word.size - 0.4) < 0.5;
    // One that is alone in its cell is known by its small type, and a bar no wider than it needs.
    const isSetSmall = ({ size }: Fragment): boolean =>
      within.every((term) => term.size < 0.85 * size) &&
      within.some((term) => bar.right - bar.left - (term.right - term.left) < size / 2);
    const line = near.find(
      (word) => Math.abs((word.y - bar.y) / word.size - 0.28) < 0.15 && (adjoins(word) || isSetSmall(word)),
    );
    if (!line) return [];
    const over = within.filter(({ y }) => y < bar.y && bar.y - y < 0.6 * line.size);
    const under = within.filter(({ y }) => y > line.y + 0.1 * line.size && y - bar.y < 1.2 * line.size);
    if (over.length === 0 || under.length === 0) return [];
    for (const word of [...over, ...under]) stacked.add(word);
    const [numerator = "", denominator = ""] = [over, under].map((term) => term.map(({ text }) => text).join(""));
    return [{ ...bar, text: fraction(numerator, denominator), y: line.y, size: line.size }];
  });
  return [...words.filter((word) => !stacked.has(word)), ...fractions];
}

/** A page's text by its direction, the most used first. */
export function toFlows(glyphs: Glyph[], drawnRules: Box[]): Flow[] {
  const vertical = new Map(findVertical(glyphs).flatMap((run) => run.map((glyph) => [glyph, run] as const)));
  const directions = new Map<number, Fragment[]>();
  for (const glyph of glyphs) {
    const square = vertical.get(glyph);
    if (square && square[0] !== glyph) continue;
    const degrees = square ? DOWNWARDS : directionOf(glyph);
    const letter = square ? inColumn(glyph, square) : upright(glyph, degrees);
    if (!directions.get(degrees)?.push(letter)) directions.set(degrees, [letter]);
  }
  return [...directions]
    .sort(([, one], [, other]) => other.length - one.length)
    .map(([degrees, letters]) => {
      const rules = rulesAlong(drawnRules, degrees);
      markStruck(letters, rules);
      const walls = rulesAlong(drawnRules, degrees + 90).map(({ left, right, y }) => ({
        x: -y,
        top: left,
        bottom: right,
      }));
      return { fragments: withFractions(withoutRuby(toWords(letters)), rules), rules, walls };
    });
}
