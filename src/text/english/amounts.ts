// The words around an amount in an English sentence.
import { wordsIn } from "../pattern.ts";

export const RISING = wordsIn(`
  increase increases increased increasing rise rises risen rising rose grow grows grown growth growing grew gain gains
  gained climb climbs climbed climbing jump jumps jumped surge surges surged surging soar soars soared soaring expand
  expands expanded expanding raise raises raised raising widened accelerated strengthened higher up`);
export const FALLING = wordsIn(`
  decrease decreases decreased decreasing decline declines declined declining fall falls fallen falling fell drop drops
  dropped dropping shrink shrinks shrinking shrank shrunk reduce reduces reduced reducing reduction reductions cut cuts
  plunge plunges plunged plunging slump slumps slumped slid slipped sank tumbled plummeted dipped contracted narrowed
  eased slowed weakened lower lowered down`);
/** These hold a word for rising or falling, and say nothing of the kind. */
export const NO_MOVEMENT = [
  ...["make", "makes", "made", "making", "take", "takes", "took", "set", "signed", "ended"].map((verb) => `${verb} up`),
  ...["up to", "declined to", "broken down", "shut down", "voted down", "turned down", "stepped down"],
];

/** Words that join labels to a figure and add nothing. Denials, forecasts and causes are not among them. */
export const PLAIN_WORDS = wordsIn(`
  a an the of in on at for to from by as and but while whereas with is are was were be been has have had its their s
  there it that which also only just respectively during among against versus vs compared about around approximately
  roughly nearly almost some stood stands reached recorded reported registered posted logged came amounted totalled
  totaled numbered made make makes up accounted accounts showed shows saw value figure number amount level group band
  category column year month quarter day date people`);
/** Names for a measure that fit many columns, so that they point to no other one. */
export const LOOSE_WORDS = wordsIn(
  "price prices rate share yield spending percentage proportion volume count residents",
);
/** Near a figure, these turn to another row than the one named, or to something computed from it. */
export const SHIFTING_WORDS = wordsIn(`
  previous prior earlier later next last preceding following before after ago other others another rest remaining
  elsewhere except excluding without runner rival both each every all combined together total sum cumulative average
  averaged averaging mean median overall per change gap difference margin spread range behind ahead lead short more
  less fewer than peak high low record not no never if would target forecast expected`);
/** A label after one of these is what the subject is held against. */
export const BEFORE_A_YARDSTICK = [
  ...wordsIn("than above below behind after before since until unlike except excluding over versus vs against"),
  ...["ahead of", "compared with", "compared to", "relative to"],
];
export const CLAUSE_OPENERS = wordsIn("and but while whereas although though versus vs against compared followed");
/** Left out when a column is named: "total_sales" is "sales". */
export const OPTIONAL_IN_NAMES = wordsIn("total sum n num count pct percent usd jpy eur yen");
/** Spellings of one word, which a stemmer does not bring together. */
export const SAME_WORDS = [
  ["mean", "average", "averaged", "averages", "averaging", "avg"],
  ["female", "females", "woman", "women"],
  ["male", "males", "man", "men"],
  ["max", "maximum"],
  ["min", "minimum"],
  ["child", "children"],
  ["population", "pop"],
  ["quantity", "qty"],
  ["adjusted", "adj"],
  ["class", "pclass", "classes"],
];
export const YES = ["yes", "true", "y"];
export const NO = ["no", "false", "n"];

/** In a table's labels, these say that its figures are no results. */
export const NOT_ACTUAL = wordsIn(`
  forecast forecasts projected projection projections plan planned target targets budget budgeted estimate estimated
  estimates guidance outlook expected scenario proposed`);
/** In a table's labels, these say that its figures are changes, and what their sign means. */
export const CHANGES = wordsIn("change changes chg growth delta yoy mom qoq return returns");
export const DIFFERENCES = wordsIn(`
  difference diff gap spread margin range saving savings more fewer less behind ahead above below exceeded lead premium
  discount improved add adds added lost shed`);
export const SUMS = wordsIn("total totalled totaled totalling totaling combined together sum altogether");
export const MEANS = wordsIn("average averaged averaging mean");
export const SHARES = wordsIn("share of rate proportion");
export const PER = ["per"];
export const COMPOUNDING = wordsIn("annual annually annualised annualized compound cagr year");

export const HIGHEST = [...wordsIn("highest largest greatest biggest peaked peak maximum"), "the most"];
export const LOWEST = [...wordsIn("lowest smallest fewest minimum"), "the least"];
export const IN_A_ROW = ["consecutive", "straight", "successive", "in a row", "running"];
export const STEADILY = [
  ...wordsIn("steadily consistently continuously"),
  ...["year", "quarter", "month"].flatMap((period) => [`every ${period}`, `each ${period}`]),
];
/** Words that date something by the year last named, and how many years from it. */
export const RELATIVE_YEARS: Record<string, number> = {
  "last year": -1,
  "previous year": -1,
  "prior year": -1,
  "last fiscal year": -1,
  "year earlier": -1,
  "year before": -1,
  "year ago": -1,
  "this year": 0,
  "next year": 1,
  "following year": 1,
  "year later": 1,
};
/** Beside a level of 1%, 5% or 95%, these make it a convention of statistics. */
export const SIGNIFICANCE = wordsIn("significance significant level confidence ci alpha α threshold");

/** Before a figure, these make it a bound or an estimate. */
export const BOUNDS = {
  atMost: [
    ...["no", "not"].flatMap((no) => ["more than", "over", "exceed", "exceeding"].map((over) => `${no} ${over}`)),
    ...["at most", "up to", "as many as", "as much as", "as high as", "within", "a maximum of", "≤", "≦", "<="],
  ],
  atLeast: [
    ...["no less than", "not less than", "no fewer than", "not fewer than", "at least", "a minimum of"],
    ...["≥", "≧", ">="],
  ],
  over: [
    ...wordsIn("more greater higher larger longer older").map((more) => `${more} than`),
    ...wordsIn("over above").flatMap((over) => [over, `just ${over}`, `well ${over}`]),
    ...wordsIn("exceeds exceeded exceeding exceed surpasses surpassed surpassing surpass topped topping"),
    ...["in excess of", "upwards of", ">"],
  ],
  under: [
    ...wordsIn("less fewer lower smaller shorter younger").map((less) => `${less} than`),
    ...wordsIn("under below").flatMap((under) => [under, `just ${under}`, `well ${under}`]),
    "<",
  ],
  about: [
    ...wordsIn("about around approximately approx. roughly nearly almost some circa ~ ≈"),
    "close to",
    "an estimated",
  ],
};
/** After a figure, these make it the size of a change: "a 5% drop". */
export const CHANGE_NOUNS = wordsIn(
  "increase rise growth gain jump surge higher decrease decline fall drop reduction cut lower",
);
/** In a table's labels, these say that its unit line does not apply: to a rate, or a currency to what is no sum. */
export const RATES = wordsIn("rate ratio share margin growth pct percent percentage yoy proportion");
export const NOT_MONEY = [...wordsIn("staff employees headcount count number eps stores"), "per share"];
