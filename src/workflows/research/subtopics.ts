import { listItem } from "../kit/prompting.ts";
import type { ProposedSubtopic } from "./prompts/common.ts";
import type { Subtopic } from "./state.ts";

const MOST_QUERIES = 4;
const LONGEST_LINE = 200;

export function oneLine(text: string): string {
  return listItem(text).slice(0, LONGEST_LINE);
}

/** Those not yet in `seen`, which they then join. */
function unseen(texts: readonly string[], seen: Set<string>): string[] {
  return texts.filter((text) => text !== "" && !seen.has(text.toLowerCase()) && seen.add(text.toLowerCase()));
}

/** What is usable of a model's queries: within the bounds, and not tried before. */
export function newQueries(proposed: readonly string[], tried: readonly string[]): string[] {
  return unseen(proposed.map(oneLine), new Set(tried.map((query) => query.toLowerCase()))).slice(0, MOST_QUERIES);
}

/** What is usable of a model's subtopics: within the bounds, with no title or query that has been had before. */
export function newSubtopics(
  proposed: readonly ProposedSubtopic[],
  most: number,
  done: readonly Subtopic[] = [],
): Subtopic[] {
  const titles = new Set(done.map(({ title }) => title.toLowerCase()));
  const tried = done.flatMap(({ queries }) => queries);
  return proposed
    .flatMap(({ topic, brief, queries }) =>
      unseen([oneLine(topic)], titles).map((title) => ({
        title,
        brief,
        queries: newQueries(queries.length > 0 ? queries : [title], tried),
      })),
    )
    .filter(({ queries }) => queries.length > 0)
    .slice(0, most);
}
