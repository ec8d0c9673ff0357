import type { Evidence } from "../../core/passage.ts";
import { scanNumerals, toNumber } from "../../text/numerals.ts";
import { foldWidth } from "../../text/width.ts";
import { same } from "./compare.ts";
import type { Figure } from "./figure.ts";

const echoes = new WeakMap<Evidence, number[]>();

/** Whether a tool's reply has a figure only because the model put it into the call. Such a figure confirms nothing. */
export function isEchoed(figure: Figure, item: Evidence): boolean {
  if (!item.echo) return false;
  const echoed = echoes.get(item) ?? scanNumerals(foldWidth(item.echo)).map(toNumber);
  echoes.set(item, echoed);
  const values = figure.kind === "quantity" ? [figure.value, figure.value / 10 ** figure.scale] : [figure.year];
  return echoed.some((number) => values.some((value) => value !== undefined && same(value, number)));
}
