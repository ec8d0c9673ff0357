import { pathToFileURL } from "node:url";
import { isAbout } from "../../../analysis/matching/match.ts";
import { previewTable } from "../../../analysis/material.ts";
import type { SourceDocument } from "../../../core/passage.ts";
import type { Table } from "../../../core/table.ts";
import { sortDocs } from "../../../search/docs.ts";
import { tablesOf } from "../../../tools/replies.ts";
import { gather, interleave } from "../../kit/gathering.ts";
import { bullets, lines, section } from "../../kit/prompting.ts";
import { byModelOr } from "../../kit/stand-in.ts";
import type { TableJob } from "../../kit/table-session.ts";
import { branchOf, type Job } from "../../kit/workflow.ts";
import { TOOL_RULES } from "../../tool-use/session.ts";
import { consultTools } from "../../tool-use/use.ts";
import { keepTables } from "../inputs.ts";
import { replyCut } from "../messages.ts";
import { Choice, tablesPrompt } from "../prompts.ts";
import type { AnalyzeState, AnalyzeUpdate } from "../state.ts";
import { findBackground } from "./background.ts";
import { chooseLinks, chosen, findLinks } from "./links.ts";
import { open, openText } from "./open.ts";
import { rowsFromProse } from "./prose.ts";

const MOST_OF_A_REPLY = 3;
const MOST_DOCUMENTS = 6;
const MOST_CANDIDATES = 30;
const MOST_TABLES = 4;
const DATA_FILE = /\.(csv|tsv|xlsx?|ods|jsonl?)$/i;

/** The rows in the replies of the user's tools. Code reads them from each whole reply, so no model copies a figure. */
async function tablesFromTools(state: AnalyzeState, job: Job): Promise<Table[]> {
  const { run } = job;
  const { input, lang } = run.request;
  const called = await consultTools(job, {
    system: `You fetch data for an analyst. Call the tools that return the rows that the request needs, for its whole period, in as few calls as you can. Each reply becomes a table in full, even when you are shown only part of it. Compute nothing.
${TOOL_RULES}`,
    task: lines(
      section("What is needed", bullets(state.searches)),
      section("The reviewer's advice", state.advice),
      section("Request", input),
    ),
  });
  const replies = called?.replies ?? [];
  for (const { source } of replies.filter(({ isCut }) => isCut)) run.gap(replyCut.notice(lang, { tool: source.title }));
  const tables = await Promise.all(replies.map((reply) => tablesOf(reply, input, lang)));
  return tables.flatMap((ofReply) => ofReply.slice(0, MOST_OF_A_REPLY));
}

function holdsFigures({ columns, rows }: Table): boolean {
  return rows.length > 0 && columns.some(({ type }) => type === "integer" || type === "number");
}

/** The user's documents that bear on the searches, and those that they named as pages or data files. */
async function ownDocuments(job: TableJob, searches: readonly string[]): Promise<string[]> {
  const { docs = [] } = job.run.request.options;
  if (docs.length === 0) return [];
  const { urls, paths } = sortDocs(docs);
  const hits = await gather(branchOf(job, "docs"), searches);
  const found = hits.map(({ source }) => source.uri).filter((uri) => uri.startsWith("file:"));
  const named = paths.filter((path) => DATA_FILE.test(path)).map((path) => pathToFileURL(path).href);
  return [...urls, ...[...new Set([...named, ...found])].slice(0, MOST_DOCUMENTS)];
}

/** Tables in the documents and in the pages that a search finds, then in the files that those link to. */
async function findTables(
  state: AnalyzeState,
  job: TableJob,
): Promise<{ tables: Table[]; pages: SourceDocument[]; opened: string[] }> {
  const opened: string[] = [];
  const isNew = (address: string): boolean => !state.opened.includes(address) && !opened.includes(address);
  const openAll = (addresses: readonly string[]): Promise<Awaited<ReturnType<typeof open>>[]> => {
    const fresh = [...new Set(addresses)].filter(isNew);
    opened.push(...fresh);
    return Promise.all(fresh.map((address) => open(job, address)));
  };

  const [own, links] = await Promise.all([ownDocuments(job, state.searches), findLinks(job, state.searches)]);
  const first = await openAll([
    ...own,
    ...(await chooseLinks(
      state,
      job,
      links.filter(({ url }) => isNew(url)),
      "results",
    )),
  ]);
  const pages = first.flatMap(({ page }) => page ?? []);
  const onward = pages.flatMap((page) => page.links).filter(({ url }) => isNew(url));
  const second = await openAll(await chooseLinks(state, job, onward, "page"));

  const texts = state.searched.length === 0 ? sortDocs(job.run.request.options.docs ?? []).texts : [];
  const lists = [...[...second, ...first].map(({ tables }) => tables), ...(await Promise.all(texts.map(openText)))];
  return {
    tables: interleave(lists.map((tables) => tables.filter(holdsFigures))),
    pages: [...pages, ...second.flatMap(({ page }) => page ?? [])],
    opened,
  };
}

/** Those of the tables that hold the very series that was requested. */
async function chooseTables(state: AnalyzeState, job: TableJob, found: readonly Table[]): Promise<Table[]> {
  const { run } = job;
  const described = found.map((table) => ({
    of: table,
    source: table.source,
    text: [table.title, ...table.columns.map(({ name }) => name)].join(" "),
  }));
  const ranked =
    found.length > 1 ? (await job.relevance.rank(run, run.request.input, described)).map(({ of }) => of) : found;
  const matching = ranked.filter((table) => isAbout(run.request, table));
  const tables = [...new Set([...matching, ...ranked])].slice(0, MOST_CANDIDATES);
  if (tables.length === 0) return [];
  const prompt = tablesPrompt(
    run.request,
    state,
    tables.map((table, index) => previewTable(table, `T${index + 1}`)),
  );
  const picked = await byModelOr(
    job,
    "researcher",
    async (model) => chosen(tables, (await model.structured(run, prompt, Choice)).ids, "T"),
    () => matching,
  );
  return picked.slice(0, MOST_TABLES);
}

/** Looks for tables and files first. Only when there are none does it take rows from prose. */
export async function research(state: AnalyzeState, job: TableJob): Promise<AnalyzeUpdate> {
  await job.sources?.open(job.run.branch("open"));
  const background = state.visits.researcher === 1 ? await findBackground(branchOf(job, "reasons"), state.reasons) : [];
  if (state.searches.length === 0) return { background, evidence: background };
  const [{ tables: candidates, pages, opened }, replied] = await Promise.all([
    findTables(state, job),
    tablesFromTools(state, branchOf(job, "tools")),
  ]);
  const tables = [...replied.filter(holdsFigures), ...(await chooseTables(state, job, candidates))];
  const prose = tables.length > 0 ? undefined : await rowsFromProse(state, job, pages);
  return {
    inputs: await keepTables(job, prose ? [prose.table] : tables),
    evidence: [...(prose?.evidence ?? []), ...background],
    background,
    searches: [],
    searched: state.searches,
    opened,
  };
}
