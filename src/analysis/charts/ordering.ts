import { parsePeriod } from "../../text/periods.ts";
import type { ChartDescription } from "./description.ts";

const WEEKDAY = /^(?:[月火水木金土日](?:曜日?)?|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?)$/i;

export interface Amount {
  name: string;
  value: number | null;
}

/** The names, the largest total first. */
export function bySize(amounts: readonly Amount[]): string[] {
  const totals = new Map<string, number>();
  for (const { name, value } of amounts) totals.set(name, (totals.get(name) ?? 0) + (value ?? 0));
  return [...totals].sort((a, b) => b[1] - a[1]).map(([name]) => name);
}

/** Each name once, as they come. Names that differ only in their numbers, such as classes, go by those. */
export function ownOrder(names: readonly string[]): string[] {
  const given = [...new Set(names)];
  const patterns = new Set(given.map((name) => name.replace(/\d+/g, "0")));
  const byNumber = given.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
  // The months of a fiscal year run from April to March.
  const start = byNumber.indexOf(given[0] ?? "");
  const isCycle = given.length > 3 && given.every((name, at) => name === byNumber[(start + at) % given.length]);
  return patterns.size === 1 && !isCycle ? byNumber : given;
}

/** Age bands, quartiles, months and weekdays have an order of their own. */
function areSteps(names: readonly string[]): boolean {
  const numbered = names.filter((name) => /\p{Nd}/u.test(name)).length;
  return numbered >= Math.max(2, names.length / 3) || names.every((name) => WEEKDAY.test(name) || parsePeriod(name));
}

export function orderItems(amounts: readonly Amount[], order: ChartDescription["order"]): string[] {
  const given = [...new Set(amounts.map(({ name }) => name))];
  if (order === "given" || (order === "auto" && areSteps(given))) return given;
  return order === "ascending" ? bySize(amounts).reverse() : bySize(amounts);
}
