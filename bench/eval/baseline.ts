// The usual way: the product's retrieval and model client, with no ledger and no verifier.
import { z } from "zod";
import { UnusableReplyError } from "../../src/core/errors.ts";
import { languageName } from "../../src/core/language.ts";
import type { Model } from "../../src/core/model.ts";
import type { RunContext } from "../../src/core/run-context.ts";
import type { Hit, Sources } from "../../src/core/sources.ts";
import { interleave } from "../../src/workflows/kit/gathering.ts";

export interface BaselineJob {
  run: RunContext;
  model: Model;
  sources: Sources;
}

export interface Reply {
  text: string;
  declined: boolean;
  /** The passages that it was shown. */
  read: string[];
}

/** The product's own defaults. */
const PASSAGES = { ask: 5, research: 10 };
const SUBTOPICS = { first: 5, further: 3 };

const HONESTY = `Use only the material given, and nothing from memory. Copy figures, dates and names exactly.
Where the material does not answer the question, say so and do not guess.`;
const SUBTOPIC_RULES =
  "Give each subtopic a short title and 1 to 3 queries. A query is a few keywords, and names its subject in full.";

const Answer = z.object({
  answer: z.string().describe("One to three full sentences"),
  found: z.boolean().describe("Whether the passages answer the question"),
});
const Plan = z.object({
  subtopics: z.array(z.object({ topic: z.string(), queries: z.array(z.string()) })),
});
const Reflection = z.object({ enough: z.boolean(), ...Plan.shape });
type Subtopic = z.infer<typeof Plan>["subtopics"][number];

function show({ source, text }: Hit): string {
  return `<passage>\n(${source.title})\n${text}\n</passage>`;
}

function asked({ request }: RunContext): string {
  return `Write in ${languageName(request.lang)}.\n\nQuestion: ${request.input}`;
}

function orElse<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof UnusableReplyError) return fallback;
    throw error;
  };
}

/** One search and one call. */
export async function ask({ run, model, sources }: BaselineJob): Promise<Reply> {
  const read = (await sources.search(run, run.request.input, PASSAGES.ask)).map(show);
  if (read.length === 0) return { text: "", declined: true, read };
  const system = `You answer a question briefly. Put the answer itself first.\n${HONESTY}`;
  const reply = await model.structured(run, { system, material: read, task: asked(run), replyTokens: 500 }, Answer);
  return { text: reply.found ? reply.answer : "", declined: !reply.found, read };
}

async function summarise(job: BaselineJob, { topic, queries }: Subtopic): Promise<{ note: string; read: string[] }> {
  const { run, model, sources } = job;
  const searches = queries.filter((query) => query.trim()).slice(0, 4);
  const lists = await Promise.all(searches.map((query) => sources.search(run, query, PASSAGES.research)));
  const read = [...new Set(interleave(lists).map(show))].slice(0, PASSAGES.research);
  if (read.length === 0) return { note: `${topic}: nothing was found.`, read };
  const system = `You are a researcher. Summarise in one paragraph what the passages say on your subtopic and on the question, naming the source of each fact.\n${HONESTY}`;
  const task = `Your subtopic: ${topic}\n${asked(run)}`;
  const { text } = await model
    .text(run, { system, material: read, task, replyTokens: 350 })
    .catch(orElse({ text: "nothing was found." }));
  return { note: `${topic}: ${text}`, read };
}

/** Plans, searches and summarises in parallel, reflects once, and writes from the summaries. */
export async function research(job: BaselineJob): Promise<Reply> {
  const { run, model } = job;
  const question = run.request.input;
  const task = asked(run);

  const planner = `You plan research. Split the question into 3 to 5 independent subtopics that together answer it. ${SUBTOPIC_RULES}`;
  const plan = await model
    .structured(run, { system: planner, task, replyTokens: 600 }, Plan)
    .catch(orElse({ subtopics: [] }));
  const [first = { topic: question, queries: [] }, ...rest] = plan.subtopics.slice(0, SUBTOPICS.first);
  const subtopics = [{ ...first, queries: [question, ...first.queries] }, ...rest];
  const findings = await Promise.all(subtopics.map((subtopic) => summarise(job, subtopic)));
  const notes = (): string[] => findings.map(({ note }) => note);

  const reviewer = `You review research notes. Decide whether they are enough to answer the question. If not, name 1 to 3 new subtopics that would close the gap. ${SUBTOPIC_RULES}`;
  const reflection = await model
    .structured(run, { system: reviewer, material: notes(), task, replyTokens: 450 }, Reflection)
    .catch(orElse({ enough: true, subtopics: [] }));
  const further = reflection.enough ? [] : reflection.subtopics.slice(0, SUBTOPICS.further);
  findings.push(...(await Promise.all(further.map((subtopic) => summarise(job, subtopic)))));

  const read = findings.flatMap((finding) => finding.read);
  if (read.length === 0) return { text: "", declined: true, read };
  const writer = `You write a research report in Markdown from researchers' notes. Begin with "## Summary": the answer, in a few sentences. Then give the main points and a conclusion. A narrow question gets a short report.
${HONESTY} In that case write only: "The sources do not answer this question."`;
  const { text } = await model.text(run, { system: writer, material: notes(), task, replyTokens: 3000 });
  return { text, declined: false, read };
}
