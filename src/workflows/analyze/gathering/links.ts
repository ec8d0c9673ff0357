import { quoteSource } from "../../../analysis/material.ts";
import { BudgetError, SourceError } from "../../../core/errors.ts";
import { distinctBy } from "../../../core/lists.ts";
import { reword } from "../../../core/messages.ts";
import type { Link } from "../../../core/passage.ts";
import { rankByWords } from "../../../search/relevance/words.ts";
import { searchFailed } from "../../../search/web/messages.ts";
import { interleave } from "../../kit/gathering.ts";
import { byModelOr } from "../../kit/stand-in.ts";
import type { Job } from "../../kit/workflow.ts";
import { Choice, linksPrompt } from "../prompts.ts";
import type { AnalyzeState } from "../state.ts";

const MOST_OFFERED = 40;
const MOST_OPENED = 4;
const DOWNLOAD = /\.(csv|tsv|xlsx?|ods|jsonl?)(\?|$)|\b(csv|excel|xlsx?|ods)\b|エクセル/i;

/** The items that a model chose by id. Whatever else it wrote is ignored, so it can never compose an address. */
export function chosen<T>(items: readonly T[], ids: readonly string[], letter: string): T[] {
  const numbers = ids.map((id) => Number(new RegExp(`^\\W*${letter}(\\d+)\\W*$`, "i").exec(id)?.[1]));
  return [...new Set(numbers)].flatMap((number) => items[number - 1] ?? []);
}

/** What the web search finds for the queries. A search that fails is a gap. */
export async function findLinks({ run, web }: Job, queries: readonly string[]): Promise<Link[]> {
  if (web.services.length === 0) return [];
  const lists = queries.map(async (query, index) => {
    try {
      return await web.find(run.branch(`find${index}`), query);
    } catch (error) {
      if (!(error instanceof SourceError || error instanceof BudgetError)) throw error;
      const { lang } = run.request;
      const cause = reword(error, lang, { advice: true });
      run.gap(error instanceof BudgetError ? cause : searchFailed.notice(lang, { cause }));
      return [];
    }
  });
  return interleave(await Promise.all(lists));
}

function isDownload({ url, text }: Link): boolean {
  return DOWNLOAD.test(url) || DOWNLOAD.test(text);
}

/** The addresses worth opening, among a search's results or a page's own links. Files come first. */
export async function chooseLinks(
  state: AnalyzeState,
  job: Job,
  all: readonly Link[],
  from: "results" | "page",
): Promise<string[]> {
  const { run } = job;
  const distinct = distinctBy(all, (link) => link.url)
    .filter(({ url }) => /^https?:/i.test(url) && URL.canParse(url))
    .map((link) => ({ ...link, isFile: isDownload(link), source: { uri: link.url, title: link.url }, score: 1 }));
  // A search has ranked its results already.
  const ranked = from === "page" ? rankByWords([run.request.input, ...state.searches].join(" "), distinct) : distinct;
  const links = ranked
    .filter(({ score, isFile }) => isFile || score > 0)
    .sort((a, b) => Number(b.isFile) - Number(a.isFile))
    .slice(0, MOST_OFFERED);
  if (links.length === 0) return [];

  const offered = links.map(({ url, text }, index) =>
    quoteSource(`L${index + 1}`, { uri: url, title: text.slice(0, 200) }, url.slice(0, 200)),
  );
  const picked = await byModelOr(
    job,
    "researcher",
    async (model) =>
      chosen(
        links,
        (await model.structured(run, linksPrompt(run.request, state, offered, MOST_OPENED), Choice)).ids,
        "L",
      ),
    () => links.filter(({ isFile }) => isFile || from === "results"),
  );
  return picked.slice(0, MOST_OPENED).map(({ url }) => url);
}
