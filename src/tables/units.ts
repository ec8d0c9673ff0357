import type { Column } from "../core/table.ts";
import * as english from "../text/english/tables.ts";
import * as japanese from "../text/japanese/tables.ts";
import { anyOf } from "../text/pattern.ts";
import { foldWidth } from "../text/width.ts";

const JAPANESE = `(?:\\d+|[十百千万億兆])*${anyOf(...Object.values(japanese.UNITS))}|[\\d,]+分比|[十百千万億兆]+`;
const SYMBOL =
  "%|‰|°[CF]?|[kcmμµn]?m[23]?|q?km|ha|[kmμµ]?g|[kM]?t|[mdk]?[Ll]|[hk]Pa|[千万億]?[kMGT]?Wh?|[kMGTP]J|kcal|pp[mb]|m?s|min|h|mph|ft|mi|lbs?|[KMGT]B|bps?|pts?";
const MONEY = `(?:US)?\\$|[¥€£]|USD|JPY|EUR|GBP|CNY|CHF|${anyOf(english.UNITS.money)}`;
const SCALE = `${anyOf(english.SCALES)}|1[,. ]?000|'000s?`;
const WORD = `${anyOf(english.UNITS.ratio, english.UNITS.count, english.UNITS.other)}|sq\\.? ?(?:km|mi|ft)`;
const INDEX = "\\d{4}年? ?= ?100";
const SIMPLE = `(?:${INDEX}|${JAPANESE}|${SYMBOL}|${MONEY}|${WORD})`;
const UNIT = new RegExp(
  `^(?:(?:current|constant \\d{4}) )?(?:(?:${SCALE})(?: (?:of )?${SIMPLE})?|${SIMPLE}(?: ?(?:${SCALE}|[mMk]))?)(?:(?:/| per )\\S{1,8}| of [A-Za-z ]{1,24})?$`,
);
const UNIT_NOTE = /(?:単位\s*[:：=は]?|\b(?:Units?|Einheit)\s*[:=])\s*([^()（）[\]【】]{1,30}?)\s*(?:[)）\]】]|$)/i;
const BRACKETED = /[(（[【〔]([^()（）[\]【】〔〕]{1,40})[)）\]】〕]/g;

export function isUnit(text: string): boolean {
  return text.length <= 40 && UNIT.test(foldWidth(text).normalize("NFKC"));
}

export function hasUnitNote(text: string): boolean {
  return UNIT_NOTE.test(text) || (/^[(（[]/.test(text) && unitIn(text) !== null);
}

type UnitKind = "money" | "ratio" | "scale" | "count" | "other";

const KINDS: [UnitKind, RegExp][] = [
  ["money", new RegExp(`${MONEY}|${anyOf(japanese.UNITS.money)}`)],
  ["ratio", new RegExp(`[%‰]|分比|= ?100|${anyOf(english.UNITS.ratio, japanese.UNITS.ratio)}`, "i")],
  ["scale", new RegExp(`^(?:${SCALE}|[十百千万億兆]+)$`)],
  ["count", new RegExp(`${anyOf(japanese.UNITS.count)}$|${anyOf(english.UNITS.count)}`, "i")],
];

/** What a unit measures. "scale" is a multiple alone, such as thousands. */
export function kindOfUnit(unit: string): UnitKind {
  return KINDS.find(([, pattern]) => pattern.test(unit.normalize("NFKC")))?.[0] ?? "other";
}

/** The units that a title states. 単位：人、% does not say which column has which. */
export function unitsIn(text: string): string[] {
  const noted = UNIT_NOTE.exec(text)?.[1];
  if (noted) return noted.split(/ ?(?:[、，・]|,(?!\d)) ?/).filter(Boolean);
  const unit = unitIn(text);
  return unit ? [unit] : [];
}

/** The one unit that a header or a title states, as it is written: 売上(百万円), 単位：人, Revenue in million US$. */
export function unitIn(text: string): string | null {
  const noted = UNIT_NOTE.exec(text)?.[1];
  if (noted) return /[、，・]|,(?!\d)/.test(noted) ? null : noted;
  const bracketed = Array.from(text.matchAll(BRACKETED), ([, inner = ""]) => inner.trim().replace(/^in /i, ""));
  const trailing = /(?:\bin |, )([^,()]{1,30})$/.exec(text)?.[1];
  return [...bracketed.reverse(), trailing, /[%％]$/.exec(text)?.[0]].find((unit) => unit && isUnit(unit)) ?? null;
}

/** The unit that is all of a header's cell: 円, (%). */
export function unitAlone(text: string): string | null {
  if (isUnit(text)) return text;
  return /^(?:in )?[(（[].*[)）\]]$/.test(text) ? unitIn(text) : null;
}

/** A column's name without the unit that it may end in. */
export function withoutUnit({ name, unit }: Pick<Column, "name" | "unit">): string {
  const [, bare, written] = /^(.+?)\s*[(（]([^()（）]+)[)）]$/.exec(name) ?? /^(.+) in (.+)$/.exec(name) ?? [];
  return bare && written?.normalize("NFKC") === unit?.normalize("NFKC") ? bare : name;
}

/** A column's name with its unit, unless the name already holds it. */
export function withUnit({ name, unit }: Pick<Column, "name" | "unit">): string {
  const holds = (text: string): boolean => name.normalize("NFKC").includes(text.normalize("NFKC"));
  if (!unit || holds(`(${unit})`) || (holds(unit) && /[^\p{L}]/u.test(unit))) return name;
  return /[^ -~]/.test(name) ? `${name}（${unit}）` : `${name} (${unit})`;
}
