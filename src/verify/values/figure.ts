import type { PeriodInText } from "../../text/periods.ts";
import type { Span } from "../../text/spans.ts";

export interface Unit {
  /** What it measures. A word with two meanings, such as "pounds", has both. */
  dimensions: readonly string[];
  /** Its size in the dimension's base unit. */
  factor: number;
}

export type Bound = "exact" | "about" | "over" | "atLeast" | "under" | "atMost";
export type Direction = "up" | "down";

/** Rose by 4 (change), from 48 (baseline), to 52 (level). */
export type FigureRole = "change" | "baseline" | "level";

interface Written extends Span {
  text: string;
  /**
   * firm: must be in the evidence.
   * soft: a small count or fraction in words, which a writer may have reached by counting ("three reasons").
   * faint: often no figure at all ("one", 一つ).
   */
  firmness: "firm" | "soft" | "faint";
}

export interface Quantity extends Written {
  kind: "quantity";
  /** Unsigned, with its scale applied. */
  value: number;
  /** The power of ten that a scale word or a unit line gave it. */
  scale: number;
  /** The scale and unit stand elsewhere: in a header or a unit line. */
  declared?: boolean;
  /** The place value of its last written digit. */
  step: number;
  negative: boolean;
  /** A minus or a plus before it joins it to a formula, so that its sign may be its own or the formula's. */
  isInFormula?: boolean;
  /** Its labels call it a rate, so without a unit it is a percentage or a fraction of one. */
  isRate?: boolean;
  unit?: Unit;
  /** What it counts: a Japanese counter, or the English word after it. */
  noun?: string;
  per?: string;
  bound: Bound;
  direction?: Direction;
  role?: FigureRole;
  /** A loss is a negative amount, though it is written without a sign. */
  balance?: "profit" | "loss";
  /** A time of day that does not say whether it is before or after noon. */
  halfDay?: boolean;
  /** As it reads with its bound or its declared unit: "more than 500", "1,250 百万円". */
  phrase?: string;
  /** It, and the words that make it a bound or a rough figure. */
  hedge?: Span;
  /** The range that it is one end of. */
  range?: [number, number];
  /** It names a thing rather than measuring it: the 15 of iPhone 15, 第2工場. */
  identifier?: boolean;
}

export interface PeriodFigure extends Written, PeriodInText {
  kind: "period";
  /** What something is compared with (2022年比), not when it happened. */
  baseline?: boolean;
  /** It is written with both of its years, as 2023/24, and has the first. */
  isSplitYear?: boolean;
}

export type Figure = Quantity | PeriodFigure;

export function signed({ value, negative }: Quantity): number {
  return negative ? -value : value;
}

export function phraseOf(figure: Figure): string {
  return (figure.kind === "quantity" && figure.phrase) || figure.text;
}
