import { readNumeral, toNumber } from "./numerals.ts";
import { foldWidth } from "./width.ts";

export interface ParsedNumber {
  /** With its sign and its scale words applied. A percentage keeps its face value: 12.5% is 12.5. */
  value: number;
  /** The currency or percent sign beside it, as written: "%", "$", "円". */
  unit: string | null;
}

const PLAIN = /^-?\d{1,15}$/;
const CURRENCY = "(?:US|AU?|CA?|HK|NZ|S|R)?\\$|[¥€£₩₹]|USD|JPY|EUR|GBP|CNY|CHF";
const CURRENCY_ALONE = new RegExp(`^(?:${CURRENCY})$`);
const SIGN = "[-+–▲△]";
const CELL = new RegExp(
  `^(?<sign>${SIGN})? ?(?<before>${CURRENCY})? ?(?<late>${SIGN})? ?(?<body>[\\d.,].*?) ?(?<after>%|‰|円|ドル|ユーロ|${CURRENCY})?(?<trailing>-)?$`,
);
const BRACKETED = new RegExp(`^(${CURRENCY})? ?\\((.+)\\)(%)?$`);
const LONGEST_CELL = 80;

export function isCurrency(text: string): boolean {
  return CURRENCY_ALONE.test(foldWidth(text));
}

/** Rewrites a number's separators as 1,234.5. */
function withPoint(body: string, decimal: "." | ","): string {
  const swapped = decimal === "," ? body.replace(/[.,]/g, (mark) => (mark === "," ? "." : ",")) : body;
  return swapped.replace(/(?<=\d)[\s'](?=\d{3}(?!\d))/g, ",");
}

/**
 * Reads a whole cell as a number, or gives undefined: 1,234.5, １２万, ▲3.2%, (123), $4.6bn.
 * `decimal` is the decimal mark, a point unless given, so "1,5" is a number only with a comma.
 */
export function parseNumber(text: string, options: { decimal?: "." | "," } = {}): ParsedNumber | undefined {
  if (PLAIN.test(text)) return { value: Number(text), unit: null };
  if (text.length > LONGEST_CELL) return undefined;
  const cell = foldWidth(text).trim();
  const bracketed = BRACKETED.exec(cell);
  const parts = CELL.exec(bracketed ? bracketed.slice(1).join("").trim() : cell)?.groups;
  if (!parts?.body) return undefined;

  const signs = [parts.sign, parts.late, parts.trailing, bracketed && "-"].filter(Boolean);
  const body = withPoint(parts.body, options.decimal ?? ".");
  const numeral = readNumeral(body, 0);
  if (numeral?.end !== body.length || signs.length > 1 || /^0\d*,/.test(body)) return undefined;
  const size = toNumber(numeral);
  if (!Number.isFinite(size)) return undefined;
  return { value: signs[0] && signs[0] !== "+" ? 0 - size : size, unit: parts.before ?? parts.after ?? null };
}
