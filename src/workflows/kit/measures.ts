import { inLanguage, languageName } from "../../core/language.ts";
import * as english from "../../text/english/requests.ts";
import * as japanese from "../../text/japanese/requests.ts";
import { readNumeral, toNumber } from "../../text/numerals.ts";
import { anyOf } from "../../text/pattern.ts";
import { detectLanguage } from "../../text/script.ts";
import { stripCitations } from "../../verify/statements/citations.ts";
import { splitStatements } from "../../verify/statements/statements.ts";

type LengthUnit = "lines" | "sentences" | "paragraphs" | "bullets" | "words" | "characters" | "pages";

export type Length = { kind: "length"; unit: LengthUnit; least: number; most: number | null };

/** What a page of a report holds, in English and in Japanese. */
export const PAGE = { words: 450, characters: 1200 };

/** A criterion that code can measure, so that no model's opinion of it is needed. */
export type Measure = Length | { kind: "word"; word: string; wanted: boolean } | { kind: "language"; lang: string };

const UNITS: Record<LengthUnit, { pattern: string; ja: string }> = {
  characters: { pattern: "文字|字|char(?:acter)?s?\\b", ja: "文字" },
  lines: { pattern: "行|lines?\\b", ja: "行" },
  sentences: { pattern: "文|sentences?\\b", ja: "文" },
  paragraphs: { pattern: "段落|paragraphs?\\b", ja: "段落" },
  bullets: { pattern: "[つ個点]の箇条書き|項目|bullets?\\b(?: points?)?", ja: "項目" },
  words: { pattern: "単?語|ワード|words?\\b", ja: "語" },
  pages: { pattern: "ページ|頁|枚|pages?\\b", ja: "ページ" },
};
const COUNT = `\\d[\\d,]{0,7}(?:万\\d{0,4})?千?|[一二三四五六七八九十百千万]{1,7}|\\b${anyOf(english.SPELLED_LENGTHS)}`;
const LENGTH = new RegExp(
  `(?:(${COUNT}) ?(?:[-–~〜]|to|and|から) ?)?(${COUNT})[- ]?(?:${Object.entries(UNITS)
    .map(([unit, { pattern }]) => `(?<${unit}>${pattern})`)
    .join("|")})`,
  "gi",
);
/** Words around a count that show it to be about the text to write, and not about its subject. */
const ASKS_BEFORE = new RegExp(
  `(?:^|\\b${anyOf(english.BEFORE_A_LENGTH)}|${anyOf(japanese.BEFORE_A_LENGTH)}|[(,:]) ?$`,
  "i",
);
const ASKS_AFTER = new RegExp(`^(?:$|${anyOf(japanese.AFTER_A_LENGTH)})`);
/** # stands for the count and its unit. */
const BOUNDS = {
  under: /(?:under|(?<!no )(?:less|fewer) than) #|#未満/i,
  atMost:
    /(?:within|most|up to|no more than|max\.?|maximum(?: of)?|最大) ?#|#(?:以[内下]|まで| or (?:less|fewer)| max)/i,
  atLeast: /(?:least|than|最低) ?#|#(?:以上| or more)/i,
  about: /(?:about|around|roughly|約) ?#|#(?:程度|前後|[くぐ]らい|ほど)/i,
};
const IS_PER_ITEM = /(?:\beach|\bper|各|それぞれ)[^.。,、]{0,20}$/i;
const QUOTED = `[「"“][^」"”\\n]{1,40}[」"”]`;
const QUOTED_LIST = `(?:${QUOTED}(?:,? (?:and|or) |, |[、とや])?){1,12}`;
const WORD_RULES = [
  new RegExp(
    `(?<list>${QUOTED_LIST})(?:という|の)?(?:単?語|言葉|表現|用語|キーワード)?[をは](?:必ず)?(?:含[めま]|使[いうっわ]|用い|入れ)(?<not>ない|ず)?`,
    "g",
  ),
  new RegExp(
    `\\b(?:(?<not>without(?: using)?|avoid(?:ing)?|(?:do not|don't|never) (?:use|mention|include))|includ\\w+|us(?:e|ing)|mention\\w*|contain\\w*) (?:the (?:word|term|phrase)s? )?(?<list>${QUOTED_LIST})`,
    "gi",
  ),
];

function countOf(text: string): number {
  const numeral = readNumeral(text, 0);
  return numeral ? toNumber(numeral) : 0;
}

function boundsOf(
  count: number,
  unit: LengthUnit,
  before: string,
  after: string,
): { least: number; most: number | null } {
  const around = `${before}#${after}`;
  if (BOUNDS.under.test(around)) return { least: 1, most: count - 1 };
  if (BOUNDS.atMost.test(around)) return { least: 1, most: count };
  if (BOUNDS.atLeast.test(around)) return { least: count, most: null };
  const isRough = BOUNDS.about.test(around);
  // Nobody who asks for 200 words means exactly 200.
  const isLong = ["words", "characters", "pages"].includes(unit) && !/exactly #/i.test(around);
  const slack = isRough ? Math.ceil(count * 0.2) : isLong ? Math.floor(count * 0.1) : 0;
  return { least: Math.max(1, count - slack), most: count + slack };
}

export function lengthsIn(given: string): Length[] {
  const task = given.normalize("NFKC");
  return [...task.matchAll(LENGTH)].flatMap((match): Length[] => {
    const [before, after] = [
      task.slice(Math.max(0, match.index - 30), match.index),
      task.slice(match.index + match[0].length).slice(0, 12),
    ];
    const unit = (Object.keys(UNITS) as LengthUnit[]).find((name) => match.groups?.[name]);
    const isAsked = /^[ -~]+$/.test(match[0]) ? ASKS_BEFORE.test(before) : ASKS_AFTER.test(after);
    if (!unit || !isAsked || IS_PER_ITEM.test(before) || /^ (?:each|per)\b/.test(after)) return [];
    const count = countOf(match[2] ?? "");
    return [
      {
        kind: "length",
        unit,
        ...(match[1] ? { least: countOf(match[1]), most: count } : boundsOf(count, unit, before, after)),
      },
    ];
  });
}

function wordsIn(task: string): Measure[] {
  return WORD_RULES.flatMap((rule) => [...task.matchAll(rule)]).flatMap(({ groups }) =>
    (groups?.list?.match(new RegExp(QUOTED, "g")) ?? []).map(
      (quoted): Measure => ({ kind: "word", word: quoted.slice(1, -1), wanted: !groups?.not }),
    ),
  );
}

/** What the task asks for that can be counted or looked for. */
export function measuresIn(task: string, lang: string): Measure[] {
  const language: Measure[] = /^(ja|en)\b/.test(lang) ? [{ kind: "language", lang }] : [];
  return [...lengthsIn(task), ...wordsIn(task), ...language];
}

function sizeOf(markdown: string, unit: LengthUnit): number {
  const statements = splitStatements(markdown);
  const plain = statements.map((statement) => statement.text).join(" ");
  const isJapanese = detectLanguage(plain) === "ja";
  const words = plain.match(/\S+/g)?.length ?? 0;
  const characters = [...(isJapanese ? plain.replace(/\s/g, "") : plain)].length;
  const sizes: Record<LengthUnit, number> = {
    lines: markdown.split("\n").filter((line) => line.trim()).length,
    paragraphs: markdown.split(/\n\s*\n/).filter((block) => /^[^#]/.test(block.trim())).length,
    bullets: markdown.match(/^(?:[-*+] |\d+[.)] |[・•])/gm)?.length ?? 0,
    sentences: statements.filter((statement) => statement.form === "sentence").length,
    words,
    characters,
    pages: Math.max(1, Math.round(isJapanese ? characters / PAGE.characters : words / PAGE.words)),
  };
  return sizes[unit];
}

export function describeMeasure(measure: Measure, lang: string): string {
  if (measure.kind === "language") {
    return inLanguage(lang, { en: `Written in ${languageName(measure.lang)}`, ja: "日本語で書く" });
  }
  if (measure.kind === "word") {
    const { word, wanted } = measure;
    return inLanguage(lang, {
      en: `${wanted ? "Includes" : "Does not include"} "${word}"`,
      ja: `「${word}」を${wanted ? "含める" : "使わない"}`,
    });
  }
  const { least, most, unit } = measure;
  const { ja } = UNITS[unit];
  if (least === most) return inLanguage(lang, { en: `In ${least} ${unit}`, ja: `${least}${ja}で書く` });
  if (most === null) return inLanguage(lang, { en: `At least ${least} ${unit}`, ja: `${least}${ja}以上で書く` });
  if (least === 1) return inLanguage(lang, { en: `At most ${most} ${unit}`, ja: `${most}${ja}以内で書く` });
  return inLanguage(lang, { en: `In ${least} to ${most} ${unit}`, ja: `${least}〜${most}${ja}で書く` });
}

/** Each measure that the draft misses, in words, with what was counted. */
export function missedMeasures(draft: string, measures: readonly Measure[], lang: string): string[] {
  const text = stripCitations(draft).trim();
  return measures.flatMap((measure) => {
    const wanted = describeMeasure(measure, lang);
    if (measure.kind === "language") return measure.lang.startsWith(detectLanguage(text)) ? [] : [wanted];
    if (measure.kind === "word")
      return text.toLowerCase().includes(measure.word.toLowerCase()) === measure.wanted ? [] : [wanted];
    const size = sizeOf(text, measure.unit);
    if (size >= measure.least && size <= (measure.most ?? Infinity)) return [];
    return [
      inLanguage(lang, { en: `${wanted} (it has ${size})`, ja: `${wanted}（現在は${size}${UNITS[measure.unit].ja}）` }),
    ];
  });
}

/** Models often give "three lines" as three sentences in a row. Breaking them is no work for another draft. */
export function inLines(draft: string, measures: readonly Measure[]): string {
  const starts = splitStatements(draft).map(({ span }) => span[0]);
  const fits = (measure: Measure): boolean =>
    measure.kind === "length" &&
    measure.unit === "lines" &&
    measure.least > 1 &&
    starts.length >= measure.least &&
    starts.length <= (measure.most ?? Infinity);
  if (draft.includes("\n") || !measures.some(fits)) return draft;
  return starts.map((start, at) => draft.slice(at > 0 ? start : 0, starts[at + 1]).trim()).join("\n");
}
