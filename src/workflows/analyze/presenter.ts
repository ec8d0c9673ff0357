import { inLanguage } from "../../core/language.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Table } from "../../core/table.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { assemble, isClaim, type Part } from "../grounding/assemble.ts";
import { groundParts } from "../grounding/ground.ts";
import { nothingFound } from "../kit/delivery.ts";
import { writeDraft } from "../kit/drafting.ts";
import { presentEarlier } from "../kit/prompting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { TableJob } from "../kit/table-session.ts";
import { canSearch, type Outcome } from "../kit/workflow.ts";
import { handOver, sourceFiles } from "./inputs.ts";
import { inspect, openGaps } from "./inspection.ts";
import { titleFromRequest } from "./own-words.ts";
import { presentPrompt } from "./prompts.ts";
import { Body } from "./reporting/body.ts";
import { keepRuntime } from "./script.ts";
import type { AnalyzeState, AnalyzeUpdate } from "./state.ts";

/** The writer's findings, checked against the results' cells. Code places the title and the charts. */
async function writeFindings(
  state: AnalyzeState,
  job: TableJob,
  evidence: LabelledEvidence[],
  method: string,
): Promise<Part[]> {
  const { run } = job;
  if (!job.models.writer) return [];
  const gaps = openGaps(run, state, await inspect(job, state)).map(({ message }) => message);
  const material = [
    ...evidence.map(presentEvidence),
    `How it was computed (not evidence):\n${method}`,
    presentEarlier(job.earlier) ?? "",
  ];
  const prompt = presentPrompt(run.request, state, material.filter(Boolean), gaps);
  const draft = await byModelOr(
    job,
    "writer",
    (model) => writeDraft(run, model, prompt),
    () => "",
  );
  const prose = draft.replace(/^\s*# .*\n|!\[[^\]]*\]\([^)]*\)/g, "").trim();
  return prose ? groundParts(job, { draft: prose, evidence }) : [];
}

async function withoutResult(state: AnalyzeState, job: TableJob, body: Body, title: string): Promise<Outcome> {
  const { run, session } = job;
  const { lang } = run.request;
  if ((await session.list(run)).tables.length === 0 && canSearch(job)) {
    const outcome = nothingFound(job, state.searched);
    return { ...outcome, text: title + outcome.text };
  }
  const message = inLanguage(lang, {
    en: "What was asked for could not be computed from the data, so there is no result.",
    ja: "依頼された内容をデータから計算できなかったため、結果はありません。",
  });
  // The data may well hold the answer when it is the code that failed.
  const found = state.failures.length > 0;
  if (!found) run.gap({ code: "no_evidence", message });
  const parts = [title, message, ...(await body.profile())];
  return { found, ...assemble(parts, body.evidence(), lang) };
}

export async function present(state: AnalyzeState, job: TableJob): Promise<AnalyzeUpdate> {
  const { run } = job;
  const { input, lang } = run.request;
  const title = `# ${escapeMarkdown(titleFromRequest(input))}\n\n`;
  const body = await Body.of(state, job);
  if (state.results.length === 0) {
    return { outcome: await withoutResult(state, job, body, title), evidence: body.hashes };
  }

  const { parts: sections, method } = await body.results();
  const citable = [...state.results.map((result) => result.evidence), ...(state.crossCheck ?? [])];
  const written = await writeFindings(
    state,
    job,
    body.evidence().filter(({ hash }) => citable.includes(hash)),
    method,
  );
  const claims = written.filter(isClaim);
  const stands = claims.some(({ status, markdown }) => status === "supported" && markdown !== null);
  const findings = stands ? written : [...body.summary(), ...claims.map((claim) => ({ ...claim, markdown: null }))];
  const closing = state.byCode ? [...(await body.profile()), ...(await body.command())] : [];
  const rejectedProse = stands
    ? []
    : claims.map(({ text, problems }) => `${text} (${problems.map(({ message }) => message).join("; ")})`);

  const tables = body.shown.map(({ result, table }): Table => {
    const source = { uri: `query:${result.name}`, title: result.title };
    return { ...table, name: result.name, title: result.title, source, notes: [] };
  });
  await handOver(run, state.inputs, tables);
  const read = body.shown.flatMap(({ lineage }) => lineage.tables.map(({ name }) => name));
  const files = [
    ...state.results.flatMap((result) => result.files),
    ...(await keepRuntime(job, state.results)),
    ...sourceFiles(state.inputs, read),
  ];
  const deliverable = assemble([title, ...findings, ...sections, ...closing], body.evidence(), lang);
  return { outcome: { found: true, files, ...deliverable }, evidence: body.hashes, rejectedProse };
}
