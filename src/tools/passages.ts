import type { Passage } from "../core/passage.ts";
import { rankByWords } from "../search/relevance/words.ts";

/** How much of one reply or page a model is shown, in characters. */
const ROOM = 6000;

/** The passages that fit, in their own order. Where not all do, the first and those that bear on `wanted`. */
export function passagesFor(wanted: string, passages: readonly Passage[]): Passage[] {
  const byText = new Map(passages.map((passage) => [passage.text, passage]));
  const best = rankByWords(wanted, passages).flatMap(({ text }) => byText.get(text) ?? []);
  const chosen = new Set<Passage>();
  let room = ROOM;
  for (const passage of new Set([...passages.slice(0, 1), ...best, ...byText.values()])) {
    room -= passage.text.length;
    if (room < 0 && chosen.size > 0) break;
    chosen.add(passage);
  }
  return passages.filter((passage) => chosen.has(passage)).map((one) => ({ ...one, text: one.text.slice(0, ROOM) }));
}
