import { z } from "zod";
import { CHART_GUIDE, ChartDescription } from "../../analysis/charts/description.ts";
import { ENGINE_GUIDES } from "../../analysis/engine.ts";
import type { EngineName } from "../../core/choices.ts";
import { languageName } from "../../core/language.ts";
import type { Prompt } from "../../core/model.ts";
import type { RunRequest } from "../../core/request.ts";
import { CITING_RULES, UNTRUSTED_EVIDENCE } from "../grounding/prompts.ts";
import { bullets, lines, section } from "../kit/prompting.ts";
import type { EarlierWork } from "./handover.ts";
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
  steps: z.array(z.string()).describe("2 to 5 short steps"),
  kind: z.enum(["series", "comparison", "single"]).describe("Over time, across items, or one figure or statistic"),
  points: z
    .int()
    .nullable()
    .describe("How many dates or items the answer must have; null if the request leaves it open"),
  searches: z.array(z.string()).describe("Up to 3, for data that the tables lack; none if they hold it all"),
  reasons: z
    .array(z.string())
    .default([])
    .describe(
      "Only if the request asks for real-world causes or background, which no table can show: up to 3 searches for prose that gives them, even if nothing can be searched",
    ),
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

export const Choice = z.object({ ids: z.array(z.string()).describe("The most promising first") });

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
  analyses: z.array(
    z.object({
      purpose: z.enum(["deliver", "explore"]).describe("explore shows the outcome to you alone"),
      name: z.string().describe("For its files: a few lower-case English words with hyphens"),
      title: z.string().describe("What the result shows, where and when. No findings and no figures"),
      code: z.string().describe("The whole query or program, ready to run, and laid out in lines for a reader"),
      charts: z
        .array(ChartDescription)
        .describe("Usually one, at most 3. None for a test's figures or a table that says it all"),
    }),
  ),
  dropped: z.array(z.string()).default([]).describe("In a revision, the names of earlier analyses that are to go"),
  missing: z.array(z.string()).describe("What the request asks for and the tables or the charts cannot give"),
});

interface AnalystBrief {
  engine: EngineName;
  material: string[];
  history: string[];
  mayExplore: boolean;
  /** The requests and analyses of the run that is followed up, and whether this one revises it. */
  before: { requests: string[]; analyses: string[]; revises: boolean };
}

export function analystPrompt(
  request: RunRequest,
  state: AnalyzeState,
  { engine, material, history, mayExplore, before }: AnalystBrief,
): Prompt {
  return {
    system: `You are a data analyst. Compute what the request asks for from the tables, in as few analyses as it takes, and at most six. Each result becomes a CSV file and a table in the report. Code finds a long series' extremes, largest moves and turns, but the report may state little else that is not in a result, so compute every change, share, count or test that it needs.
- Heed each table's notes. Do not count a total row along with its parts.
- Give one row for each date or item, sorted, with dates as dates or YYYY-MM. Keep the data's own grain unless another is asked for: a mean hides a sudden move. Round as the request says, or else sensibly, but never a p-value to zero.
- Give a test's or a summary's figures a column each.
- Name result columns for a reader, with the unit in brackets and any threshold that defines them. Keep a source column's meaning: never label one series as another.
- If the tables do not hold what is asked for, say so under missing, and give no analysis of something else in its place. Causes are the writer's part.
- Where you must look at the data first, give only analyses that explore, and you will be asked again.
${ENGINE_GUIDES[engine]}
${CHART_GUIDE}
${UNTRUSTED_EVIDENCE}`,
    material,
    task: lines(
      section("Earlier requests", before.requests.join("\n")),
      section("The analyses that answered them", before.analyses.join("\n")),
      before.revises &&
        "The request revises that report. Give only analyses that are new or changed, a changed one whole and under its earlier name. The others are kept.",
      section("Your work so far", history.join("\n\n")),
      section("The reviewer's advice", state.advice),
      state.results.length + state.failures.length > 0 &&
        "Your reply replaces your last one, so also give again those of its analyses that need no change.",
      !mayExplore && "Explore no further: deliver now.",
      `Write titles, column names, annotations and what is missing in ${languageName(request.lang)}.`,
      asked(request, state.plan),
    ),
    replyTokens: 5000,
  };
}

export const AnalysisVerdict = z.object({
  advice: z.string().describe("One or two sentences: why the work stands, or what to change"),
  next: z.enum(["accept", "analyst", "researcher"]),
  searches: z.array(z.string()).describe("For the researcher: up to 3 that have not been tried"),
  wrongSeries: z.array(z.string()).describe("Names of results that show another series than the one requested"),
  missing: z
    .array(z.string())
    .describe("What the request asks for and the results lack, unless it is reported already"),
  backgroundSearches: z
    .array(z.string())
    .default([])
    .describe(
      "Up to 3, for the cause of a large move that no passage explains, if the request asks why, or to check a doubtful figure. Usually none",
    ),
});
export type AnalysisVerdict = z.infer<typeof AnalysisVerdict>;

export function reviewPrompt(
  request: RunRequest,
  state: AnalyzeState,
  material: string[],
  facts: string[],
  revised?: EarlierWork,
): Prompt {
  return {
    system: `You review a data analysis before it is written up. Check that each result is the series, period, grain and aggregation that was requested, that its code computes what its title says, and that the charts have what was asked of them. The writer comes after you, and gives the conclusions and any causes.
- accept: the results answer the request, or no more can be had. Do not ask for polish.
- analyst: the tables suffice, but the computation or the chart is wrong or incomplete.
- researcher: data is missing. ${SEARCH_RULES}
The facts were found by code that opened the files. Rely on them, not on titles.
${UNTRUSTED_EVIDENCE}`,
    material,
    task: lines(
      section(
        "The request revises a report on these requests, whose other parts must stay",
        revised?.requests.join("\n"),
      ),
      section("Facts", bullets(facts)),
      section("Searched already", state.searched.join("\n")),
      `Write the advice and what is missing in ${languageName(request.lang)}.`,
      asked(request, state.plan),
    ),
    replyTokens: 500,
  };
}

export function presentPrompt(
  request: RunRequest,
  state: AnalyzeState,
  material: string[],
  gaps: string[],
  revised?: EarlierWork,
): Prompt {
  return {
    system: `You write up a data analysis for a manager, in Markdown. Begin with a short title as a # heading, and then the answer to the request. Let the length follow the request: a sentence or two for one figure, a paragraph or two for a simple chart, and for a request with several parts a short summary and then a ## section for each part.
- Say what matters: the level and the change over the period, the turns and sudden moves, the differences that stand out. Do not recite the table.
- Keep what the data shows apart from what a source says caused it. Give a cause only where a passage gives it, in a sentence of its own that names the source ("The memo puts this down to…"). Where a large move has no explanation in the passages and the request asks why, say so.
- Call each figure what it is, with its row's and its column's names: a monthly mean is not a month-end value. Give no figure that stands only in the code.
Code adds each result's chart and table to the section that discusses it, and the method as an appendix, so write none of them.
${CITING_RULES}`,
    material,
    task: lines(
      section("Missing, and reported to the user by code. Do not write as if it were there", gaps.join("\n")),
      section("Earlier requests", revised?.requests.join("\n")),
      section(
        "The report on them. Give it again word for word, changing only what the request asks for and what the evidence above no longer bears out. Where it cites an id that is not above, that result was replaced",
        revised?.draft,
      ),
      section("Nothing of your last draft could be confirmed", state.rejectedProse.join("\n")),
      asked(request),
      `Write in ${languageName(request.lang)}, citing evidence ids after every fact.`,
    ),
    replyTokens: 4000,
  };
}
