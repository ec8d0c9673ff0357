import { inLanguage } from "../../core/language.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { RunContext } from "../../core/run-context.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { calculationsIn } from "../../tools/calculator.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import { extractParts } from "../extracts/extracts.ts";
import { assemble, isClaim, type TextPart } from "../grounding/assemble.ts";
import { groundParts, groundsOf } from "../grounding/ground.ts";
import { inventsNothing } from "../grounding/rules.ts";
import { groundOrExtract, nothingFound, saysSomething } from "../kit/delivery.ts";
import { materialFor } from "../kit/prompting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { answerMiscalculated, stepsFailed } from "./messages.ts";
import { Answer, answerPrompt } from "./prompts.ts";
import { hasFailed } from "./schedule.ts";
import type { SolveState, SolveUpdate } from "./state.ts";

export async function answer(state: SolveState, job: Job): Promise<SolveUpdate> {
  const { run } = job;
  // With nothing to write from, a model would write from memory.
  if (state.evidence.length === 0) return { answered: "nothing" };
  const prompt = answerPrompt(run.request, state.done, materialFor(job, state.evidence));
  return byModelOr<SolveUpdate>(
    job,
    "writer",
    async (model) => {
      const { answer, answered } = await model.structured(run, prompt, Answer);
      return { draft: answer.trim(), answered };
    },
    () => ({}),
  );
}

const isCalculation = (item: LabelledEvidence): boolean => calculationsIn([item]).length > 0;

/** What the calculator gave, as claims. Each was traced to its sources when it was made. */
function calculationParts(run: RunContext, evidence: readonly LabelledEvidence[]): TextPart[] {
  const grounds = groundsOf(run, { evidence });
  return evidence.filter(isCalculation).flatMap(({ label, text: whole, derivation: calculation }): TextPart[] => {
    // A constant, such as the 3 of an average, has no source and may stand only in the claim's calculation.
    const result = inLanguage(run.request.lang, { en: "Result: ", ja: "計算結果: " }) + whole.split(" = ").at(-1);
    const text = [whole, result].find((line) => inventsNothing(splitStatements(escapeMarkdown(line)), grounds));
    if (!text) return [];
    const ruling = { status: "supported", kind: "fact", calculation } as const;
    const quotes = [{ label, quote: whole }];
    const markdown = escapeMarkdown(text);
    return ["\n\n", { ...ruling, quotes, problems: [], text, markdown, form: "sentence", checkedBy: ["rules"] }];
  });
}

/** In place of an answer: the sources' own words, and the sums that were done on them. */
async function standIn(job: Job, evidence: readonly LabelledEvidence[]): Promise<TextPart[]> {
  const read = evidence.filter((item) => !isCalculation(item));
  return [...(await extractParts(job, read)), ...calculationParts(job.run, evidence)];
}

/** With only the user's own figures to go on, no wording can be confirmed: what counts is that code did the sum. */
function settled(part: TextPart, evidence: readonly LabelledEvidence[]): TextPart {
  if (!isClaim(part) || part.status !== "unchecked" || !part.calculation) return part;
  if (part.readBy === "judge" || part.figures?.some(({ status }) => status === "open")) return part;
  const done = evidence.filter(({ derivation = "" }) => part.calculation?.includes(derivation));
  return {
    ...part,
    status: "supported",
    problems: [],
    quotes: done.map(({ label, text }) => ({ label, quote: text })),
  };
}

async function groundArithmetic(job: Job, draft: string, evidence: LabelledEvidence[]): Promise<TextPart[]> {
  const parts = (await groundParts(job, { draft, evidence })).map((part) => settled(part, evidence));
  const computed = parts.filter(isClaim).filter(({ markdown, calculation }) => markdown !== null && calculation);
  if (computed.some(({ status }) => status === "supported")) return parts;
  if (draft && computed.length === 0) job.run.gap(answerMiscalculated.notice(job.run.request.lang, {}));
  return [...parts, ...calculationParts(job.run, evidence)];
}

/** A failed step is missing from the answer if the writer says that something is, or if nothing was found after it. */
function noteMissing({ done, answered }: SolveState, run: RunContext, evidence: readonly LabelledEvidence[]): void {
  const lastFind = Math.max(0, ...done.filter((step) => step.evidence.length > 0).map(({ wave }) => wave));
  const failed = done.filter((step) => hasFailed(step) && (answered === "part" || step.wave >= lastFind));
  if (failed.length === 0 && answered === "all") return;
  const grounds = groundsOf(run, { evidence });
  const tasks = failed.map(({ task }) => task).filter((task) => inventsNothing(splitStatements(task), grounds));
  run.gap(stepsFailed.notice(run.request.lang, { tasks }));
}

function groundAnswer(
  { draft, answered }: SolveState,
  job: Job,
  evidence: LabelledEvidence[],
): Promise<TextPart[]> | [] {
  if (answered === "nothing") return [];
  if (evidence.every(isCalculation)) return groundArithmetic(job, draft, evidence);
  return groundOrExtract(job, { draft, evidence }, { extracts: () => standIn(job, evidence) });
}

export async function deliver(state: SolveState, job: Job): Promise<SolveUpdate> {
  const { run } = job;
  const evidence = run.ledger.label(state.evidence);
  const parts = await groundAnswer(state, job, evidence);
  if (!saysSomething(parts)) {
    const tried = state.done.flatMap(({ calls }) => calls.map(({ call }) => call));
    return { outcome: nothingFound(job, tried) };
  }
  noteMissing(state, run, evidence);
  return { outcome: { found: true, ...assemble(parts, evidence, run.request.lang) } };
}
