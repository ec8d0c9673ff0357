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

const EXACT = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 6 });

/** A value for whoever points at it: a large one whole, any other to six digits. */
export function exactly(value: number): string {
  return Math.abs(value) >= 1e5 ? Math.round(value).toLocaleString("en-US") : EXACT.format(value);
}

/** The least round step that is at least `rough`. */
function roundStep(rough: number, factors = [1, 2, 5]): number {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * (factors.find((factor) => factor * power >= rough) ?? 10);
}

function stepsFrom(min: number, step: number, count: number): number[] {
  const first = Math.floor(min / step);
  return Array.from({ length: count + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/** Round values that enclose `min` and `max`, in about `most` steps or fewer. */
export function numberTicks(min: number, max: number, whole: boolean, most = 7): number[] {
  const step = Math.max(whole ? 1 : 0, roundStep((max - min || Math.abs(max) || 1) / most));
  return stepsFrom(min, step, Math.max(1, Math.ceil(max / step) - Math.floor(min / step)));
}

/** The same in exactly `count` steps, for an axis that shares another's grid. */
export function ticksInSteps(min: number, max: number, count: number): number[] {
  for (let rough = (max - min || Math.abs(max) || 1) / count; ; rough *= 1.1) {
    const ticks = stepsFrom(min, roundStep(rough, [1, 1.5, 2, 2.5, 3, 4, 5]), count);
    if (Number(ticks.at(-1)) >= max) return ticks;
  }
}

/** Powers of ten that enclose `min` and `max`, with twos and fives between them where there are few. */
export function logTicks(min: number, max: number): number[] {
  const [first, last] = [Math.floor(Math.log10(min)) - 1, Math.ceil(Math.log10(max))];
  const factors = last - first > 4 ? [1] : [1, 2, 5];
  const all = Array.from({ length: last - first + 1 }, (_, at) =>
    factors.map((factor) => Number(`${factor}e${first + at}`)),
  ).flat();
  return all.slice(
    all.findLastIndex((tick) => tick < min),
    all.findIndex((tick) => tick >= max) + 1,
  );
}
