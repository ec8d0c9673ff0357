// Prose that stands beside the numbers: why they moved, or another source's figure to check them against.

import { SourceError } from "../../../core/errors.ts";
import { reword } from "../../../core/messages.ts";
import { searchFailed } from "../../../search/web/messages.ts";
import { gather, keep } from "../../kit/gathering.ts";
import type { Job } from "../../kit/workflow.ts";

const MOST_PASSAGES = 12;
/** A memo or two are read whole: a search for "causes" need not share a word with them. */
const READ_WHOLE_BYTES = 24_000;

/** Enters the passages in the ledger, and gives their hashes. */
export async function findBackground(job: Job, queries: readonly string[]): Promise<string[]> {
  const { run, sources } = job;
  if (!sources || queries.length === 0) return [];
  try {
    await sources.open(run.branch("open"));
    const own =
      job.models.writer && (await sources.size(run)).bytes <= READ_WHOLE_BYTES ? await sources.readAll(run) : [];
    const hits = own.length > 0 && job.web.services.length === 0 ? [] : await gather(job, queries);
    const found = hits.filter(({ fit }) => fit !== "unrelated").slice(0, MOST_PASSAGES);
    return [...new Set(await keep(run, [...own, ...found]))];
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    run.warn(
      searchFailed.notice(run.request.lang, {
        cause: reword(error, run.request.lang),
      }),
    );
    return [];
  }
}
