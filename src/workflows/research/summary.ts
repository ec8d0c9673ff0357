// The last pass over a deep report: its title, summary and conclusion, from the sections as they survived.
import { estimateTokens } from "../../models/fit.ts";
import { type ClaimPart, isClaim, type TextPart } from "../grounding/assemble.ts";
import { groundParts } from "../grounding/ground.ts";
import { draftOf, omit } from "../grounding/parts.ts";
import { orExtracts } from "../kit/delivery.ts";
import { bullets, lines, listItem } from "../kit/prompting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import { takeCharts } from "./charts.ts";
import { finish } from "./finish.ts";
import { countSupport } from "./independence.ts";
import { aimFor } from "./length.ts";
import { labelsIn, sectionsMissing } from "./messages.ts";
import { Framing, framingPrompt } from "./prompts/writer.ts";
import { BODY_SHARE } from "./sections.ts";
import type { ResearchState, ResearchUpdate, WrittenSection } from "./state.ts";

function isShown(part: TextPart): part is ClaimPart {
  return isClaim(part) && part.markdown !== null;
}

function isProved(part: TextPart): boolean {
  return isShown(part) && part.status === "supported";
}

/** A section as the editor reads it: without its unconfirmed facts, and with a number before each sentence. */
function numbered({ parts }: WrittenSection, sentences: readonly ClaimPart[]): string {
  return draftOf(
    parts.flatMap((part) => {
      if (!isShown(part)) return part;
      if (part.kind === "fact" && part.status !== "supported") return [];
      return sentences.includes(part) ? [`{${sentences.indexOf(part) + 1}} `, part] : part;
    }),
  ).trim();
}

/** The sentences to drop. Each is said by another that stays, and that is proved if it was. */
function repeatsAmong(sentences: readonly ClaimPart[], proposed: Framing["repeats"]): Set<ClaimPart> {
  const [dropped, relied] = [new Set<ClaimPart>(), new Set<ClaimPart>()];
  for (const { drop, sameAs } of proposed) {
    const [repeat, original] = [sentences[drop - 1], sentences[sameAs - 1]];
    if (!repeat || !original || repeat === original || dropped.has(original) || relied.has(repeat)) continue;
    if (isProved(repeat) && !isProved(original)) continue;
    dropped.add(repeat);
    relied.add(original);
  }
  return dropped;
}

function under(heading: string, markdown: string | undefined): string {
  return markdown?.trim() ? `## ${heading}\n\n${takeCharts(markdown).draft.trim()}\n` : "";
}

function frame(state: ResearchState, job: Job, sentences: readonly ClaimPart[]): Promise<Framing | undefined> {
  const body = state.sections.map((section) => numbered(section, sentences)).filter(Boolean);
  const aim = aimFor(state, job, { share: 1 - BODY_SHARE, materialTokens: estimateTokens(body.join("")) / 4 });
  const prompt = framingPrompt(state, job, body, aim);
  return byModelOr<Framing | undefined>(
    job,
    "writer",
    (model) => model.structured(job.run, prompt, Framing),
    () => undefined,
  );
}

export async function summarize(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const { run } = job;
  const { lang } = run.request;
  const labels = labelsIn(lang);
  const evidence = run.ledger.label(state.evidence);
  const written = state.sections.flatMap(({ parts }) => [...parts, "\n\n"]);
  if (!written.some(isProved)) return finish(state, job, { parts: await orExtracts(job, written, evidence) });

  const delivered = state.sections.filter(({ parts }) => parts.some(isShown)).map(({ title }) => title);
  const promised = run.request.options.approve ? state.outline : state.sections;
  const titles = promised.map(({ title }) => title).filter((title) => !delivered.includes(title));
  if (titles.length > 0) run.gap(sectionsMissing.notice(lang, { titles }));

  const sentences = written.filter(isShown).filter(({ form }) => form === "sentence");
  const framing = await frame(state, job, sentences);
  const open = framing?.open ?? [];
  const front = under(labels.summary, framing?.summary);
  const back = lines(
    under(labels.conclusion, framing?.conclusion),
    under(labels.unknown, bullets(open.map(({ point }) => listItem(point)))),
  );
  const [summary, conclusion, support] = await Promise.all([
    groundParts(branchOf(job, "summary"), { draft: front, evidence }),
    groundParts(branchOf(job, "conclusion"), { draft: back, evidence }),
    countSupport(branchOf(job, "support"), front, evidence),
  ]);

  const repeats = repeatsAmong(sentences, framing?.repeats ?? []);
  const body = state.sections.flatMap(({ parts }) => [...omit(parts, (claim) => repeats.has(claim)), "\n\n"]);
  return finish(state, job, {
    title: framing?.title,
    parts: [...summary, "\n\n", ...body, ...conclusion],
    support,
    charts: state.sections.flatMap(({ charts }) => charts),
    unanswered: open.filter(({ asked }) => asked).map(({ point }) => point),
  });
}
