import { highlights, mayCutRows } from "../../analysis/results/highlights.ts";
import { inLanguage } from "../../core/language.ts";
import { distinctBy } from "../../core/lists.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Table } from "../../core/table.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { extractParts } from "../extracts/extracts.ts";
import { assemble, isClaim, markdownOf, type TextPart } from "../grounding/assemble.ts";
import { groundParts } from "../grounding/ground.ts";
import { draftOf } from "../grounding/parts.ts";
import { reopen } from "../grounding/reopen.ts";
import { nothingFound } from "../kit/delivery.ts";
import { writeDraft } from "../kit/drafting.ts";
import { presentEarlier } from "../kit/prompting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { TableJob } from "../kit/table-session.ts";
import { canSearch, type Outcome } from "../kit/workflow.ts";
import { type EarlierWork, handOver, workToRevise } from "./handover.ts";
import { sourceFiles } from "./inputs.ts";
import { inspect, openGaps } from "./inspection.ts";
import { matchedRequest } from "./matcher.ts";
import { noResult } from "./messages.ts";
import { titleFromRequest } from "./own-words.ts";
import { presentPrompt } from "./prompts.ts";
import { Appendix, tablesRead } from "./reporting/appendix.ts";
import { type Exhibit, withExhibits } from "./reporting/exhibits.ts";
import { keepRuntime } from "./script.ts";
import type { AnalyzeState, AnalyzeUpdate } from "./state.ts";

/** A single row of more figures than this, as a test gives, reads better in its table alone. */
const MOST_TOLD = 4;

async function exhibitsOf({ results, evidence }: AnalyzeState, { run, session }: TableJob): Promise<Exhibit[]> {
  const labelled = run.ledger.label(evidence);
  const exhibits = results.map(async (result) => {
    const { tables, lineage } = await session.recall(run, result);
    const [table, label] = [tables[result.index], labelled.find(({ hash }) => hash === result.evidence)?.label];
    return table && label ? [{ result, table, lineage, label }] : [];
  });
  return (await Promise.all(exhibits)).flat();
}

/** The writer's title and findings, checked against the results' cells and the sources' words. */
async function writeFindings(
  state: AnalyzeState,
  job: TableJob,
  evidence: LabelledEvidence[],
  revised?: EarlierWork,
): Promise<TextPart[]> {
  const { run, earlier } = job;
  if (!job.models.writer || (state.byCode && state.byCode !== "answer")) return [];
  const gaps = openGaps(job, state, await inspect(job, state)).map(({ message }) => message);
  const methods = state.results.map(({ title, analysis }) =>
    [title, analysis.code, ...(analysis.notes ?? [])].join("\n"),
  );
  const material = [
    ...evidence.map(presentEvidence),
    `How it was computed (not evidence):\n${[...new Set(methods)].join("\n\n")}`,
    (revised ? undefined : presentEarlier(earlier)) ?? "",
  ];
  const prompt = presentPrompt(run.request, state, material.filter(Boolean), gaps, revised);
  const written = await byModelOr(
    job,
    "writer",
    (model) => writeDraft(run, model, prompt),
    () => revised?.draft ?? "",
  );
  const draft = written.replace(/!\[[^\]]*\]\([^)]*\)/g, "").trim();
  // A sentence that a revision leaves as it is keeps its ruling, as long as the results that it cites still stand.
  const labels = evidence.map(({ label }) => label);
  const settled = revised && earlier ? reopen(earlier.result).checked : [];
  const checked = settled.filter(({ against }) => against.every((label) => labels.includes(label)));
  return draft ? groundParts(job, { draft, evidence, checked }) : [];
}

/** What code can say in a writer's place: each result's outline, and the sources' own words on the causes. */
async function summary(
  job: TableJob,
  state: AnalyzeState,
  exhibits: readonly Exhibit[],
  background: LabelledEvidence[],
): Promise<TextPart[]> {
  const { lang } = job.run.request;
  if (state.byCode === "overview") {
    const caution = {
      en: "*This is an overview of the data. It does not answer the request.*",
      ja: "*以下はデータの概観で、依頼への回答ではありません。*",
    };
    return [{ computed: inLanguage(lang, caution) }];
  }
  const isWorthTelling = ({ table }: Exhibit): boolean => table.rows.length > 1 || table.columns.length <= MOST_TOLD;
  const outlines = exhibits
    .filter(isWorthTelling)
    .flatMap(({ result, table, label }) =>
      highlights({ ...table, isCut: mayCutRows(result.analysis.code) }, lang).flatMap((computed): TextPart[] => [
        { computed, cites: [label] },
        "\n\n",
      ]),
    );
  const extracts = background.length > 0 ? await extractParts(job, background, { brief: true }) : [];
  const heading = inLanguage(lang, { en: "What the sources say", ja: "資料の記述" });
  return [...outlines, ...(extracts.some(isClaim) ? [`## ${heading}\n\n`, ...extracts] : [])];
}

async function withoutResult(state: AnalyzeState, job: TableJob, appendix: Appendix, title: string): Promise<Outcome> {
  const { run, session } = job;
  const { lang } = run.request;
  if ((await session.list(run)).tables.length === 0 && canSearch(job)) {
    const outcome = nothingFound(job, state.searched);
    return { ...outcome, text: title + outcome.text };
  }
  // The data may well hold the answer when it is the code that failed, or the request that was not understood.
  const found = state.failures.length > 0 || state.suggestion !== null;
  if (state.missing.length === 0 && !found) run.gap(noResult.notice(lang, {}));
  const command = state.suggestion ? appendix.command(state.suggestion) : [];
  const parts = [title, { computed: noResult.notice(lang, {}).message }, ...(await appendix.profile()), ...command];
  return { found, ...assemble(parts, run.ledger.label(appendix.hashes), lang) };
}

function asTable({ result, table }: Exhibit): Table {
  const source = { uri: `query:${result.name}`, title: result.title };
  return { ...table, name: result.name, title: result.title, source, notes: [] };
}

export async function present(state: AnalyzeState, job: TableJob): Promise<AnalyzeUpdate> {
  const { run, session } = job;
  const { input, lang } = run.request;
  const revised = await workToRevise(job);
  const requests = [...(revised?.requests ?? []), state.byCode ? await matchedRequest(state, job) : input];
  const exhibits = await exhibitsOf(state, job);
  const appendix = new Appendix(state, job, exhibits);
  const title = `# ${escapeMarkdown(titleFromRequest(requests[0] ?? input))}\n\n`;
  const handOverWith = (draft: string): Promise<void> => {
    const analyses = distinctBy(state.results, ({ step }) => step).map(({ analysis }) => analysis);
    return handOver(run, state.inputs, exhibits.map(asTable), {
      requests,
      analyses,
      background: state.background,
      draft,
    });
  };
  if (exhibits.length === 0) {
    await handOverWith("");
    return { outcome: await withoutResult(state, job, appendix, title) };
  }

  const among = (hashes: readonly string[]): LabelledEvidence[] =>
    run.ledger.label(state.evidence).filter(({ hash }) => hashes.includes(hash));
  const background = among(state.background);
  const written = await writeFindings(
    state,
    job,
    [...among(state.results.map(({ evidence }) => evidence)), ...background],
    revised,
  );
  const claims = written.filter(isClaim);
  const stands = claims.some(
    ({ status, form, markdown }) => status === "supported" && form !== "heading" && markdown !== null,
  );
  const findings = stands
    ? written
    : [...(await summary(job, state, exhibits, background)), ...claims.map((claim) => ({ ...claim, markdown: null }))];
  const rejectedProse = stands
    ? []
    : claims.map(({ text, problems }) => `${text} (${problems.map(({ message }) => message).join("; ")})`);
  const hasTitle = /^\s*# \S/.test(findings.map(markdownOf).join(""));
  await handOverWith(stands ? draftOf(written) : "");

  const parts = [
    ...withExhibits([...(hasTitle ? [] : [title]), ...findings], exhibits, lang),
    ...(await appendix.methods()),
    ...(state.byCode ? await appendix.profile() : []),
    ...(state.suggestion ? appendix.command(state.suggestion) : []),
  ];
  const files = [
    ...state.results.flatMap((result) => result.files),
    ...(await keepRuntime(job, state.results)),
    ...sourceFiles(state.inputs, tablesRead(exhibits, (await session.list(run)).tables)),
  ];
  const deliverable = assemble(parts, run.ledger.label(appendix.hashes), lang);
  return { outcome: { found: true, files, ...deliverable }, evidence: appendix.hashes, rejectedProse };
}
