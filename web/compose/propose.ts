// Which kind of work a request asks for, by its words and its files. It is only a proposal: the user sees it first.
import * as englishAnalysis from "../../src/text/english/analysis.ts";
import { INTERROGATIVES } from "../../src/text/english/questions.ts";
import * as english from "../../src/text/english/requests.ts";
import * as japaneseAnalysis from "../../src/text/japanese/analysis.ts";
import * as japanese from "../../src/text/japanese/requests.ts";
import { anyOf } from "../../src/text/pattern.ts";
import type { Kind } from "./draft.ts";

export interface Situation {
  /** Whether there is prose to read, and whether there are tables. */
  hasDocuments: boolean;
  hasTables: boolean;
  /** The workflow of the run that is followed up. */
  earlier?: string;
  /** The kinds of work that could start. */
  offered: readonly Kind[];
}

/** A request says what it wants at its start or its end, and a pasted text may be a book. */
const CHARACTERS_READ = 2000;
const LONGEST_QUESTION = 150;

const cue = (en: string[], ja: string[]): RegExp => new RegExp(`\\b${anyOf(en)}\\b|${anyOf(ja)}`);
const computing = ({ AGGREGATES, GRAINS, OVER_TIME }: typeof englishAnalysis | typeof japaneseAnalysis): string[] =>
  [...Object.values(AGGREGATES), ...Object.values(GRAINS), OVER_TIME].flat();

const CHART = cue(englishAnalysis.CHART, japaneseAnalysis.CHART);
const COMPUTE = cue(
  [...english.COMPUTING, ...computing(englishAnalysis)],
  [...japanese.COMPUTING, ...computing(japaneseAnalysis)],
);
const WRITE = cue(english.WRITING, japanese.WRITING);
const RESEARCH = cue(english.RESEARCHING, japanese.RESEARCHING);
const CHECK = cue(english.CHECKING, japanese.CHECKING);
const REVISE = cue(english.REVISING, japanese.REVISING);

const QUESTION = new RegExp(`^${anyOf(INTERROGATIVES)}\\b|(?:\\?|か。?)$`);
const { OPENERS, WRITING, RESEARCHING, COMPUTING, REVISING } = english;
const OPENS_REQUEST = new RegExp(
  `^${anyOf(OPENERS, WRITING, RESEARCHING, COMPUTING, REVISING, englishAnalysis.CHART)}\\b`,
);
const CLOSES_REQUEST = new RegExp(`${anyOf(japanese.CLOSERS)}。?$`);

/** Whole sentences that ask for nothing, and have a figure or some length. */
function isStatement(text: string): boolean {
  if (QUESTION.test(text) || OPENS_REQUEST.test(text) || CLOSES_REQUEST.test(text)) return false;
  return /[.。](?:\s|$)|。/.test(text) && (/\d/.test(text) || text.length > LONGEST_QUESTION);
}

/** The first kind of work that fits and could start. */
export function propose(input: string, { hasDocuments, hasTables, earlier, offered }: Situation): Kind {
  const text = input.trim().slice(0, CHARACTERS_READ).normalize("NFKC").toLowerCase();
  const isQuestion = QUESTION.test(text);
  const isLookup = isQuestion && text.length <= LONGEST_QUESTION && !RESEARCH.test(text);
  const fits: [Kind, boolean][] = [
    ["revise", !isQuestion && REVISE.test(text)],
    ["check", isStatement(text) || (CHECK.test(text) && /[:「"“\n]/.test(text))],
    ["analyze", CHART.test(text)],
    ["write", !isQuestion && WRITE.test(text) && (hasDocuments || !RESEARCH.test(text))],
    ["analyze", hasTables && (!hasDocuments || COMPUTE.test(text))],
    ["analyze", earlier === "analyze"],
    ["ask", isLookup && (hasDocuments || earlier !== undefined)],
  ];
  return fits.find(([kind, doesFit]) => doesFit && offered.includes(kind))?.[0] ?? "research";
}
