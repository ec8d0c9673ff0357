// How English writes numbers and times.
import { wordsIn } from "../pattern.ts";

export const ONES =
  wordsIn(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`);
export const TENS = wordsIn("twenty thirty forty fifty sixty seventy eighty ninety");
export const ORDINALS = wordsIn("first second third fourth fifth sixth seventh eighth ninth tenth");

/** The power of ten that each word stands for. */
export const SCALE_WORDS: Record<string, number> = {
  hundred: 2,
  thousand: 3,
  lakh: 5,
  million: 6,
  mn: 6,
  mln: 6,
  crore: 7,
  billion: 9,
  bn: 9,
  bln: 9,
  trillion: 12,
  tn: 12,
};

export const MONTHS = wordsIn("January February March April May June July August September October November December");

/** Before four digits, these make a year likelier than a count. */
export const BEFORE_A_YEAR = wordsIn(
  "in since by from until through during of to and for the its their his her a year early late mid",
);
/** Before these, "May" and "April" are months and not people. */
export const BEFORE_A_MONTH = wordsIn("in of since by from to until and for last this next early late mid between");
/** Plurals that a year dates and does not count: "2024 sales". */
export const DATED_PLURALS = wordsIn(
  "sales revenues earnings profits costs prices exports imports results figures levels",
);

/** Words between the two ends of a range, and before a period that is its only end. */
export const RANGE = {
  opening: ["from", "between"],
  joining: ["to", "through", "until", "till"],
  since: ["since", "from"],
  after: ["after"],
  until: ["until", "through", "up to"],
  before: ["before", "prior to"],
};

/** After a round number in a label, these name a class, a span or a level: 20s, 95th, 90-day, 95% CI. */
export const CLASS_WORDS = ["s", "'s", "th", "day", "days", "week", "weeks", "month", "months", "year", "years"];
export const LEVEL_WORDS = ["CI", "conf", "interval"];

export const IRREGULAR_PLURALS = wordsIn("people staff children men women");
/** What a writer counts in their own text: "three reasons". */
export const OWN_POINTS = wordsIn("ways reasons steps points factors");
/** What a table's rows are counted as, whatever they are of. */
export const ROWS = wordsIn("rows records entries groups categories");
/** Capitalised because they open a sentence, these make no name with the number after them, as "Route" does. */
export const BEFORE_A_COUNT = wordsIn(`
  About Around Over Under Nearly Almost Approximately Roughly Only Some All The Of In At By For With From After Another`);
