// Printed tables leave out of a row's label what the row above has said.
import { parseDate } from "../text/dates.ts";
import { ERA_LETTERS } from "../text/japanese/figures.ts";
import { foldWidth } from "../text/width.ts";
import { yearIn } from "./cells.ts";
import { isFilled, type RawRow, textOf } from "./grid.ts";
import { isTotalLabel } from "./totals.ts";

const PERIOD = /^(?<era>[明大昭平令][治正和成]|[MTSHR])?(?<year>元|\d{1,4})(?<kind>年度?)?(?:(?<month>\d\d?)月)?$/;
const SHORT_PERIOD = /^(?<number>\d\d?)(?<kind>年度?|月)?$/;
const YEAR_NAME = /年|year/i;

/** Spells out 平成29年, 30, 令和元年, 2; 2023年11月, 12月; and H29, R1 in a column of years. */
function wholePeriods(labels: readonly string[], name: string): string[] | undefined {
  let last: { era: string; year: string; kind: string; month?: string } | undefined;
  let isChanged = false;
  const whole = labels.map((label) => {
    const text = foldWidth(label).replace(/\s/g, "");
    const { number, kind: unit } = SHORT_PERIOD.exec(text)?.groups ?? {};
    const { era = "", year = "", kind, month } = PERIOD.exec(text)?.groups ?? {};
    if (number && last && (last.month ? !unit?.startsWith("年") : unit !== "月")) {
      const century = last.era ? "" : last.year.slice(0, 2);
      const next = last.month ? { month: number } : { year: century + number.padStart(century.length, "0") };
      const [before, now] = [last.month ?? last.year.replace("元", "1"), next.month ?? next.year];
      if (Number(now) <= Number(before)) return label;
      last = { ...last, ...next };
    } else if (era ? kind || YEAR_NAME.test(name) : kind && year.length === 4) {
      last = { era: ERA_LETTERS[era] ?? era, year, kind: kind ?? "年", month };
      if (!ERA_LETTERS[era]) return label;
    } else return label;
    isChanged = true;
    return `${last.era}${last.year}${last.kind}${last.month ? `${last.month}月` : ""}`;
  });
  const isPeriod = (label: string): boolean => !label || isTotalLabel(label) || !!(yearIn(label) ?? parseDate(label));
  return isChanged && whole.every(isPeriod) ? whole : undefined;
}

/** Repeats a year, or a group's name, down the rows that the next column tells apart. */
function repeatedLabels(labels: readonly string[], next: readonly string[]): string[] | undefined {
  const written = labels.filter(Boolean);
  if (!labels[0] || written.length === labels.length) return undefined;
  let last = "";
  const whole = labels.map((label) => {
    last = label || last;
    return last;
  });
  const pairs = new Set(whole.map((label, at) => `${yearIn(label) ?? label}\n${next[at]}`));
  const isMonthly =
    written.every((label) => yearIn(label) || isTotalLabel(label)) &&
    next.every((label) => /^(\d\d?月?|Q\d)?$/.test(foldWidth(label)));
  const headsGroups =
    written.length > 1 && written.length <= labels.length * 0.6 && new Set(written).size === written.length;
  const comeAgain = headsGroups && new Set(next).size <= next.length / 2;
  return labels.every((label, at) => label || next[at]) && pairs.size === labels.length && (isMonthly || comeAgain)
    ? whole
    : undefined;
}

/** The rows with whole labels in the column `stub`, and the first label that was not. Nothing when all were. */
export function spellOut(
  body: readonly RawRow[],
  stub: number,
  name: string,
): { rows: RawRow[]; example: string } | undefined {
  const rows = body.filter((row) => row.some(isFilled));
  const [labels = [], next = []] = [stub, stub + 1].map((at) => rows.map((row) => textOf(row[at])));
  const periods = wholePeriods(labels, name);
  const whole = repeatedLabels(periods ?? labels, next) ?? periods;
  if (!whole) return undefined;
  return {
    rows: rows.map((row, at) => (whole[at] === labels[at] ? row : row.with(stub, whole[at] ?? ""))),
    example: whole.find((label, at) => label !== labels[at]) ?? "",
  };
}
