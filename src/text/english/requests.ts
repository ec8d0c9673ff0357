// The words by which a request shows what kind of work it asks for. Each list is matched as whole words.
import { wordsIn } from "../pattern.ts";

export const WRITING = ["write", "draft", "compose", "letter", "email", "press release", "speech"];
export const RESEARCHING = [
  "research",
  "investigate",
  "look into",
  "report on",
  "survey",
  "overview",
  "explain",
  "why",
];
export const COMPUTING = [
  "analyse",
  "analyze",
  "calculate",
  "compute",
  "correlation",
  "regression",
  "rank",
  "breakdown",
];
export const REVISING = [
  ...["shorten", "lengthen", "expand", "rewrite", "reword", "revise", "translate", "add", "remove", "delete", "drop"],
  ...["cut", "change", "replace", "make it", "make the", "shorter", "longer", "instead"],
];

/** Beside those above, words that open a request and seldom a statement. */
export const OPENERS = [
  ...["please", "i want", "i need", "i would", "we want", "we need", "can", "could", "is", "are", "did", "does", "do"],
  ...["show", "give", "find", "list", "tell", "compare", "summarise", "summarize", "describe", "make", "create"],
];

/** The counts that a request spells out when it asks for a length. */
export const SPELLED_LENGTHS = wordsIn(
  "one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty fifty",
);
/** Before "200 words", these show that it is the length of the text to write. */
export const BEFORE_A_LENGTH = wordsIn(`
  in within under most least than exactly about around roughly to of a an write use using with between max max. maximum`);

export const CHECKING = ["check this", "check these", "check that", "check the following", "fact-check", "fact check"];
