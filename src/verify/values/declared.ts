import * as english from "../../text/english/amounts.ts";
import * as japanese from "../../text/japanese/amounts.ts";
import { anyOf } from "../../text/pattern.ts";
import type { Figure, Unit } from "./figure.ts";
import { counterAtStart, isCurrency, PERCENT, unitAtStart } from "./units.ts";

/** What a header or a unit line says of the bare numbers under it. */
export interface Declared {
  words: string;
  scale: number;
  unit?: Unit;
  noun?: string;
}

const SCALES: [RegExp, number][] = [
  [/兆|\btrillions?\b|\btn\b/i, 12],
  [/十億|10億|\bbillions?\b|\bbn\b|(?<=[$€£¥]|USD|JPY|EUR) ?bn?\b/i, 9],
  [/億/, 8],
  [/千万/, 7],
  [/百万|100万|\bmillions?\b|\bmi[lo]\b|\bmn\b|(?<=[$€£¥]|USD|JPY|EUR) ?m\b/i, 6],
  [/万/, 4],
  [/千|1,?000(?=[人円])|\bthousands?\b|'000|\b000s|(?<=[$€£¥]|USD|JPY|EUR) ?k\b/i, 3],
];
const BRACKETED = /[([〔]([^()[\]〔〕]{1,40})[)\]〕]/g;
const LABEL_ENDINGS = [
  /(?: in |, | \/ )([^,/]{1,30})$/,
  /[_ ]((?:(?:thousand|[mb]illion)s?[_ ])?(?:yen|usd|jpy|eur|mm|cm|km|kg|pct|percent|%)(?:[_ ](?:thousand|[mb]illion)s?)?|(?:thousand|[mb]illion)s?)$/i,
  / ([$€£¥](?:[kmb]|[mb]n)?)$/i,
  /[_ ]([千百万億]{0,2}[円人])$/,
];
const UNIT_LINE =
  /(?:単位 ?[:はが]|\bunits? ?:) ?([^\n)。|]{1,40})|((?:[$€£¥] ?|dollars |yen )?\bin (?:[$€£¥] ?|USD |JPY |EUR )?(?:thousands|[mb]illions)\b(?! of (?!US|U\.S|dollars|yen|euros|pounds))[^\n,.)|]{0,20})|^\((\S{0,3}[千万億]\S{1,2})\)$/im;
const RATE = new RegExp(`${anyOf(japanese.RATES)}|比\\)?$|\\b${anyOf(english.RATES)}\\b`, "im");
const NOT_MONEY = new RegExp(`${anyOf(japanese.NOT_MONEY)}|\\b${anyOf(english.NOT_MONEY)}\\b`, "i");

/** From the words of a unit alone: 百万円, "$ million". */
export function declaredBy(words: string): Declared | undefined {
  const [pattern, scale = 0] = SCALES.find(([candidate]) => candidate.test(words)) ?? [];
  const rest = (pattern ? words.replace(pattern, " ") : words).replace(/単位|\b(?:in|of|units?)\b|:/gi, " ").trim();
  const { unit, length = 0 } = unitAtStart(rest) ?? unitAtStart(rest.toUpperCase()) ?? {};
  const counter = unit ? undefined : counterAtStart(rest);
  const isWhole = !/^[\p{L}\d]/u.test(rest.slice(counter?.length ?? length));
  if (isWhole && (unit || counter)) return { words: words.trim(), scale, unit, noun: counter?.noun };
  return scale > 0 && !/\p{Script=Han}|\bper\b/u.test(rest) ? { words: words.trim(), scale } : undefined;
}

/** From a header or a row's label: Revenue ($ million), Revenue in million US$, 人口（千人）, rainfall_mm. */
export function declaredInLabel(label: string): Declared | undefined {
  const bracketed = [...label.matchAll(BRACKETED)].map(([, words = ""]) => declaredBy(words)).findLast(Boolean);
  const endings = LABEL_ENDINGS.map((pattern) => pattern.exec(label)?.[1]?.replaceAll("_", " "));
  return bracketed ?? endings.map((words) => (words ? declaredBy(words) : undefined)).find(Boolean);
}

/** A label without the unit that it declares. */
export function withoutDeclared(label: string): string {
  const bare = label.replace(BRACKETED, (whole, words: string) =>
    declaredBy(words) || words.includes("=") ? " " : whole,
  );
  return LABEL_ENDINGS.reduce(
    (rest, pattern) =>
      rest.replace(pattern, (whole, words: string) => (declaredBy(words.replaceAll("_", " ")) ? "" : whole)),
    bare.trim(),
  );
}

export function isRate(labels: string): boolean {
  return RATE.test(labels.replaceAll("_", " "));
}

/** From a line such as 単位：百万円 or "(in millions of dollars)". */
export function declaredInText(text: string): Declared | undefined {
  const match = UNIT_LINE.exec(text);
  return match ? declaredBy((match[1] ?? match[2] ?? match[3] ?? "").split(/[、,・](?!000)/)[0] ?? "") : undefined;
}

/** From the caption or heading above a table, which may also end in its unit: 表1 売上高（百万円）. */
export function declaredInCaption(caption: string): Declared | undefined {
  return declaredInText(caption) ?? declaredBy(/\(([^()]{1,40})\)[*_:]{0,3}$/.exec(caption)?.[1] ?? "");
}

/** A table's unit line does not reach its rates, and a currency does not reach its head counts. */
export function reaching(line: Declared | undefined, labels: string): Declared | undefined {
  if (isRate(labels) && line?.unit !== PERCENT) return undefined;
  return isCurrency(line?.unit) && NOT_MONEY.test(labels) ? undefined : line;
}

/** Gives a number the scale and unit that it lacks. */
export function withDeclared(figure: Figure, declared: Declared | undefined): Figure {
  if (!declared || figure.kind !== "quantity" || figure.scale > 0 || figure.noun || figure.identifier) return figure;
  if (figure.unit && !(isCurrency(figure.unit) && /\d$/.test(figure.text))) return figure;
  const { words, scale, unit, noun } = declared;
  const phrase = `${figure.text} ${/^[!-~ ]+$/.test(words) && words.includes(" ") ? `(${words})` : words}`;
  const [value, step] = [Number((figure.value * 10 ** scale).toPrecision(15)), figure.step * 10 ** scale];
  return { ...figure, value, step, scale, unit: figure.unit ?? unit, noun, declared: true, phrase };
}
