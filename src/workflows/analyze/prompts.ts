import { z } from "zod";
import { ChartDescription } from "../../analysis/charts/description.ts";
import { ENGINE_GUIDES, type EngineName } from "../../analysis/engine.ts";
import { languageName } from "../../core/language.ts";
import type { Prompt } from "../../core/model.ts";
import type { RunRequest } from "../../core/request.ts";
import { CITING_RULES, UNTRUSTED_EVIDENCE } from "../grounding/prompts.ts";
import { bullets, lines, listOf, section } from "../kit/prompting.ts";
import type { AnalyzeState } from "./state.ts";

const SEARCH_RULES =
  "A search is a few keywords that name the series, the period and a likely publisher, in the language that the data is published in.";

function asked({ input, options }: RunRequest, plan: readonly string[] = []): string {
  return lines(
    section("The plan, which yields to the request", plan.join("\n")),
    section("The user's instructions", options.instructions),
    section("Request", input),
  );
}

export const Plan = z.object({
  steps: listOf(z.string(), 5, "2 to 5 short steps"),
  kind: z.enum(["series", "comparison", "single"]).describe("Over time, across items, or one figure or statistic"),
  points: z
    .int()
    .nullable()
    .describe("How many dates or items the answer must have; null if the request leaves it open"),
  searches: listOf(z.string(), 3, "Up to 3, for data that the tables lack; none if they hold it all"),
});

export function planPrompt(request: RunRequest, state: AnalyzeState, material: string[], canSearch: boolean): Prompt {
  return {
    system: `You plan a data analysis. A researcher finds tables, an analyst computes and charts, and a presenter writes the report. Say which data is needed, and how it is filtered, aggregated and shown. Add no filter or period that the request does not ask for.
State how many points the request itself calls for: 12 for the months of a past year, 3 for three named countries. Do not answer the request or assume its answer. ${SEARCH_RULES}
${UNTRUSTED_EVIDENCE}`,
    material,
    task: lines(
      !canSearch && "Nothing can be searched: plan with the tables above.",
      section("Your last plan", state.plan.join("\n")),
      section("The user's comment on it", state.comment),
      section("It failed, so plan another way. What went wrong", state.comment ? undefined : state.advice),
      section("Searched already", state.searched.join("\n")),
      `Write the steps in ${languageName(request.lang)}.`,
      asked(request),
    ),
    replyTokens: 500,
  };
}

export const Choice = z.object({ ids: listOf(z.string(), 6, "The most promising first") });

export function linksPrompt(request: RunRequest, state: AnalyzeState, links: string[], most: number): Prompt {
  return {
    system: `You look for data. Choose the links most likely to give the requested figures as a downloadable file (CSV, Excel, JSON) or as a table. Prefer whoever publishes the data first-hand. Choose none if none is likely.
${UNTRUSTED_EVIDENCE}`,
    material: links,
    task: lines(section("The reviewer's advice", state.advice), asked(request, state.plan), `Give up to ${most} ids.`),
    replyTokens: 100,
  };
}

export function tablesPrompt(request: RunRequest, state: AnalyzeState, tables: string[]): Prompt {
  return {
    system: `You look for data. Choose the tables that hold the very series that was requested, for all or part of the period. A related series is not the requested one: another index, a forecast, another region. Choose none rather than a near miss.
${UNTRUSTED_EVIDENCE}`,
    material: tables,
    task: lines(section("The reviewer's advice", state.advice), asked(request, state.plan)),
    replyTokens: 100,
  };
}

export const Extraction = z.object({
  labelName: z.string().describe("What the labels are, such as Year or Company"),
  measureName: z.string().describe("What the values measure"),
  unit: z.string().nullable().describe("As the passages write it, without 万 or million"),
  rows: z.array(
    z.object({
      evidence: z.string().describe("The passage's id"),
      quote: z.string().describe("The sentence that gives the value, copied exactly"),
      label: z.string().describe("The date or item, as the passage writes it"),
      series: z.string().nullable().describe("Whose value it is, where there are several series"),
      value: z.string().describe("As the passage writes it, with any 万 or million, without the unit"),
    }),
  ),
});
export type Extraction = z.infer<typeof Extraction>;

export function extractionPrompt(request: RunRequest, state: AnalyzeState, passages: string[]): Prompt {
  return {
    system: `You copy figures out of prose into rows. Take only values of the very series that was requested, all in one unit. Never estimate, convert or fill in a value: code checks every cell against its passage and drops the row if it is not there. Give no rows if the passages have none.
${UNTRUSTED_EVIDENCE}`,
    material: passages,
    task: lines(`Write the two names in ${languageName(request.lang)}.`, asked(request, state.plan)),
    replyTokens: 3000,
  };
}

export const Work = z.object({
  analyses: listOf(
    z.object({
      purpose: z.enum(["deliver", "explore"]).describe("explore shows the outcome to you alone"),
      name: z.string().describe("For its files: a few lower-case English words with hyphens"),
      title: z.string().describe("What the result shows, where and when. No findings and no figures"),
      code: z.string().describe("The whole query or program, ready to run"),
      charts: listOf(
        ChartDescription.extend({ y: listOf(z.string(), 8, ChartDescription.shape.y.description) }),
        3,
        "Up to 3 candidates, of which the most legible is kept; none for one row of statistics",
      ),
    }),
    4,
  ),
  missing: listOf(z.string(), 3, "What the request asks for and the tables do not hold"),
});

export function analystPrompt(
  request: RunRequest,
  state: AnalyzeState,
  {
    engine,
    tables,
    history,
    mayExplore,
  }: { engine: EngineName; tables: string[]; history: string[]; mayExplore: boolean },
): Prompt {
  return {
    system: `You are a data analyst. Compute what the request asks for from the tables, in as few analyses as it takes: usually one, at most four. Each result becomes a CSV file and a chart, and the report may state only what stands in a result, so compute every change, share or rank that it needs.
- Heed each table's notes. Do not count a total row along with its parts.
- Give one row for each date or item, sorted, with dates as dates or YYYY-MM. Put several series in a column of their own. Round averages sensibly.
- Name result columns for a reader, with the unit in brackets and any threshold that defines them. Keep a source column's meaning: never label one series as another.
- If the tables do not hold what is asked for, say so under missing, and give no analysis of something else in its place.
- Where you must look at the data first, give only analyses that explore, and you will be asked again.
${ENGINE_GUIDES[engine]}
${UNTRUSTED_EVIDENCE}`,
    material: tables,
    task: lines(
      section("Your work so far", history.join("\n\n")),
      section("The reviewer's advice", state.advice),
      state.results.length + state.failures.length > 0 &&
        "Give the whole set of analyses again, including those that need no change.",
      !mayExplore && "Explore no further: deliver now.",
      `Write titles, column names and what is missing in ${languageName(request.lang)}.`,
      asked(request, state.plan),
    ),
    replyTokens: 2000,
  };
}

export const Verdict = z.object({
  advice: z.string().describe("One or two sentences: why the work stands, or what to change"),
  next: z.enum(["accept", "analyst", "researcher"]),
  searches: listOf(z.string(), 3, "For the researcher: up to 3 that have not been tried"),
  wrongSeries: listOf(z.string(), 4, "Names of results that show another series than the one requested"),
  missing: listOf(z.string(), 3, "What the request asks for and the results lack, unless it is reported already"),
  crossCheckSearch: z.string().nullable().describe("To check a doubtful figure against another source; usually null"),
});
export type Verdict = z.infer<typeof Verdict>;

export function reviewPrompt(request: RunRequest, state: AnalyzeState, material: string[], facts: string[]): Prompt {
  return {
    system: `You review a data analysis before it is written up. Check that each result is the series, period, grain and aggregation that was requested, and that its code computes what its title says.
- accept: the results answer the request, or no more can be had. Do not ask for polish.
- analyst: the tables suffice, but the computation or the chart is wrong or incomplete.
- researcher: data is missing. ${SEARCH_RULES}
The facts were found by code that opened the files. Rely on them, not on titles.
${UNTRUSTED_EVIDENCE}`,
    material,
    task: lines(
      section("Facts", bullets(facts)),
      section("Searched already", state.searched.join("\n")),
      `Write the advice and what is missing in ${languageName(request.lang)}.`,
      asked(request, state.plan),
    ),
    replyTokens: 500,
  };
}

export function presentPrompt(request: RunRequest, state: AnalyzeState, material: string[], gaps: string[]): Prompt {
  return {
    system: `You present a data analysis. Write its findings in Markdown: first the answer to the request, then the few things worth noticing, such as the highest and lowest, the change over the period, or a turn. One to three short paragraphs, unless the user asks for more.
Code adds the title, the charts, the tables and the method, so write none of them. Call each figure what it is: a monthly mean is not a month-end value. Give no cause that the evidence does not give, and no figure that stands only in the method.
${CITING_RULES}`,
    material,
    task: lines(
      section("Missing, and reported to the user by code. Do not write as if it were there", gaps.join("\n")),
      section("Nothing of your last draft could be confirmed", state.rejectedProse.join("\n")),
      asked(request),
      `Write in ${languageName(request.lang)}, citing evidence ids after every fact.`,
    ),
    replyTokens: 1200,
  };
}
