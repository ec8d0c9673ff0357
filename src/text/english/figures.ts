// How English writes numbers and times.

export const ONES =
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
export const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
export const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");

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

export const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);

/** Before four digits, these make a year likelier than a count. */
export const BEFORE_A_YEAR =
  "in since by from until through during of to and for the its their his her a year early late mid".split(" ");
/** Before these, "May" and "April" are months and not people. */
export const BEFORE_A_MONTH = "in of since by from to until and for last this next early late mid between".split(" ");
/** Plurals that a year dates and does not count: "2024 sales". */
export const DATED_PLURALS =
  "sales revenues earnings profits costs prices exports imports results figures levels".split(" ");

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
