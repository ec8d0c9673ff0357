// Whether a title, a name or a label that a model wrote brings in a figure or an address of its own.
import { figuresInLabel } from "../../text/labels.ts";
import { scanNumerals, toNumber } from "../../text/numerals.ts";
import { foldWidth } from "../../text/width.ts";

/** Percentages that name a statistic, and report nothing: 95% CI, 25%点, pandas' quartiles. */
const CONVENTION =
  /\b(?:80|90|95|99) ?% ?(?=CI\b|conf|interval|prediction|credible|信頼|予測)|\b\d\d? ?%(?=点|タイル|パーセンタイル|分位)|^(?:25|50|75)%$/gi;
const ADDRESS = /[a-z]+:\/\/|www\./i;

export function withoutConventions(label: string): string {
  return foldWidth(label).replace(CONVENTION, "");
}

export function holdsAddress(label: string): boolean {
  return ADDRESS.test(label);
}

/** Every number in a text, with and without its scale: 5万 gives 50000 and 5. */
export function numbersIn(text: string): number[] {
  return scanNumerals(foldWidth(text)).flatMap((numeral) => [
    toNumber(numeral),
    toNumber(numeral) / 10 ** numeral.scale,
  ]);
}

export function figuresIn(label: string): number[] {
  return figuresInLabel(withoutConventions(label));
}

/** Whether a label holds no address, and no figure but those of the `known` text, perhaps with fewer decimals. */
export function isPlainLabel(label: string, known: string): boolean {
  const figures = figuresIn(label);
  const sourced = figures.length > 0 ? numbersIn(known) : [];
  const isSourced = (figure: number): boolean => {
    const room = 0.5001 / 10 ** (String(figure).split(".")[1]?.length ?? 0);
    return sourced.some((other) => Math.abs(Math.abs(other) - Math.abs(figure)) <= room);
  };
  return !holdsAddress(label) && figures.every(isSourced);
}
