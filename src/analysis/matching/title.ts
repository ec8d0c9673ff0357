import { inLanguage } from "../../core/language.ts";
import { withoutUnit } from "../../tables/units.ts";
import type { Interpretation } from "./interpret.ts";
import { describePeriod } from "./period.ts";
import { type Aggregate, type Grain, MONTHS_IN } from "./vocabulary.ts";

const GRAIN_NAMES: Record<Grain, { en: string; ja: string }> = {
  fiscalYear: { en: "fiscal year", ja: "年度" },
  year: { en: "year", ja: "年" },
  quarter: { en: "quarter", ja: "四半期" },
  month: { en: "month", ja: "月" },
  week: { en: "week", ja: "週" },
  day: { en: "day", ja: "日" },
};

const AGGREGATE_NAMES: Record<Aggregate, { en: string; ja: string }> = {
  last: { en: "last value", ja: "期末値" },
  median: { en: "median", ja: "中央値" },
  avg: { en: "mean", ja: "平均" },
  sum: { en: "total", ja: "合計" },
  max: { en: "maximum", ja: "最大値" },
  min: { en: "minimum", ja: "最小値" },
  count: { en: "count", ja: "件数" },
};

const MOST_NAMED_VALUES = 3;

export function grainName(grain: Grain, lang: string): string {
  return inLanguage(lang, GRAIN_NAMES[grain]);
}

function labelsOf({ measures, shape }: Interpretation): string[] {
  return measures.map(({ column, label }) => {
    const unit = shape.table.columns.find(({ name }) => name === column)?.unit ?? null;
    return withoutUnit({ name: label, unit }).replaceAll("_", " ");
  });
}

/** The result's columns. A lone one says how it was aggregated, so that its CSV file does too. Counts always do. */
export function measureNames(wanted: Interpretation, lang: string): string[] {
  const { measures, aggregate } = wanted;
  const labels = labelsOf(wanted);
  const how = aggregate && inLanguage(lang, AGGREGATE_NAMES[aggregate]);
  if (!labels[0]) return [inLanguage(lang, AGGREGATE_NAMES.count)];
  if (!how || (measures.length > 1 && aggregate !== "count")) return measures.map((measure) => measure.label);
  return labels.map((label, at) =>
    label.toLowerCase().includes(how)
      ? (measures[at]?.label ?? label)
      : inLanguage(lang, { en: `${how} ${label}`, ja: `${label}の${how}` }),
  );
}

/** Warns that the data starts or ends within a month, quarter or year that is shown. */
export function incompleteEnds({ shape: { time }, grain, periods }: Interpretation, lang: string): string[] {
  const months = grain && MONTHS_IN[grain];
  if (!time || !grain || !months || grain === time.grain) return [];
  const { from, to } = time.span;
  const start = grain === "fiscalYear" ? 3 : 0;
  const [first, last] = time.days ?? [from, to].map((month) => describePeriod({ from: month, to: month }, lang));
  const [firstDay = 1, lastDay = 31] = time.days?.map((date) => Number(date.slice(8))) ?? [];
  const unit = grainName(grain, lang);
  const notes: { en: string; ja: string }[] = [];
  // A few days may be a weekend or a holiday.
  if (
    (periods.length === 0 || periods.some((period) => period.from <= from)) &&
    ((from - start) % months > 0 || firstDay > 6)
  ) {
    notes.push({
      en: `The first ${unit} is incomplete: the data starts at ${first}.`,
      ja: `最初の${unit}は ${first} からのデータです。`,
    });
  }
  if (
    (periods.length === 0 || periods.some((period) => period.to >= to)) &&
    ((to + 1 - start) % months > 0 || lastDay < 25)
  ) {
    notes.push({
      en: `The last ${unit} is incomplete: the data ends at ${last}.`,
      ja: `最後の${unit}は ${last} までのデータです。`,
    });
  }
  return notes.map((note) => inLanguage(lang, note));
}

/** Says what was computed, from the table's names and not the request's, so that nothing is passed off. */
export function titleOf(wanted: Interpretation, periods: readonly string[], lang: string): string {
  const { grain, aggregate, ranking, picks } = wanted;
  const labels = labelsOf(wanted).map((label) => (aggregate === "sum" ? label.replace(/の合計$|^total /i, "") : label));
  const named = [...picks].filter(([, values]) => values.length <= MOST_NAMED_VALUES);
  const values = [...new Set(named.flatMap(([, chosen]) => chosen))];
  const by = [
    ...wanted.groups
      .filter((group) => !named.some(([column]) => column === group))
      .map((group) => group.replace(/(?<=.)[ _]name$|(?<=..)名$/i, "").replaceAll("_", " ")),
    ...(grain && aggregate ? [grainName(grain, lang)] : []),
  ];
  const how = aggregate ? inLanguage(lang, AGGREGATE_NAMES[aggregate]) : "";
  const excluded = [...wanted.excluded.values(), wanted.without.map((period) => describePeriod(period, lang))].flat();

  const japanese = (): string => {
    const subject = [values.join("・"), labels.join("・")].filter(Boolean).join("の");
    const measure = `${by.map((name) => `${name}別`).join("・")}${how || (grain ? "推移" : wanted.groups.length > 0 ? "比較" : "")}`;
    const scope = [
      periods.join("・"),
      excluded.length > 0 && `${excluded.join("・")}を除く`,
      ranking && `${ranking.descending ? "上位" : "下位"}${ranking.count}件`,
    ].filter(Boolean);
    return [subject, measure].filter(Boolean).join("の") + (scope.length > 0 ? `（${scope.join("、")}）` : "");
  };
  const english = (): string => {
    const list = (items: string[]): string => new Intl.ListFormat("en").format(items);
    const subject = [how, list(labels), by.length > 0 && `by ${list(by)}`].filter(Boolean).join(" ");
    const scope = [
      list(values),
      ranking && `${ranking.descending ? "top" : "bottom"} ${ranking.count}`,
      list([...periods]),
      excluded.length > 0 && `excluding ${list(excluded)}`,
    ].filter(Boolean);
    return subject.charAt(0).toUpperCase() + subject.slice(1) + (scope.length > 0 ? `: ${scope.join(", ")}` : "");
  };
  return inLanguage(lang, { en: english, ja: japanese })();
}
