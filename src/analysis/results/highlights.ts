// A result's shape in sentences, which a writer can cite and which stand in where there is none.
import { inLanguage } from "../../core/language.ts";
import { withoutUnit } from "../../tables/units.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { timeWriter } from "../charts/time.ts";
import { cellWriter } from "./cells.ts";
import { amountWithUnit, type ResultData } from "./columns.ts";
import {
  type Course,
  coursesOf,
  type Datum,
  extremesOf,
  gapsIn,
  largestMoves,
  outliersOf,
  turningPoints,
} from "./shape.ts";

type Bilingual = { en: string; ja: string };

/** How one course is put into words. */
interface CourseWording {
  subject: string;
  value(entry: Datum | undefined): string;
  label(entry: Datum | undefined): string;
  /** The label with its preposition, in English. */
  at(entry: Datum | undefined): string;
  change(from: Datum, to: Datum): string;
}

/** A shorter series is taken in at a glance. */
const FEWEST_FOR_A_SHAPE = 13;

const CUTTING_SQL = /\b(?:limit|fetch|qualify|row_number|rank|dense_rank)\b/i;
const CUTTING_PYTHON = /\.(?:head|tail|nlargest|nsmallest|iloc)\b|\[-?\d*:-?\d*\]/;

/** Whether code may keep only some places of a ranking. To suspect it wrongly costs a few words that are still true. */
export function mayCutRows(code: string): boolean {
  const bare = code.replace(/"[^"\n]*"|'[^'\n]*'/g, "");
  return CUTTING_SQL.test(bare) || CUTTING_PYTHON.test(bare);
}

function wordsFor(
  data: ResultData,
  { measure, series, labels, overTime, entries }: Course,
  lang: string,
): CourseWording {
  const write = cellWriter(data, measure);
  const when = overTime
    ? timeWriter(
        entries.map(({ time }) => time),
        lang,
      )
    : undefined;
  const writers = labels.map((column) => ({ at: data.columns.indexOf(column), write: cellWriter(data, column) }));
  const label = (entry: Datum | undefined): string =>
    when?.(entry?.time ?? 0) ?? writers.map((each) => each.write(entry?.row[each.at] ?? null)).join(" ");
  const name = withoutUnit(measure).replaceAll("_", " ");
  const points = inLanguage(lang, { en: "percentage points", ja: "%ポイント" });
  return {
    subject: inLanguage(lang, {
      en: `${name.charAt(0).toUpperCase()}${name.slice(1)}${series && ` for ${series}`}`,
      ja: `${series && `${series}の`}「${name}」`,
    }),
    value: (entry) => amountWithUnit(write(entry?.value ?? null), measure.unit),
    label,
    at: (entry) => `${overTime ? (/^\d+ /.test(label(entry)) ? "on" : "in") : "for"} ${label(entry)}`,
    change: (from, to) =>
      amountWithUnit(
        write(Math.abs(to.value - from.value)),
        /^[%％]$/.test(measure.unit ?? "") ? points : measure.unit,
      ),
  };
}

/** The best months of a ranking are dated, but nothing moves from one to the next. */
function isSeries(course: Course, isCut: boolean): boolean {
  return course.overTime && !(isCut && (course.entries.length < FEWEST_FOR_A_SHAPE || gapsIn(course).length > 0));
}

function outline(course: Course, { subject, value, label, at }: CourseWording, isCut: boolean): Bilingual[] {
  const [first, last] = [course.entries[0], course.entries.at(-1)];
  const { highest, lowest } = extremesOf(course);
  const [high, low] = [highest[0], lowest[0]];
  const count = course.entries.length;
  const among = isCut
    ? { en: `, of the ${count} in this result,`, ja: `この結果の${count}件の中では、` }
    : { en: "", ja: "" };
  if (isCut && count === 1 && course.labels.length > 0) {
    return [
      { en: `${subject} is ${value(first)} ${at(first)}.`, ja: `${label(first)}の${subject}は${value(first)}です。` },
    ];
  }
  if (high === low) return [{ en: `${subject} is ${value(first)}.`, ja: `${subject}は${value(first)}です。` }];
  if (course.labels.length === 0) {
    return [
      {
        en: `${subject}${among.en} ranges from ${value(low)} to ${value(high)}.`,
        ja: `${among.ja}${subject}の範囲は${value(low)}から${value(high)}です。`,
      },
    ];
  }
  const others = (tied: Datum[], words: string): string => (tied.length > 1 ? words : "");
  const ends = {
    en: `${subject} was ${value(first)} ${at(first)} and ${value(last)} ${at(last)}.`,
    ja: `${subject}は、${label(first)}に${value(first)}、${label(last)}に${value(last)}でした。`,
  };
  const extremes = {
    en: `${subject}${among.en} was highest ${at(high)}${others(highest, " and others")} (${value(high)}) and lowest ${at(low)}${others(lowest, " and others")} (${value(low)}).`,
    ja: `${among.ja}${subject}の最大は${label(high)}${others(highest, "など")}の${value(high)}、最小は${label(low)}${others(lowest, "など")}の${value(low)}です。`,
  };
  return isSeries(course, isCut) ? [ends, extremes] : [extremes];
}

function movements(course: Course, { subject, value, label, at, change }: CourseWording): Bilingual[] {
  const moves = largestMoves(course).map(([from, to]): Bilingual => {
    const [en, ja] = to.value > from.value ? ["rise", "上昇"] : ["fall", "低下"];
    return {
      en: `${subject} had its largest ${en} in one step ${at(to)}: by ${change(from, to)}, from ${value(from)} ${at(from)} to ${value(to)}.`,
      ja: `${subject}の直前からの${ja}が最も大きかったのは${label(to)}で、${label(from)}の${value(from)}から${value(to)}へ${change(from, to)}${ja}しました。`,
    };
  });
  const turns = turningPoints(course).map(({ entry, isPeak }) => ({
    en: `${subject} turned ${isPeak ? "down from a peak" : "up from a trough"} of ${value(entry)} ${at(entry)}.`,
    ja: `${subject}は${label(entry)}の${value(entry)}を${isPeak ? "ピークに低下" : "底に上昇"}へ転じました。`,
  }));
  return [...moves, ...turns];
}

function irregularities(course: Course, { subject, value, label, at }: CourseWording): Bilingual[] {
  const gaps = (course.overTime ? gapsIn(course) : []).map(([from, to]) => ({
    en: `${subject} has no value between ${label(from)} and ${label(to)}.`,
    ja: `${subject}は${label(from)}と${label(to)}の間に値がありません。`,
  }));
  const { blanks, labels } = course;
  const missing = {
    en: `${subject} is missing in ${blanks} of the rows.`,
    ja: `${subject}は${blanks}行で欠けています。`,
  };
  const { count, farthest } = outliersOf(course);
  const named = (entry: Datum): Bilingual =>
    labels.length > 0
      ? { en: `${value(entry)} ${at(entry)}`, ja: `${label(entry)}の${value(entry)}` }
      : { en: value(entry), ja: value(entry) };
  const outliers = {
    en: `${subject} has ${count} ${count === 1 ? "outlier" : "outliers"} by the box plot rule, the farthest being ${farthest.map((entry) => named(entry).en).join(", ")}.`,
    ja: `${subject}の外れ値（箱ひげ図の基準）は${count}件で、最も離れているのは${farthest.map((entry) => named(entry).ja).join("、")}です。`,
  };
  return [...gaps, ...(blanks > 0 ? [missing] : []), ...(count > 0 ? [outliers] : [])];
}

/** A paragraph of Markdown for each series. In `full`, a long one also has its moves, turns, gaps and outliers. */
export function highlights(data: ResultData, lang: string, { full = false } = {}): string[] {
  const { isCut = false } = data;
  return coursesOf(data).map((course) => {
    const words = wordsFor(data, course, lang);
    const isLong = full && course.entries.length >= FEWEST_FOR_A_SHAPE;
    const sentences = [
      ...outline(course, words, isCut),
      ...(isLong && isSeries(course, isCut) ? movements(course, words) : []),
      ...(isLong && !isCut ? irregularities(course, words) : []),
    ];
    return escapeMarkdown(sentences.map((each) => inLanguage(lang, each)).join(inLanguage(lang, { en: " ", ja: "" })));
  });
}
