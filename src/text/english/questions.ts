import { wordsIn } from "../pattern.ts";

/** Words that open a question. */
export const INTERROGATIVES = wordsIn("what why how when where who which");

/** Words by which a question refers to the subject of an earlier one. */
export const PRONOUNS = wordsIn("it its they them their he him his she her this that these those");

/** Words that carry a question rather than its subject. Fewer than the stop words, as a search service has its own. */
export const FILLER = wordsIn(`
  a an and are as at by did do does for from how in is it its many much of on or the to was were what when where which
  who why with`);
