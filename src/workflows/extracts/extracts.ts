import { inLanguage } from "../../core/language.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { RunContext } from "../../core/run-context.ts";
import { type Excerpt, findExcerpts } from "../../search/relevance/excerpts.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { withoutEchoedLines } from "../../tools/echo.ts";
import type { Part } from "../grounding/assemble.ts";
import { quoteExcerpt } from "./quoting.ts";

const MOST_BEST_MATCHES = 3;
const NEARLY_THE_BEST = 0.8;
const MOST_SOURCES = 10;
const MOST_FROM_A_SOURCE = 3;
const MOST_BRIEF_MATCHES = 2;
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

/** The best few for each clause of the question, in the order that it asks them. */
function bestOf(excerpts: readonly Excerpt[], most: number): Excerpt[] {
  const close = excerpts.filter(({ score }, place) => place === 0 || score >= NEARLY_THE_BEST);
  const clauses = [...new Set(close.map(({ clause }) => clause))].sort();
  return clauses.flatMap((clause) =>
    close.filter((excerpt) => excerpt.clause === clause).slice(0, Math.ceil(most / clauses.length)),
  );
}

function writeBrief(question: string, excerpts: readonly Excerpt[], lang: string): Part[] {
  const best = bestOf(excerpts, MOST_BRIEF_MATCHES);
  const parts: Part[] = [
    `*${inLanguage(lang, LABELS).briefNote}*

`,
  ];
  let room = MOST_BRIEF_SENTENCES;
  for (const [place, excerpt] of best.entries()) {
    const clausesToCome = new Set(best.slice(place).map(({ clause }) => clause)).size - 1;
    // It may lose the sentences that go on from its best one, but not those that lead up to it.
    const units = excerpt.units.slice(0, Math.max(excerpt.core + 1, room - clausesToCome));
    if (place > 0 && units.length > room) continue;
    parts.push(...quoteExcerpt(question, { ...excerpt, units }));
    room -= units.length;
  }
  return parts;
}

function writeReport(question: string, excerpts: readonly Excerpt[], lang: string): Part[] {
  const labels = inLanguage(lang, LABELS);
  const best = bestOf(excerpts, MOST_BEST_MATCHES);
  const sources = new Set([...new Set(excerpts.map(({ evidence }) => evidence.source.uri))].slice(0, MOST_SOURCES));
  const sections = [...sources].flatMap((uri) => {
    const rest = excerpts.filter((excerpt) => excerpt.evidence.source.uri === uri && !best.includes(excerpt));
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
  const quotable = evidence.map((item) => withoutEchoedLines(item, request.input));
  const write = brief ? writeBrief : writeReport;
  return write(request.input, findExcerpts(request.input, quotable), request.lang);
}
