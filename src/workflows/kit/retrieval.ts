import type { Hit } from "../../core/sources.ts";
import { findLeads } from "../../search/relevance/leads.ts";
import { selectRelevant } from "../../search/relevance/select.ts";
import { gather, identityOf, keep } from "./gathering.ts";
import { branchOf, type Job } from "./workflow.ts";

/** One passage more for each name in `relevant` that may hold the rest of the answer. It costs no model call. */
export async function followNames(job: Job, relevant: readonly Hit[], known: readonly string[]): Promise<Hit[]> {
  const { input } = job.run.request;
  const had = new Set(relevant.map(identityOf));
  const followed = await Promise.all(
    findLeads(input, relevant).map(async (lead, index) => {
      const hits = await gather(branchOf(job, `lead${index}`), lead.queries, known);
      return selectRelevant(
        input,
        hits.filter((hit) => !had.has(identityOf(hit))),
        { via: lead.title },
      ).slice(0, 1);
    }),
  );
  return followed.flat();
}

/**
 * Evidence for the request with no model call: what bears on it by its words, and what the names in that lead to.
 * A writer's model also gets the best of the other hits, since it can see what word overlap cannot.
 */
export async function retrieve(
  job: Job,
  queries: readonly string[],
  known: readonly string[],
  most: number,
): Promise<{ evidence: string[]; matched: boolean }> {
  const hits = await gather(branchOf(job, "first"), queries, known);
  const relevant = selectRelevant(job.run.request.input, hits);
  const direct = job.models.writer ? [...new Set([...relevant, ...hits])].slice(0, most) : relevant;
  const followed = await followNames(job, relevant.slice(0, direct.length), known);
  return { evidence: await keep(job.run, [...direct, ...followed]), matched: relevant.length > 0 };
}
