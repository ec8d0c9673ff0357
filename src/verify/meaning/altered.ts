// A statement in all of its source's words, but with a figure in another's place or with its direction turned round.
import { byStart, overlaps, type Span } from "../../text/spans.ts";
import type { Statement } from "../types.ts";
import { agrees, comesClose, comparable, keepsBound, same, sideOf, valueIn } from "../values/compare.ts";
import type { Figure } from "../values/figure.ts";
import { plain, scanFigures } from "../values/scan.ts";
import { type Move, scanMoves } from "../values/vocabulary.ts";
import { pointsAtTheSame, shortenings, tokensOf } from "./copy.ts";
import type { Place } from "./nearest.ts";

/** A sentence as its figures, its words for rising and falling, and the words between those. */
interface Frame {
  figures: Figure[];
  moves: Move[];
  words: string[];
}

/** The members of a list may stand in any order. */
const ONLY_JOINS = /^(?:and|or|by|x|と|や|か|対|および|)$/;

function frameOf(text: string): Frame {
  const figures = scanFigures(text).filter(({ firmness }) => firmness !== "faint");
  const spans = figures.map((figure): Span => (figure.kind === "quantity" && figure.hedge) || figure);
  const moves = scanMoves(text).filter((move) => !spans.some((span) => overlaps(span, move)));
  const slots = [...spans, ...moves].sort(byStart);
  const words = [{ end: 0 }, ...slots].map(({ end }, at) => tokensOf(text.slice(end, slots[at]?.start)).join(""));
  return { figures, moves, words };
}

function conflicts(claimed: Figure, stated: Figure): boolean {
  if (!comparable(claimed, stated)) return false;
  if (claimed.kind !== "quantity" || stated.kind !== "quantity") return !agrees(claimed, stated);
  const isOneValue = same(valueIn(claimed, stated) ?? Number.NaN, claimed.value);
  if (isOneValue) return sideOf(claimed) * sideOf(stated) < 0;
  const isBounded = sideOf(claimed) !== 0 || sideOf(stated) !== 0;
  return !isBounded && !agrees(claimed, stated) && !comesClose(claimed, stated) && !keepsBound(claimed, stated);
}

function isFrom({ figures }: Frame, claimed: Figure): boolean {
  const unbounded = claimed.kind === "quantity" ? { ...claimed, bound: "exact" as const } : claimed;
  return figures.some((stated) => agrees(unbounded, stated));
}

function contradicts(claimed: Frame, stated: Frame): boolean {
  const isSameWording =
    claimed.words.join("|") === stated.words.join("|") && claimed.figures.length === stated.figures.length;
  if (!isSameWording || !claimed.words.some(Boolean)) return false;
  if (!claimed.figures.every((figure) => isFrom(stated, figure))) return false;
  const moved = claimed.figures.filter((figure, at) => conflicts(figure, stated.figures[at] as Figure)).length;
  // "5, up from 3" is "3, down from 5" seen from the other side.
  if (claimed.moves.some(({ direction }, at) => direction !== stated.moves[at]?.direction)) return moved === 0;
  // With more than two, each may have taken its date or its number along.
  return moved === 1 || (moved === 2 && !claimed.words.slice(1, -1).some((between) => ONLY_JOINS.test(between)));
}

/** `place` must be where all of the statement's figures were found, as another may say the same of something else. */
export function isAlteredCopy(statement: Statement, { item, segment }: Place): boolean {
  if (segment.kind !== "sentence" || !pointsAtTheSame(statement, item)) return false;
  const claimed = frameOf(plain(statement.text));
  return shortenings(plain(segment.text)).some((text) => contradicts(claimed, frameOf(text)));
}
