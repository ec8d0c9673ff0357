import { inLanguage } from "../../core/language.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { RunContext } from "../../core/run-context.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import type { Part } from "../grounding/assemble.ts";
import { type Excerpt, findExcerpts } from "./excerpts.ts";
import { quoteExcerpt } from "./quoting.ts";

const MOST_BEST_MATCHES = 3;
const NEARLY_THE_BEST = 0.8;
const MOST_SOURCES = 10;
const MOST_FROM_A_SOURCE = 3;
const MOST_BRIEF_SENTENCES = 3;

const LABELS = {
  en: {
    note: "Extracts: the sources' own words, chosen by how well they match the question. No model wrote them.",
    briefNote: "Extracts from the sources:",
    best: "Best matches",
    more: "More from the sources",
  },
  ja: {
    note: "抜粋：質問によく合う箇所を、資料の原文のまま載せています。モデルが書いた文章ではありません。",
    briefNote: "資料からの抜粋：",
    best: "質問に最も近い記述",
    more: "資料ごとの関連する記述",
  },
};

/** The best sentences or rows, verbatim and best first. One that leans on the sentence before comes after it. */
export function pickExtracts(
  question: string,
  evidence: readonly LabelledEvidence[],
  { limit = 10 }: { limit?: number } = {},
): { label: string; quote: string }[] {
  return findExcerpts(question, evidence)
    .flatMap(({ evidence: { label }, units }) => units.map(({ quote }) => ({ label, quote })))
    .slice(0, limit);
}

function bestOf(excerpts: readonly Excerpt[]): Excerpt[] {
  const bar = NEARLY_THE_BEST * (excerpts[0]?.score ?? 0);
  return excerpts.filter(({ score }) => score >= bar).slice(0, MOST_BEST_MATCHES);
}

function writeBrief(question: string, excerpts: readonly Excerpt[], lang: string): Part[] {
  const parts: Part[] = [`*${inLanguage(lang, LABELS).briefNote}*\n\n`];
  let room = MOST_BRIEF_SENTENCES;
  for (const [place, excerpt] of bestOf(excerpts).entries()) {
    if (place > 0 && excerpt.units.length > room) break;
    parts.push(...quoteExcerpt(question, { ...excerpt, units: excerpt.units.slice(0, room) }));
    room = Math.max(0, room - excerpt.units.length);
  }
  return parts;
}

function writeReport(question: string, excerpts: readonly Excerpt[], lang: string): Part[] {
  const labels = inLanguage(lang, LABELS);
  const best = bestOf(excerpts);
  const sources = new Set([...new Set(excerpts.map(({ evidence }) => evidence.source.uri))].slice(0, MOST_SOURCES));
  const sections = [...sources].flatMap((uri) => {
    const rest = excerpts.slice(best.length).filter(({ evidence }) => evidence.source.uri === uri);
    if (!rest[0]) return [];
    const quoted = rest.slice(0, MOST_FROM_A_SOURCE).flatMap((excerpt) => quoteExcerpt(question, excerpt));
    return [`### ${escapeMarkdown(rest[0].evidence.source.title)}\n\n`, ...quoted];
  });
  return [
    `*${labels.note}*\n\n## ${labels.best}\n\n`,
    ...best.flatMap((excerpt) => quoteExcerpt(question, excerpt)),
    ...(sections.length > 0 ? [`## ${labels.more}\n\n`, ...sections] : []),
  ];
}

/** A report's body, made of the sources' own words. With `brief`, an answer of at most three sentences. */
export function extractParts(
  { request }: RunContext,
  evidence: readonly LabelledEvidence[],
  { brief = false }: { brief?: boolean } = {},
): Part[] {
  const write = brief ? writeBrief : writeReport;
  return write(request.input, findExcerpts(request.input, evidence), request.lang);
}
