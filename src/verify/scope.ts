import { type Figure, masked, type Period, type Span } from "./figures/figure.ts";
import { isMove, type Word } from "./words.ts";

export const TIME_PARTS = ["year", "quarter", "month", "day"] as const;
export type When = Partial<Record<(typeof TIME_PARTS)[number], number[]>>;

/** A figure with the words and dates that say what it is a figure of. */
export interface Scoped {
  figure: Figure;
  /** The words of its own clause, or of its row's labels and its column's header. */
  own: ReadonlySet<string>;
  /** Those of them that come before it, where a subject stands. */
  head: readonly string[];
  /** Words that its clause leaves out because an earlier one has said them. */
  carried: ReadonlySet<string>;
  when: When;
}

/** Where one figure's clause ends and the next one's begins, the surest sign first. */
const BREAKS = [
  /;|\b(?:while|whereas|but|compared|versus|vs|against)\b|に対し|一方/i,
  /[,、]/,
  /\b(?:and|to|from|than|with|or)\b|から|\(|[とでがや]/i,
];
const RESPECTIVELY = /\brespectively\b|それぞれ/i;
const LIST_SEPARATOR = /,? and |, |[、と・]|および|及び/g;
const MOST_WORDS_CARRIED = 60;

export function whenOf(periods: readonly Period[]): When {
  const when: When = {};
  for (const part of TIME_PARTS) {
    const values = periods.flatMap((period) => (period.baseline || period.lastYear ? [] : (period[part] ?? [])));
    if (values.length > 0) when[part] = values;
  }
  return when;
}

/** 1 when two times agree, -1 when they differ, and 0 when they have no part in common. */
export function compareTimes(a: When, b: When): number {
  const shared = TIME_PARTS.filter((part) => a[part] && b[part]);
  if (shared.length === 0) return 0;
  return shared.every((part) => a[part]?.some((value) => b[part]?.includes(value))) ? 1 : -1;
}

export function termsOf(words: readonly Word[]): string[] {
  return words.map(({ term }) => term).filter((term) => !isMove(term));
}

function clauseEnds(text: string, anchors: readonly Figure[]): number[] {
  return anchors.map(({ end }, index) => {
    const next = anchors[index + 1];
    if (!next) return text.length;
    const gap = text.slice(end, next.start);
    return end + (BREAKS.map((pattern) => gap.search(pattern)).find((at) => at >= 0) ?? 0);
  });
}

/** Deals items, which are in order, to the clauses that they start in. */
function dealt<T extends Span>(items: readonly T[], ends: readonly number[]): T[][] {
  const clauses = ends.map((): T[] => []);
  let clause = 0;
  for (const item of items) {
    while (clause < ends.length - 1 && item.start >= (ends[clause] as number)) clause++;
    clauses[clause]?.push(item);
  }
  return clauses;
}

/** "A and B had 10 and 20 respectively": the stretches of a list of names that go with the figures, one each. */
function listEnds(text: string, anchors: readonly Figure[]): number[] | undefined {
  if (anchors.length < 2 || !RESPECTIVELY.test(text)) return undefined;
  const [first, last] = [anchors[0], anchors.at(-1)] as [Figure, Figure];
  for (const [from, to] of [
    [0, first.start],
    [last.end, text.search(/,? respectively/i)],
  ] as const) {
    const separators = [
      ...text
        .slice(from, Math.max(from, to))
        .replace(/、?それぞれ.*|, #+,|^In #+,/, (cut) => " ".repeat(cut.length))
        .matchAll(LIST_SEPARATOR),
    ];
    if (separators.length >= anchors.length - 1)
      return [...separators.slice(1 - anchors.length).map(({ index }) => from + index), text.length];
  }
  return undefined;
}

function whenOfClauses(anchors: readonly Figure[], periods: readonly Period[][]): When[] {
  const own = anchors.map((anchor, index): When => {
    const inClause = periods[index] ?? [];
    if (anchor.kind !== "quantity" || anchor.role !== "baseline") return whenOf(inClause);
    // In "In 2022 it rose from 310 to 365" the year is not that of 310.
    const beside = inClause.filter(({ end }) => end >= anchor.start - 3);
    return whenOf(beside.map((period) => ({ ...period, baseline: false })));
  });
  const isBaseline = (anchor?: Figure): boolean => anchor?.kind === "quantity" && anchor.role === "baseline";
  let before: When = {};
  const last = isBaseline(anchors.at(-1)) ? {} : own.at(-1);
  return own.map((when, index) => {
    if (isBaseline(anchors[index])) {
      before = {
        ...before,
        ...whenOf((periods[index] ?? []).filter(({ end }) => end < (anchors[index]?.start ?? 0) - 3)),
      };
      return when;
    }
    before = { ...before, ...when };
    return Object.keys(before).length > 0 ? before : { ...last };
  });
}

function scopeAmong(
  text: string,
  anchors: readonly Figure[],
  words: readonly Word[],
  periods: readonly Period[],
): Scoped[] {
  const listed = listEnds(text, anchors);
  const ends = listed ?? clauseEnds(text, anchors);
  const clauses = dealt(words, ends);
  const times = whenOfClauses(anchors, dealt(periods, ends));
  // What follows the last figure may belong to all: "10 cats and 20 dogs lived in the shelter".
  const ending = termsOf(words.filter(({ start }) => start >= (anchors.at(-1)?.end ?? 0)).slice(0, MOST_WORDS_CARRIED));
  let earlier: Word[] = [];

  return anchors.map((figure, index) => {
    const clause = clauses[index] ?? [];
    const headWords = clause.filter(({ start }) => start < figure.start);
    const head = termsOf(headWords);
    const hasEnding = clause.filter(({ start }) => start >= figure.end).length > 1;
    // A clause that repeats an earlier one's words, or has its own name, starts afresh.
    if (earlier.filter(({ term }) => head.includes(term)).length > 1) earlier = [];
    if (headWords.some(({ name }) => name)) earlier = earlier.filter(({ name }) => !name);
    const carried = new Set([...termsOf(earlier), ...(hasEnding ? [] : ending)]);
    earlier = [...earlier, ...clause].slice(-MOST_WORDS_CARRIED);
    return { figure, own: new Set(termsOf(clause)), head, carried, when: times[index] ?? {} };
  });
}

/** Gives each figure of a sentence its clause. Quantities divide the sentence among them, and so do dates. */
export function scopeFigures(text: string, figures: readonly Figure[], words: readonly Word[]): Scoped[] {
  const rest = masked(text, figures, "#");
  const periods = figures.filter((figure) => figure.kind === "period");
  const quantities = figures.filter((figure) => figure.kind === "quantity");
  const measured = quantities.filter(({ identifier, firmness }) => !identifier && firmness !== "faint");
  const incidental = quantities.filter(({ identifier, firmness }) => identifier || firmness === "faint");
  return [
    ...scopeAmong(rest, measured, words, periods),
    ...scopeAmong(rest, incidental, words, []),
    ...scopeAmong(rest, periods, words, []),
  ];
}
