import { inLanguage } from "../../core/language.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Segment } from "../../evidence/segments.ts";
import { mentions, missingFrom } from "../../search/relevance/names.ts";
import { keywordsOf, type SearchQuestion } from "../../search/relevance/question.ts";
import { isRunnerUp } from "../../search/relevance/reranking.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { detectLanguage } from "../../text/script.ts";
import { withoutEchoedLines } from "../../tools/echo.ts";
import type { TextPart } from "../grounding/assemble.ts";
import { questionsOf } from "../kit/retrieval.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import { type Answer, answerAmong, type Find, type RatedEvidence } from "./answers.ts";
import { type Excerpt, excerptsOf, repeats } from "./excerpts.ts";
import { partUnanswered, perhapsUnanswered } from "./messages.ts";
import { quoteExcerpt } from "./quoting.ts";

const MOST_BEST_FINDS = 3;
const MOST_SOURCES = 10;
const MOST_FROM_A_SOURCE = 3;
const BRIEF_SENTENCES = 3;

const LABELS = {
  en: {
    note: "Extracts: the sources' own words, chosen by how well they match the question. No model wrote them.",
    brief: "Extracts from the sources:",
    briefNearest: "The nearest passages, which may not hold the answer:",
    best: "Best matches",
    nearest: "Nearest passages, which may not hold the answer",
    more: "More from the sources",
  },
  ja: {
    note: "抜粋：質問によく合う箇所を、資料の原文のまま載せています。モデルが書いた文章ではありません。",
    brief: "資料からの抜粋：",
    briefNearest: "近い記述の抜粋（答えを含むとは限りません）：",
    best: "質問に最も近い記述",
    nearest: "近い記述（答えを含むとは限りません）",
    more: "資料ごとの関連する記述",
  },
};

/** Quotes excerpts in turn, leaving out what has been said. */
class Quoter {
  readonly said: Segment[] = [];
  readonly #job: Job;

  constructor(job: Job) {
    this.#job = job;
  }

  quote({ evidence, segments }: Excerpt, following: readonly Segment[] = []): TextPart[] {
    const isNew = (segment: Segment): boolean => !this.said.some((earlier) => repeats(segment, earlier));
    const fresh = segments.some(isNew) ? [...segments, ...following].filter(isNew) : [];
    this.said.push(...fresh);
    return fresh.length > 0 ? quoteExcerpt(this.#job.run.request.input, evidence, fresh) : [];
  }
}

/** The best and those that come close to it; or, where none answers, the nearest. */
function bestFinds({ question, fit, finds }: Answer, most: number): Find[] {
  const best = finds.find(({ via }) => !via)?.passage;
  const comesClose = ({ passage, via }: Find): boolean => !via && isRunnerUp(passage, best ?? passage);
  // A passage that words match only by its headings has no sentence to offer.
  const hasWords = ({ passage }: Find): boolean =>
    passage.ratedBy === "meaning" || keywordsOf(question.query).some((word) => mentions(passage.text, word));
  return finds.filter((find, at) => at === 0 || (fit === "near" ? hasWords(find) : comesClose(find))).slice(0, most);
}

async function writeBrief(job: Job, answers: readonly Answer[]): Promise<TextPart[]> {
  const labels = inLanguage(job.run.request.lang, LABELS);
  const quoter = new Quoter(job);
  const parts: TextPart[] = [];
  for (const [at, answer] of answers.entries()) {
    if (answer.fit !== answers[at - 1]?.fit)
      parts.push(`*${answer.fit === "near" ? labels.briefNearest : labels.brief}*\n\n`);
    const full = quoter.said.length + Math.max(1, Math.floor(BRIEF_SENTENCES / answers.length));
    for (const [place, find] of bestFinds(answer, MOST_BEST_FINDS).entries()) {
      if (quoter.said.length >= full) break;
      for (const [order, excerpt] of (await excerptsOf(job, answer.question, find, true)).entries()) {
        const isNeeded = place === 0 && (order === 0 || find.via !== undefined);
        if (isNeeded || quoter.said.length + excerpt.segments.length <= full) parts.push(...quoter.quote(excerpt));
      }
    }
  }
  return parts;
}

async function writeReport(job: Job, answers: readonly Answer[]): Promise<TextPart[]> {
  const labels = inLanguage(job.run.request.lang, LABELS);
  const quoter = new Quoter(job);
  const parts: TextPart[] = [`*${labels.note}*\n\n`];
  const rest: { answer: Answer; find: Find }[] = [];
  for (const [at, answer] of answers.entries()) {
    if (answer.fit !== answers[at - 1]?.fit)
      parts.push(`## ${answer.fit === "near" ? labels.nearest : labels.best}\n\n`);
    const best = bestFinds(answer, Math.ceil(MOST_BEST_FINDS / answers.length));
    for (const find of best) {
      const excerpts = await excerptsOf(job, answer.question, find, true);
      parts.push(...excerpts.flatMap((excerpt) => quoter.quote(excerpt, excerpt.following)));
    }
    rest.push(...answer.finds.filter((find) => !best.includes(find)).map((find) => ({ answer, find })));
  }

  const sections: TextPart[] = [];
  const uris = [...new Set(rest.map(({ find }) => find.passage.source.uri))].slice(0, MOST_SOURCES);
  for (const uri of uris) {
    const own = rest.filter(({ find }) => find.passage.source.uri === uri).slice(0, MOST_FROM_A_SOURCE);
    const quoted: TextPart[] = [];
    for (const { answer, find } of own) {
      const [excerpt] = await excerptsOf(job, answer.question, find, false);
      if (excerpt) quoted.push(...quoter.quote(excerpt));
    }
    if (quoted.length > 0)
      sections.push(`### ${escapeMarkdown(own[0]?.find.passage.source.title ?? "")}\n\n`, ...quoted);
  }
  return sections.length > 0 ? [...parts, `## ${labels.more}\n\n`, ...sections] : parts;
}

/** Whether a passage is sure not to answer. Words say nothing of another language, and little if a few are shared. */
function isBesideThePoint({ text }: SearchQuestion, passage: RatedEvidence): boolean {
  if (passage.kind !== "passage") return false;
  if (passage.ratedBy === "meaning") return true;
  const shared = keywordsOf(text).filter((word) => mentions(passage.text, word));
  return shared.length < 2 && detectLanguage(passage.text) === detectLanguage(text);
}

/** Evidence that a model gathered stands in for its draft, unless the input is a question that it cannot answer. */
function withBenefitOfDoubt({ run, models }: Job, answer: Answer): Answer {
  const nearest = answer.finds[0]?.passage;
  if (answer.fit !== "unrelated" || !nearest || Object.keys(models).length === 0) return answer;
  const isQuestion = ["ask", "research"].includes(run.request.workflow);
  return isQuestion && isBesideThePoint(answer.question, nearest) ? answer : { ...answer, fit: "near" };
}

function reportGaps({ run }: Job, answers: readonly Answer[]): void {
  const { lang } = run.request;
  for (const { question, fit, finds } of answers) {
    if (fit === "unrelated") run.gap(partUnanswered.notice(lang, { question: question.text }));
    if (fit !== "near") continue;
    const shown = finds.slice(0, MOST_BEST_FINDS).map(({ passage }) => passage);
    const absent = shown.map((passage) => missingFrom(passage, question.text, shown));
    const missing = (absent[0] ?? []).filter((word) => absent.every((words) => words.includes(word)));
    run.gap(perhapsUnanswered.notice(lang, { question: question.text, missing }));
  }
}

/**
 * A report's body, made of the sources' own words; with `brief`, an answer of about three sentences. What the
 * evidence may not answer is labelled so, and is a gap. Where none of it bears on the input, there are no parts.
 */
export async function extractParts(
  scope: Job,
  evidence: readonly LabelledEvidence[],
  { brief = false }: { brief?: boolean } = {},
): Promise<TextPart[]> {
  const job = branchOf(scope, "extracts");
  const quotable = evidence.map((item) => withoutEchoedLines(item, job.run.request.input));
  const answers: Answer[] = [];
  for (const question of questionsOf(job))
    answers.push(withBenefitOfDoubt(job, await answerAmong(job, question, quotable)));

  const given = ["answers", "near"].flatMap((fit) => answers.filter((answer) => answer.fit === fit));
  if (given.length === 0) return [];
  reportGaps(job, answers);
  return (brief ? writeBrief : writeReport)(job, given);
}
