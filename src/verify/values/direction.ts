import type { Direction, Span } from "./figure.ts";

const UP =
  "increas(?:e[sd]?|ing)|ris(?:e[sn]?|ing)|rose|gr[eo]w(?:s|n|th|ing)?|gain(?:s|ed)?|climb(?:s|ed|ing)?|jump(?:s|ed)?|surg(?:e[sd]?|ing)|soar(?:s|ed|ing)?|expand(?:s|ed|ing)?|rais(?:e[sd]?|ing)|widened|accelerated|strengthened|higher|up(?! to\\b|-)";
const DOWN =
  "decreas(?:e[sd]?|ing)|declin(?:e[sd]?|ing)(?! to [a-z])|fall(?:s|en|ing)?|fell|drop(?:s|ped|ping)?|shr[aiu]nk(?:s|ing)?|reduc(?:e[sd]?|ing|tions?)|cuts?|plung(?:e[sd]?|ing)|slump(?:s|ed)?|slid|slipped|sank|tumbled|plummeted|dipped|contracted|narrowed|eased|slowed|weakened|lower(?:ed)?|down";
const UP_JA =
  "増加|増大|増額|増収|増益|急増|微増|上昇|拡大|成長|向上|伸び|伸長|[値引利賃]き?上[げが]|上が|高ま|プラス|増(?!減)";
const DOWN_JA =
  "減少|削減|低減|減額|減収|減益|急減|微減|下落|低下|下降|縮小|落ち込|[値引利賃]き?下[げが]|下が|マイナス|(?<!増)減(?!価)";
const MOVES = new RegExp(`(\\b(?:${UP})\\b|${UP_JA})|\\b(?:${DOWN})\\b|${DOWN_JA}`, "gi");

interface Move extends Span {
  direction: Direction;
}

/** The words that say that something went up or down. */
export function scanMoves(text: string): Move[] {
  return [...text.matchAll(MOVES)].map(({ 0: word, 1: up, index }) => ({
    start: index,
    end: index + word.length,
    direction: up ? "up" : "down",
  }));
}
