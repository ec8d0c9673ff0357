import { inLanguage } from "../../core/language.ts";
import type { RunRequest } from "../../core/request.ts";
import { type Length, lengthsIn, missedMeasures, PAGE } from "../kit/measures.ts";
import type { Job } from "../kit/workflow.ts";
import { effortOf } from "./depth.ts";
import { lengthMissed } from "./messages.ts";
import type { ResearchState } from "./state.ts";

/** How long a piece of writing is to be. */
export interface Aim {
  /** For the writer: "about 800 words". */
  words: string;
  wasAsked: boolean;
  /** Room for the reply. */
  tokens: number;
}

/** With its citations and tables, and room to run over by half. */
const TOKENS_A_PAGE = { en: 1500, ja: 2200 };
/** The tokens of evidence that a page takes. */
const MATERIAL_A_PAGE = { en: 800, ja: 1300 };
const PARAGRAPHS_A_PAGE = { en: 5, ja: 7 };
const LEAST_PAGES = 0.3;
const LEAST_TOKENS = 2500;
const ENGLISH_CHARACTERS_A_WORD = 6.3;
/** Writers fall short more often than they run over. */
const OVER_THE_LEAST = 1.15;

/**
 * The words that set the whole report's length. The planner tells those from "a summary of 200 words", and is
 * believed if the user did write them.
 */
export function wordsOnLength({ input, options }: RunRequest, proposed: string | undefined): string {
  const instructions = options.instructions ?? "";
  const isUsers = proposed !== undefined && [input, instructions].some((text) => text.includes(proposed));
  return isUsers ? proposed : options.revise ? input : instructions;
}

function lengthAskedFor({ length }: ResearchState): Length | undefined {
  return lengthsIn(length).find(({ unit }) => unit === "words" || unit === "characters" || unit === "pages");
}

function pagesOf({ unit, least, most }: Length, lang: string): number {
  // "At most" has 1 as its least, and is best met a little under its bound.
  const amount = most === null ? least * OVER_THE_LEAST : least === 1 ? most * 0.85 : (least + most) / 2;
  const charactersAPage = inLanguage(lang, { en: PAGE.words * ENGLISH_CHARACTERS_A_WORD, ja: PAGE.characters });
  return amount / (unit === "pages" ? 1 : unit === "words" ? PAGE.words : charactersAPage);
}

/** The aim for this share of the report. Unless a length was asked for, it is no more than its material can fill. */
export function aimFor(state: ResearchState, { run, models }: Job, { share = 1, materialTokens = Infinity } = {}): Aim {
  const { lang } = run.request;
  const asked = lengthAskedFor(state);
  const fillable = Math.max(LEAST_PAGES, materialTokens / inLanguage(lang, MATERIAL_A_PAGE));
  const pages = asked ? share * pagesOf(asked, lang) : Math.min(share * effortOf(run.request).pages, fillable);
  const about = (count: number): number => Number(count.toPrecision(2));
  const amount = inLanguage(lang, {
    en: `${about(pages * PAGE.words)} words`,
    ja: `${about(pages * PAGE.characters)} characters`,
  });
  const tokens = Math.max(LEAST_TOKENS, Math.ceil(pages * inLanguage(lang, TOKENS_A_PAGE)));
  return {
    // Models count paragraphs far better than words.
    words: `about ${amount}, not counting ids, which is some ${Math.ceil(pages * inLanguage(lang, PARAGRAPHS_A_PAGE))} paragraphs`,
    wasAsked: asked !== undefined,
    tokens: Math.min(tokens, models.writer?.limits().longestReply ?? tokens),
  };
}

export function checkLength(state: ResearchState, { run }: Job, body: string): void {
  const { lang } = run.request;
  const asked = lengthAskedFor(state);
  for (const length of asked ? missedMeasures(body, [asked], lang) : []) run.gap(lengthMissed.notice(lang, { length }));
}
