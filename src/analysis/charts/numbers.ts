import { inLanguage } from "../../core/language.ts";

/** 12万 of 千人 would have to be multiplied in the reader's head. */
const SCALED_UNIT = /[千万億兆]|thousand|million|billion|1,?000|\b(k|m|mn|bn)\b/i;

interface NumberStyle {
  /** For an axis, whose values are round. */
  ticks(values: readonly number[]): string[];
  /** For a value beside its mark. */
  label(value: number): string;
}

/** One way of writing all the values of an axis: in full, or as 万 and 億, M and bn. */
export function numberStyle(values: readonly number[], unit: string | null, lang: string): NumberStyle {
  const largest = values.reduce((max, value) => Math.max(max, Math.abs(value)), 0);
  const locale = inLanguage(lang, { en: "en-US", ja: "ja-JP" });
  const writer = (options: Intl.NumberFormatOptions): ((value: number) => string) => {
    const format = new Intl.NumberFormat(locale, { useGrouping: true, ...options });
    return (value) => format.format(value + 0).replace(/B$/, "bn");
  };
  if (largest >= 1e6 && !SCALED_UNIT.test(unit ?? "")) {
    return {
      ticks: (ticks) => ticks.map(writer({ notation: "compact", maximumSignificantDigits: 8 })),
      label: writer({ notation: "compact", maximumSignificantDigits: 4 }),
    };
  }
  const wholeDigits = Math.floor(Math.log10(largest || 1)) + 1;
  const decimals = values.every(Number.isInteger) ? 0 : Math.min(8, Math.max(largest < 1000 ? 1 : 0, 3 - wholeDigits));
  const fixed = (digits: number): ((value: number) => string) =>
    writer({ minimumFractionDigits: digits, maximumFractionDigits: digits });
  const decimalsOf = (tick: number): number =>
    Math.abs(tick) < 1e-6 && tick !== 0 ? 12 : (String(tick).split(".")[1]?.length ?? 0);
  return { ticks: (ticks) => ticks.map(fixed(Math.max(...ticks.map(decimalsOf)))), label: fixed(decimals) };
}

/** Round values that enclose `min` and `max`, three to seven steps apart. */
export function numberTicks(min: number, max: number, whole: boolean): number[] {
  const rough = (max - min || Math.abs(max) || 1) / 7;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(whole ? 1 : 0, power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10));
  const first = Math.floor(min / step);
  const count = Math.max(1, Math.ceil(max / step) - first);
  return Array.from({ length: count + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}
