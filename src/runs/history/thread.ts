import { READS_TABLES } from "../../core/choices.ts";
import type { RunOptions } from "../../core/request.ts";
import type { RunSummary } from "../../core/result.ts";
import { nameOf } from "../../search/docs.ts";
import type { StoredRun } from "../../store/records.ts";
import type { Store } from "../../store/store.ts";

const OPENING_SENTENCES = 3;

/** One run of a conversation. */
export interface Turn extends RunSummary {
  options: RunOptions;
  /** The names of the files, folders and pages that it was given to read. */
  sources: string[];
  /** The first few sentences of its result that are supported. */
  opening?: string;
}

function turnOf({ id, status, createdAt, request: { workflow, input, options }, ending }: StoredRun): Turn {
  const supported = ending?.result.claims.filter(({ status, span }) => status === "supported" && span) ?? [];
  const opening =
    supported
      .slice(0, OPENING_SENTENCES)
      .map(({ text }) => text)
      .join(" ") || undefined;
  const { docs = [], data = [] } = options;
  const sources = [...new Set([...docs, ...(READS_TABLES.includes(workflow) ? data : [])])].map(nameOf);
  return { id, workflow, status, input, createdAt, options, sources, opening };
}

/** The earliest run that this one goes back to, as far as those have been kept. */
async function rootOf(store: Store, run: StoredRun): Promise<StoredRun> {
  const { after } = run.request.options;
  const earlier = after && (await store.run(after));
  return earlier ? rootOf(store, earlier) : run;
}

async function withFollowers(store: Store, run: StoredRun): Promise<StoredRun[]> {
  const runs = [run];
  for (const id of await store.followersOf(run.id)) {
    const follower = await store.run(id);
    if (follower) runs.push(...(await withFollowers(store, follower)));
  }
  return runs;
}

/** A run with all its follow-ups and revisions, and those that it follows itself, oldest first. */
export async function threadOf(store: Store, run: StoredRun): Promise<Turn[]> {
  const runs = await withFollowers(store, await rootOf(store, run));
  return runs.sort((a, b) => a.id.localeCompare(b.id)).map(turnOf);
}
