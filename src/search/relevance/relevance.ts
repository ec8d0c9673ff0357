import type { Passage } from "../../core/passage.ts";
import type { Rating, Relevance } from "../../core/relevance.ts";
import { queryTerms } from "../../text/terms.ts";
import { candidatesAmong, rank } from "../rank.ts";
import { previews } from "./preview.ts";

export function createRelevance(): Relevance {
  return {
    async rank<Item extends Passage>(_: unknown, query: string, passages: readonly Item[]): Promise<(Item & Rating)[]> {
      const terms = queryTerms(query);
      const matching = candidatesAmong(passages, terms);
      const others = passages.filter((passage) => !matching.passages.includes(passage));
      return [
        ...(rank(query, terms, [matching]) as unknown as (Item & Rating)[]),
        ...others.map((passage) => ({ ...passage, score: 0, fit: "unrelated" as const, ratedBy: "words" as const })),
      ];
    },
    previews: async (_, asked, passages) => previews(asked, passages),
  };
}
