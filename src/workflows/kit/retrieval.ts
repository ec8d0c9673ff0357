import { distinctBy } from "../../core/lists.ts";
import type { Hit } from "../../core/sources.ts";
import { bestHops, bridgesIn, leadsIn, namedAmong } from "../../search/relevance/hops.ts";
import { questionsIn, type SearchQuestion } from "../../search/relevance/question.ts";
import { interleave } from "../../search/relevance/relevance.ts";
import { identityOf } from "../../search/relevance/stretches.ts";
import { isSettled } from "../../search/relevance/words.ts";
import { gather, keep } from "./gathering.ts";
import { branchOf, type Job } from "./workflow.ts";

/** A search of the user's documents by words costs nothing, and one of the web does. */
const MOST_LEADS = { local: 24, web: 2 };
const HITS_FOR_A_LEAD = 8;
const MOST_TO_QUOTE = 6;

/** What the run's input asks, read in the light of the run that it follows up. */
export function questionsOf({ run, earlier }: Job): SearchQuestion[] {
  if (!earlier) return questionsIn(run.request.input);
  // That one may have been a follow-up too, and then its source says what both are about.
  const { input, sources } = earlier.result;
  return questionsIn(run.request.input, questionsIn(input, sources[0]?.title)[0]?.query);
}

/** The passages that go on from names in the best hits. */
async function followNames(job: Job, query: string, hits: readonly Hit[]): Promise<Hit[]> {
  if (isSettled(query, hits)) return [];
  const leads = leadsIn(query, hits).slice(0, MOST_LEADS[job.web.services.length > 0 ? "web" : "local"]);
  const followed = await Promise.all(
    leads.map(async (via, at) => {
      const searched = [via.name, ...via.open].join(" ");
      const found = await gather(branchOf(job, `lead${at}`), [searched], [], { by: "words", top: HITS_FOR_A_LEAD });
      return found.map((passage) => ({ passage, via }));
    }),
  );
  return bestHops(query, followed.flat()).map(({ passage }) => passage);
}

function distinct(hits: readonly Hit[]): Hit[] {
  return distinctBy(hits, identityOf);
}

/** A writer reads the best hits, however they are rated. Extracts need those that bear on the question or may lead on. */
function worthKeeping({ models }: Job, query: string, hits: readonly Hit[]): Hit[] {
  if (models.writer) return [...hits];
  const bearing = hits.filter(({ fit }) => fit !== "unrelated").slice(0, MOST_TO_QUOTE);
  return distinct([...bearing, ...namedAmong(query, hits), ...bridgesIn(query, hits)]);
}

/**
 * Evidence with no model call: up to `most` of the hits, less those `known`, and for each thing that the user asks,
 * what the names in its best hits lead to.
 */
export async function retrieve(
  job: Job,
  queries: readonly string[],
  known: readonly string[],
  most: number,
): Promise<{ evidence: string[] }> {
  const { input } = job.run.request;
  const asked = queries.includes(input) ? questionsOf(job).map(({ query }) => query) : [];
  const others = queries.filter((query) => query !== input);
  const [byOthers, ...byQuestion] = await Promise.all([
    gather(branchOf(job, "queries"), others, known).then((hits) => ({ direct: hits, hops: [] })),
    ...asked.map(async (query, at) => {
      const branch = branchOf(job, `question${at}`);
      const hits = await gather(branch, [query], known);
      return { direct: worthKeeping(job, query, hits), hops: await followNames(branch, query, hits) };
    }),
  ]);
  const direct = distinct(interleave([...byQuestion, byOthers].map((found) => found.direct)));
  const kept = job.models.writer ? direct.slice(0, most * Math.max(1, asked.length)) : direct;
  return { evidence: await keep(job.run, distinct([...kept, ...byQuestion.flatMap(({ hops }) => hops)])) };
}
