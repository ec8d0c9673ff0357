import { findLeads } from "./extractive/leads.ts";
import { selectRelevant } from "./extractive/select.ts";
import { gather, keep } from "./gathering.ts";
import { branchOf, type Job } from "./workflow.ts";

/**
 * Evidence for the request with no model call: what bears on it by its words, and what the names in that lead to.
 * A writer's model also gets the best of the other hits, since it can see what word overlap cannot.
 */
export async function retrieve(
  job: Job,
  queries: readonly string[],
  known: readonly string[],
  most: number,
): Promise<string[]> {
  const { run, models } = job;
  const { input } = run.request;

  const hits = await gather(branchOf(job, "first"), queries, known);
  const relevant = selectRelevant(input, hits);
  const direct = await keep(run, models.writer ? [...new Set([...relevant, ...hits])].slice(0, most) : relevant);

  const leads = findLeads(input, run.ledger.label(direct.slice(0, relevant.length)));
  const followed = await Promise.all(
    leads.map(async (lead, index) => {
      const further = await gather(branchOf(job, `lead${index}`), lead.queries, [...known, ...direct]);
      return selectRelevant(input, further, { via: lead.title }).slice(0, 1);
    }),
  );
  return [...direct, ...(await keep(run, followed.flat()))];
}
