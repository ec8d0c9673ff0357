// What a total row is: one that stands for several others, so that a sum, an average or a ranking must leave it out.
import type { Table } from "../core/table.ts";
import * as english from "../text/english/tables.ts";
import * as japanese from "../text/japanese/tables.ts";
import { anyOf } from "../text/pattern.ts";
import { foldWidth } from "../text/width.ts";

/** "total" stands for all of the other rows, and "subtotal" for some of them. */
export type TotalKind = "total" | "subtotal" | "average";

const LONGEST_LABEL = 30;
const KINDS = new Map<string, TotalKind>([
  ...[...english.GRAND_TOTALS, ...japanese.GRAND_TOTALS].map((label) => [label, "total"] as const),
  ...[...english.SUBTOTALS, ...japanese.SUBTOTALS].map((label) => [label, "subtotal"] as const),
  ...[...english.AVERAGES, ...japanese.AVERAGES].map((label) => [label, "average"] as const),
]);
const GROUP_TOTAL = new RegExp(`^(?:.{0,8}${anyOf(japanese.TOTAL_ENDINGS)}|.{1,20} ${anyOf(english.TOTAL_ENDINGS)})$`);

const COUNTRY_GROUP = new RegExp(`\\b${anyOf(english.COUNTRY_GROUPS)}\\b`);
const PREFECTURE = new RegExp(`${anyOf(japanese.PREFECTURE_ENDINGS)}$`);
const FEWEST_COUNTRIES = 30;
const FEWEST_PREFECTURES = 40;

/** What kind of total a label names, if any: 合　計, "Total (net):", 【総数】, "North total". */
export function totalKindOf(label: string): TotalKind | undefined {
  if (label.length > LONGEST_LABEL || /\d$/.test(label)) return undefined;
  const bare = foldWidth(label)
    .toLowerCase()
    .replace(/^[\s(<[【〈*]+|(?<=[\p{L}])\s*\(.*\):?$|[\s:)>\]】〉*]+$/gu, "")
    // Japanese tables space their labels out.
    .replace(/(?<=\p{sc=Han})\s+|\s+(?=\p{sc=Han})/gu, "");
  return KINDS.get(bare) ?? (GROUP_TOTAL.test(bare) ? "subtotal" : undefined);
}

export function isTotalLabel(label: string): boolean {
  return totalKindOf(label) !== undefined;
}

/** The usual labels as they are written, for where calling `isTotalLabel` on each cell takes too long. */
export const COMMON_TOTALS = [...japanese.COMMON_TOTALS, ...english.COMMON_TOTALS];

let countries: Map<string, string> | undefined;

/** A country's Japanese name for its English one, and the reverse. */
export function otherNameOf(country: string): string | undefined {
  if (!countries) {
    const [en, ja] = ["en", "ja"].map((lang) => new Intl.DisplayNames(lang, { type: "region", fallback: "none" }));
    const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
    countries = new Map();
    for (const code of letters.flatMap((first) => letters.map((second) => first + second))) {
      const [inEnglish, inJapanese] = [en?.of(code), ja?.of(code)];
      if (inEnglish && inJapanese)
        countries.set(inEnglish, inJapanese.replace(/合衆国$/, "")).set(inJapanese, inEnglish);
    }
  }
  return countries.get(country);
}

/** Among a column's different values, the groups of countries, or whatever is no prefecture among prefectures. */
export function regionsAmong(values: readonly string[]): string[] {
  const others = values.filter((value) => !PREFECTURE.test(value));
  if (values.length - others.length >= Math.max(FEWEST_PREFECTURES, values.length * 0.8)) return others;
  const groups = values.filter((value) => COUNTRY_GROUP.test(value));
  return groups.length > 0 && values.filter(otherNameOf).length >= FEWEST_COUNTRIES ? groups : [];
}

/**
 * Among a column's different values, those that stand for others. `known` are the labels that a table's `subtotals`
 * give for that column. A column that holds nothing else, as "All ages" in every row, has no totals.
 */
export function totalsAmong(values: readonly string[], known: readonly string[] = []): string[] {
  const groups = new Set([...regionsAmong(values), ...known]);
  const totals = values.filter((value) => groups.has(value) || isTotalLabel(value));
  return totals.length < values.length ? totals : [];
}

/** The places of the rows whose labels stand for others. */
export function findTotals({ columns, rows, subtotals }: Pick<Table, "columns" | "rows" | "subtotals">): number[] {
  const labelled = columns.flatMap(({ name, type }, at) => {
    if (type !== "text") return [];
    const values = [...new Set(rows.map((row) => row[at]))].filter((value) => typeof value === "string");
    const labels = totalsAmong(values, subtotals?.column === name ? subtotals.labels : []);
    return labels.length > 0 ? [{ at, labels: new Set<unknown>(labels) }] : [];
  });
  return rows.flatMap((row, place) => (labelled.some(({ at, labels }) => labels.has(row[at])) ? place : []));
}
