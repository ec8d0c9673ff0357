import { parseDate } from "../text/dates.ts";
import * as english from "../text/english/tables.ts";
import * as japanese from "../text/japanese/tables.ts";
import { type ParsedNumber, parseNumber } from "../text/numbers.ts";
import { anyOf } from "../text/pattern.ts";
import { parseYear } from "../text/periods.ts";
import { isUnit } from "./units.ts";

/** A cell as a file holds it. Only a spreadsheet or JSON holds true numbers; an empty cell is "". */
export type RawCell = string | number;
export type DecimalMark = "." | ",";

/** Means "no value" in any column. */
export const NO_VALUE = /^(?:[-‐–—―−－ー]{1,3}|[.．・]{2,3}|…+|#?N\/A|n\/a|NULL|null|NaN)$/;
/** Its usual spellings, for where running a pattern on each cell takes too long. */
export const COMMON_NO_VALUES = ["-", "N/A", "NULL", "NaN"];
export const RARER_NO_VALUES = ["--", "―", "－", "...", "…", "#N/A", "n/a", "null"];
/** Means "no value" among numbers and dates, but may be a word elsewhere: NA is Namibia. */
export const NO_NUMBER =
  /^(?:[.:/?×xｘＸ*＊]{1,5}|n\.?[ad]\.?|n\/a|nan|nat|nil|none|null|\\N|#[A-Z/0!?]+|\([XDSZ]\)|\(NA\)|: [a-z]{1,2}|[$€£¥￥] *-)$/i;
/** How a remark above or below a table starts. */
export const NOTE_MARK = new RegExp(
  `^[(（]?(?:${anyOf(japanese.REMARK_WORDS)}|${anyOf(english.REMARK_WORDS)}\\b|[*＊†#©]|[_=-]{4}|\`{3}|\\d{1,2}\\))`,
  "i",
);
const FOOTNOTE_MARK =
  /^(?:[pr] |[*※])(?=.)|(?:[*＊†‡¹²³⁰⁴-⁹]+\)?|※\d?|\s?\[\w{1,3}\]|\s\d\)|\s\(?[pre]\)?|\s[bdepu]{1,3}|\s[)\]])$/;
const THIN_SPACE = "\u2009";

export function isMissing(text: string): boolean {
  return NO_VALUE.test(text) || NO_NUMBER.test(text);
}

/** No-break spaces, and accents and voicing marks that macOS stores apart from their letters. */
export const OTHER_SPELLING = "[\u00a0\u0300-\u036f\u3099\u309a]";
const SPELT_OTHERWISE = new RegExp(OTHER_SPELLING);

/** Labels that look alike must be equal, or they are grouped apart. */
export function inOneSpelling(text: string): string {
  return SPELT_OTHERWISE.test(text)
    ? text.replaceAll("\u00a0", " ").replace(/\P{M}\p{M}+/gu, (letter) => letter.normalize())
    : text;
}

export interface CellNumber extends ParsedNumber {
  /** A footnote mark, or a sign such as "provisional", stood beside it. */
  marked?: boolean;
}

function readYear(text: string): CellNumber | undefined {
  const { year, fiscal } = (text.includes("年") && parseYear(text)) || {};
  return year ? { value: year, unit: fiscal ? "年度" : null } : undefined;
}

function readQuantity(text: string, decimal: DecimalMark): CellNumber | undefined {
  const [, figure, unit] = /^(.*[\d０-９][千万億兆]?) ?([^\d０-９]{1,8}[23]?)$/.exec(text) ?? [];
  const number = figure && unit && isUnit(unit) ? parseNumber(figure, { decimal }) : undefined;
  return number && unit && !number.unit ? { value: number.value, unit } : undefined;
}

/** A figure with a unit that does not scale it: under a format that shows 4,820千円, the value is 4820. */
export function withUnit(figure: string, unit: string): string {
  return `${figure}${THIN_SPACE}${unit}`;
}

function readWithUnit(text: string, decimal: DecimalMark): CellNumber | undefined {
  const [figure = "", unit = ""] = text.split(THIN_SPACE);
  const number = /^\D/.test(unit) ? parseNumber(figure, { decimal }) : undefined;
  return number && { value: number.value, unit: (number.unit ?? "") + unit };
}

/** A cell as a number: what `parseNumber` reads, a year (令和6年), a quantity (15 kg) or a marked figure (12.3*). */
export function readNumber(text: string, decimal: DecimalMark): CellNumber | undefined {
  const apart = text.includes(THIN_SPACE) && readWithUnit(text, decimal);
  if (apart) return apart;
  const quantity = readQuantity(text, decimal);
  if (quantity && /[²³]$/.test(text)) return quantity;
  const bare = text.replace(FOOTNOTE_MARK, "").trim();
  const number = parseNumber(bare, { decimal }) ?? readYear(bare) ?? quantity;
  return number && bare !== text ? { ...number, marked: true } : number;
}

export type Kind = "empty" | "missing" | "number" | "date" | "text";

export function kindOf(cell: RawCell | undefined): Kind {
  if (typeof cell === "number") return "number";
  if (!cell) return "empty";
  if (isMissing(cell)) return "missing";
  if (cell.length > 60 || !/[\d０-９元]/.test(cell)) return "text";
  if (/^-?\d+(\.\d+)?$/.test(cell)) return "number";
  if (parseDate(cell)) return "date";
  return readNumber(cell, ".") || readNumber(cell, ",") ? "number" : "text";
}

/** The year that a cell names, if that is all it holds. */
export function yearIn(cell: RawCell): number | undefined {
  return /[\d０-９元]/.test(String(cell)) ? parseYear(String(cell))?.year : undefined;
}
