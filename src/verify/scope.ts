import { type Figure, hasRole, masked, type Period, type Span } from "./values/figure.ts";
import { RANK } from "./values/units.ts";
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
  /** Those that come after it, without the noun that it counts. */
  tail?: readonly string[];
  /** Words that its clause leaves out because an earlier one has said them. */
  carried: ReadonlySet<string>;
  when: When;
}

/** Where one figure's clause ends and the next one's begins, the surest sign first. */
const BREAKS = [
  /;|\b(?:while|whereas|but|compared|versus|vs|against)\b|に対し|一方/i,
  /,(?! ?$)|、/,
  /(?<=^[^(]{0,8})\)[ぁ-ん・]/,
  /\b(?:and|or)\b|から|[(,]/i,
  /\b(?:to|from|than|with)\b|[とでがや]/i,
];
const RESPECTIVELY = /\brespectively\b|それぞれ/i;
const LIST_SEPARATOR = /,? and |, (?!respectively)|(?<![はがを])、(?!それぞれ)|[と・]|および|及び/g;
const SYMBOL_BEFORE = /\b[a-z] ?[=<>≤≥] ?$/;
const LONGEST_LIST = 12;
const MOST_WORDS_CARRIED = 60;

export function whenOf(periods: readonly Period[]): When {
  const when: When = {};
  for (const part of TIME_PARTS) {
    const values = periods.flatMap((period) => (period.baseline || period.lastYear ? [] : (period[part] ?? [])));
    if (values.length > 0) when[part] = [...new Set(values)];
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

/** The words next to a separator that read as one item of a list: 北浜市, "New Zealand". */
function itemAt(text: string, words: readonly Word[]): Word[] {
  const isCapital = ({ start }: Word): boolean => /[A-Z]/.test(text[start] ?? "");
  const apart = words.findIndex((word, index) => {
    const last = words[index - 1];
    if (!last) return false;
    const gap = Math.max(word.start, last.start) - Math.min(word.end, last.end);
    return gap > 1 || (gap === 1 && !(isCapital(word) && isCapital(last)));
  });
  return words.slice(0, apart < 0 ? undefined : apart);
}

/** "A and B had 10 and 20 respectively" pairs the items of a list with the figures. */
function scopeRespectively(
  text: string,
  anchors: readonly Figure[],
  words: readonly Word[],
  periods: readonly Period[],
): Scoped[] | undefined {
  if (anchors.length < 2 || anchors.length > LONGEST_LIST || !RESPECTIVELY.test(text)) return undefined;
  const [first, last] = [anchors[0], anchors.at(-1)] as [Figure, Figure];
  const separators = [...text.matchAll(LIST_SEPARATOR)].map(({ index }) => index);
  const [before, after] = [separators.filter((at) => at < first.start), separators.filter((at) => at > last.end)];
  const cuts = [before.slice(1 - anchors.length), after.slice(0, anchors.length - 1)].find(
    ({ length }) => length === anchors.length - 1,
  );
  const isDated = periods.length === anchors.length;
  if (!cuts && !isDated) return undefined;
  const stretches = isDated ? [] : dealt(words, [...(cuts ?? []), text.length]);
  const items = stretches.map((stretch, index) => termsOf(itemAt(text, index === 0 ? stretch.toReversed() : stretch)));
  const carried = new Set(termsOf(words).filter((term) => !items.flat().includes(term)));
  return anchors.map((figure, index) => {
    const head = items[index] ?? [];
    return {
      figure,
      own: new Set(head),
      head,
      carried,
      when: whenOf(isDated ? periods.slice(index, index + 1) : periods),
    };
  });
}

function whenOfClauses(anchors: readonly Figure[], periods: readonly Period[][]): When[] {
  const own = anchors.map((anchor, index): When => {
    const inClause = periods[index] ?? [];
    if (!hasRole(anchor, "baseline")) return whenOf(inClause);
    // In "In 2022 it rose from 310 to 365" the year is not that of 310.
    const beside = inClause.filter(({ end }) => end >= anchor.start - 3);
    return whenOf(beside.map((period) => ({ ...period, baseline: false })));
  });
  const isBaseline = (anchor?: Figure): boolean => anchor !== undefined && hasRole(anchor, "baseline");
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
  const ends = clauseEnds(text, anchors);
  const clauses = dealt(words, ends);
  const times = whenOfClauses(anchors, dealt(periods, ends));
  const endingOf = (figure: Figure, clause: readonly Word[]): string[] => {
    const noun = figure.kind === "quantity" ? figure.noun : undefined;
    return termsOf(clause.filter(({ start, end }) => start >= figure.end && text.slice(start, end) !== noun));
  };
  // What follows the last figure may belong to all: "10 cats and 20 dogs lived in the shelter".
  const last = anchors.at(-1);
  const ending = last ? endingOf(last, clauses.at(-1) ?? []).slice(0, MOST_WORDS_CARRIED) : [];
  let earlier: Word[] = [];
  let head: string[] = [];

  const scoped = anchors.map((figure, index): Scoped => {
    const clause = clauses[index] ?? [];
    const headWords = clause.filter(({ start, term }) => start < figure.start && !isMove(term));
    // A clause with no subject has that of the one before it.
    if (headWords.length > 0) head = termsOf(headWords).slice(-MOST_WORDS_CARRIED);
    // One that repeats earlier words, or has a name or a symbol (n = 40) of its own, starts afresh.
    if (SYMBOL_BEFORE.test(text.slice(Math.max(0, figure.start - 5), figure.start))) earlier = [];
    if (headWords.length > 0 && earlier.filter(({ term }) => head.includes(term)).length > 1) earlier = [];
    if (headWords.some(({ name }) => name)) earlier = earlier.filter(({ name }) => !name);
    const tail = endingOf(figure, clause);
    const carried = new Set([...termsOf(earlier), ...(tail.length > 0 ? [] : ending)]);
    earlier = [...earlier, ...clause].slice(-MOST_WORDS_CARRIED);
    return { figure, own: new Set([...head, ...termsOf(clause)]), head, tail, carried, when: times[index] ?? {} };
  });
  // In 2位は京都市の2,779円 the rank comes before its subject, which it shares with the next figure.
  return scoped.map((one, index) => {
    const { figure } = one;
    const leads = figure.kind === "quantity" && figure.noun === RANK && /^[はの]/.test(text.slice(figure.end));
    return leads ? { ...(scoped[index + 1] ?? one), figure } : one;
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
    ...(scopeRespectively(rest, measured, words, periods) ?? scopeAmong(rest, measured, words, periods)),
    ...scopeAmong(rest, incidental, words, []),
    ...(scopeRespectively(rest, periods, words, []) ?? scopeAmong(rest, periods, words, [])),
  ];
}
