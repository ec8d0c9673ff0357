import { listItem } from "../kit/prompting.ts";
import type { ProposedSubtopics } from "./prompts.ts";
import type { Subtopic } from "./state.ts";

const MOST_QUERIES = 3;
const LONGEST_LINE = 200;

const oneLine = (text: string): string => listItem(text).slice(0, LONGEST_LINE);

/** What is usable of a model's proposal: within the bounds, with no title or query that has been had before. */
export function usableSubtopics(proposed: ProposedSubtopics, most: number, done: readonly Subtopic[] = []): Subtopic[] {
  const titles = new Set(done.map(({ title }) => title.toLowerCase()));
  const asked = new Set(done.flatMap(({ queries }) => queries.map((query) => query.toLowerCase())));
  const isNew = (seen: Set<string>, text: string): boolean =>
    text !== "" && !seen.has(text.toLowerCase()) && Boolean(seen.add(text.toLowerCase()));

  return proposed
    .map(({ topic, queries }) => ({
      title: oneLine(topic),
      queries: (queries.length > 0 ? queries : [topic]).map(oneLine),
    }))
    .filter(({ title }) => isNew(titles, title))
    .map(({ title, queries }) => ({
      title,
      queries: queries.slice(0, MOST_QUERIES).filter((query) => isNew(asked, query)),
    }))
    .filter(({ queries }) => queries.length > 0)
    .slice(0, most);
}

/** What a subtopic is about, in every language that it was searched in. */
export function wordsOf({ title, queries }: Subtopic): string {
  return [title, ...queries].join("\n");
}
