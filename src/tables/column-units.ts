// Which columns a unit in a table's title belongs to.
import * as english from "../text/english/tables.ts";
import * as japanese from "../text/japanese/tables.ts";
import { parsePeriod } from "../text/periods.ts";
import { nameEndsIn, namesThings, periodPartOf, plainName } from "./structure.ts";
import { isTotalLabel } from "./totals.ts";
import { kindOfUnit, unitsIn } from "./units.ts";

type Measured = keyof typeof english.MEASURED;

const KINDS = Object.keys(english.MEASURED) as Measured[];
const COUNTED = /^(?:number|no|num|n|count|units|#)(?: |$)/;
const DATE_PARTS = /^年 ?[月次度](?: |$)|西暦|和暦/;

/** What a column measures, where its name tells. The last word says most: "Customer revenue", "Sales growth". */
function measuredBy(name: string): Measured | undefined {
  const words = plainName(name).split(" ");
  if (COUNTED.test(words.join(" "))) return "count";
  return words
    .reverse()
    .map((word) => KINDS.find((kind) => nameEndsIn(word, english.MEASURED[kind], japanese.MEASURED[kind])))
    .find(Boolean);
}

/** 世帯数 counts households, whatever the title says of 人. */
function countsOtherThings(name: string, unit: string): boolean {
  const counter = japanese.COUNTED_THINGS.find((thing) => plainName(name).endsWith(`${thing}数`));
  return counter !== undefined && kindOfUnit(unit) === "count" && !unit.endsWith(counter.at(-1) ?? "");
}

function fits(unit: string, name: string): boolean {
  const [measured, kind] = [measuredBy(name), kindOfUnit(unit)];
  // Anything can be given as a percentage, and any amount in thousands.
  if (!measured || kind === "ratio") return true;
  if (kind === "scale") return measured === "money" || measured === "count";
  // Sales may be counted in cars or in tonnes.
  if (kind !== "money" && measured === "money")
    return nameEndsIn(name, ["sales"], ["売上", "高"]) && !/[人名]$|pe(?:ople|rsons)/i.test(unit);
  return (
    (kind === measured || (kind === "other" && measured === "count" && !name.endsWith("数"))) &&
    !countsOtherThings(name, unit)
  );
}

/** For each of some columns of numbers, the unit that the titles give it, if any. */
export function unitsFromTitles(titles: readonly string[], names: readonly string[]): (string | null)[] {
  const units = titles.map(unitsIn).findLast(({ length }) => length > 0) ?? [];
  const isAmount = (name: string): boolean =>
    name !== "" && !namesThings(name) && !periodPartOf(name) && !DATE_PARTS.test(name);
  const isInTitle = (name: string): boolean => titles.some((title) => title.toLowerCase().includes(name.toLowerCase()));
  // "Sales by shop" over the columns "Sales" and "Footfall" speaks of the first alone.
  const namesOne = names.some((name) => measuredBy(name) === "money" && isInTitle(name));

  return names.map((name) => {
    if (units.length === 0 || !isAmount(name)) return null;
    const measured = measuredBy(name);
    if (units.length > 1) {
      const own = units.filter((unit) => kindOfUnit(unit) === measured && fits(unit, name));
      return own.length === 1 ? (own[0] ?? null) : null;
    }
    const isOther = namesOne && !measured && !isInTitle(name) && !parsePeriod(name) && !isTotalLabel(name);
    return isOther ? null : (units.find((unit) => fits(unit, name)) ?? null);
  });
}
