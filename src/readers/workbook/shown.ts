// A cell's value as its sheet shows it. The digits that a format rounds away are kept, as they are in Excel's own sums.
import { format as applyFormat, getFormatDateInfo, getFormatInfo, isValidFormat } from "numfmt";
import { withUnit } from "../../tables/cells.ts";
import type { RawCell } from "../../tables/grid.ts";
import { isCurrency } from "../../text/numbers.ts";
import { parsePeriod } from "../../text/periods.ts";
import { shownText } from "../spans.ts";
import type { Run } from "./markup.ts";

const DAY_SECONDS = 86_400;
const DAYS_BEFORE_1970 = 25_569;
const DAYS_FROM_1900_TO_1904 = 1462;
const LAST_DAY = 2_958_465;
/** How a format may scale its number, the likeliest first: a percentage, thousands, 万, millions, 億. */
const SCALES = [0, 2, -3, -4, -6, -8, -9, -12];
/** A format that only groups and rounds, and shows signs, colours and padding. */
const PLAIN_FORMAT = /^(?:General|@|#,##0|0(?!0)|\.[0#]+|_.|\* |\\?[-() ]|"[-△▲ ]*"|\[[A-Za-z]+\]|;(?!;))+$/;
const ONE_NUMBER = /^(?<before>[^\d]*?)(?<digits>[.,]?\d(?:[\d.,\s'’]*\d)?)(?<after>[^\d]*[23²³]?)$/;
const WHOLE_NUMBER = /^(?:\d*|\d{1,3}(?:\D\d{2,3})*\D\d{3})$/;
const SIGNS = /[-+−–▲△()（）[\]\s]/g;
const MARK = /^[*※†pre]$/;

/** Excel shows 15 digits; the rest is noise from binary fractions. */
function tidy(value: number): number {
  return Number.isSafeInteger(value) ? value : Number(value.toPrecision(15));
}

function clockText(days: number): string {
  const seconds = Math.round(Math.abs(days) * DAY_SECONDS);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return (days < 0 ? "-" : "") + parts.map((part) => String(part).padStart(2, "0")).join(":");
}

function dateText(serial: number, format: string, is1904: boolean): RawCell {
  const { year, month, day } = getFormatDateInfo(format);
  // Hours worked and the like run past a day.
  if (/\[(?:h+|m+|s+)\]/i.test(format) || (!year && !month && !day && serial < 1)) return clockText(serial);
  if (serial > LAST_DAY) return serial;
  const days = serial + (is1904 ? DAYS_FROM_1900_TO_1904 : 0) - DAYS_BEFORE_1970;
  const iso = new Date(Math.round(days * DAY_SECONDS) * 1000).toISOString().slice(0, 19).replace("T00:00:00", "");
  return month && !day ? iso.replace(/-01$/, "") : iso;
}

/** The power of ten by which some digits differ from the value that they show, whichever mark is their decimal one. */
function scaleOf(value: number, digits: string): number | undefined {
  for (const power of SCALES) {
    for (const decimal of [".", ","]) {
      const [whole = "", fraction = "", ...others] = digits.split(decimal);
      if (others.length > 0 || /\D/.test(fraction) || !WHOLE_NUMBER.test(whole)) continue;
      const miss = Math.abs(Math.abs(value) * 10 ** power - Number(`${whole.replace(/\D/g, "")}.${fraction}0`));
      if (miss <= 0.5001 * 10 ** -fraction.length + Math.abs(value) * 10 ** (power - 14)) return power;
    }
  }
  return undefined;
}

/** A number in the scale and with the unit of the text that shows it. A code, such as 007 or 第3期, is that text. */
export function numberShownAs(value: number, text: string): RawCell {
  const shown = text.trim();
  if (!/\d/.test(shown)) return /\p{L}/u.test(shown) && value !== 0 ? shown : tidy(value);
  const { before = "", digits, after = "" } = ONE_NUMBER.exec(shown)?.groups ?? {};
  if (digits === undefined) return /\d(?:E[-+]?|\/)\d/i.test(shown) ? tidy(value) : shown;
  const [prefix = "", suffix = ""] = [before, after].map((affix) => affix.replace(SIGNS, "").replace(MARK, ""));
  const isName = prefix ? !isCurrency(prefix) : suffix !== "" && parsePeriod(shown) !== undefined;
  if (isName || /^0\d+$/.test(digits)) return shown;

  const number = tidy(value * 10 ** (scaleOf(value, digits) ?? 0));
  if (suffix === "%" || !suffix) return prefix || suffix ? `${prefix}${number}${suffix}` : number;
  return withUnit(`${prefix}${number}`, after.replace(/[-()（）]/g, "").trim());
}

/** Whether a format shows nothing of a value, as ";;;" does. */
export function isConcealed(value: number | string, format: string): boolean {
  return (
    value !== 0 &&
    /;;|^"";|^""$/.test(format) &&
    isValidFormat(format) &&
    !/[0#?]/.test(format) &&
    applyFormat(format, value).trim() === ""
  );
}

/** A number under one of Excel's formats. */
export function numberInFormat(value: number, format: string, is1904: boolean): RawCell {
  if (PLAIN_FORMAT.test(format) || !isValidFormat(format)) return tidy(value);
  const { isDate, scale } = getFormatInfo(format);
  if (isDate) return dateText(value, format, is1904);
  const shown = applyFormat(format, value, { throws: false });
  // Under #,###, an amount of less than half a thousand shows nothing.
  return shown.trim() === "" ? tidy(value * scale) : numberShownAs(value, shown);
}

/** A cell's text without what is struck out, and with no footnote mark joined to a figure or a name. */
export function textOfRuns(runs: readonly Run[]): string {
  const isAllRaised = runs.every(({ raised }) => raised);
  return shownText(
    runs.map(({ text, struck, raised }) => ({
      text,
      raised: raised && !isAllRaised,
      omitted: struck ? "struck" : undefined,
    })),
  );
}
