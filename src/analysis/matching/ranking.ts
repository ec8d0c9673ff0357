// What a request ranks, and from which end.
import type { Shape, TimeAxis } from "./shape.ts";
import { BOTTOM, GRAINS, type Grain, HIGHEST, LOWEST, SUPERLATIVE } from "./vocabulary.ts";
import type { RequestText } from "./wording.ts";

export interface Ranking {
  count: number;
  descending: boolean;
}

/** What a request compares, as far as it has been read. */
interface Comparison {
  shape: Shape;
  groups: string[];
  grain?: Grain;
  ranking?: Ranking;
  unmatched: string[];
}

/** The grains that the data is dated finely enough for. */
export function grainsOf(time: TimeAxis | undefined): typeof GRAINS {
  return GRAINS.slice(0, GRAINS.findIndex(({ grain }) => grain === time?.grain) + 1);
}

/** In "the top 3 months" and "which month was highest", the unit of time is what is compared. */
export function takeRankedUnit(wording: RequestText, wanted: Comparison): void {
  if (wanted.grain || !(wanted.ranking || SUPERLATIVE.test(wording.rest))) return;
  const { time } = wanted.shape;
  wanted.grain = grainsOf(time).find(({ unit }) => wording.take(unit))?.grain;
  wanted.unmatched.push(...GRAINS.flatMap(({ unit }) => wording.take(unit)?.[0] ?? []));
  if (wanted.grain || wanted.groups.length > 0) return;
  // The column of dates may be what is named: the top 3 dates.
  if (time?.columns.some((column) => wording.takeName(column).length > 0)) wanted.grain = time.grain;
}

/** `words` are such as "top 3". An adjective may turn them round: the top 3 with the lowest sales. */
export function takeRanking(wording: RequestText, words: string): Ranking {
  const isBottom = wording.takeAll(LOWEST).length > 0 || BOTTOM.test(words);
  // Beside a word for the bottom, one for the top is left over, as not understood.
  if (!isBottom) wording.takeAll(HIGHEST);
  return { count: Number(/\d+/.exec(words)?.[0]), descending: !isBottom };
}
