import { wordsIn } from "../pattern.ts";

/** Words that say nothing of a text's subject. "May" is missing because it is a month. */
export const ENGLISH_STOP_WORDS: ReadonlySet<string> = new Set(
  wordsIn(`
  a about again also am an and another any are aren as at be because been being both but by can could did didn do does
  doesn doing don done each either for from had has have having he her here hers herself him himself his how i if in
  into is isn it its itself just ll me might much must my nd neither no nor not of off on only onto or other our ours
  out own rd re s shall she should so some such t th than that the their theirs them themselves then there these they
  this those though thus to too up upon us ve very was wasn we were weren what when where whether which while who whom
  whose why will with within would yet you your yours
`),
);
