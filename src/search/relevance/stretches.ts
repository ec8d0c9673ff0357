// What is rated is not a whole passage but a stretch of it: words that stand together say more than scattered ones,
// and the encoders were trained on a few sentences at a time.
import type { Passage } from "../../core/passage.ts";
import { type Segment, segmentsOf } from "../../evidence/segments.ts";

/** About 130 tokens, in Japanese and in English. */
const STRETCH_BYTES = 600;

export function identityOf({ source, text }: Passage): string {
  return `${source.uri}\n${text}`;
}

/** The title and headings above a passage, which are searched as part of it. */
export function headOf({ source, heading }: Passage): string {
  return heading?.startsWith(source.title) ? heading : [source.title, heading].filter(Boolean).join(" > ");
}

export function headedText(passage: Passage): string {
  return `${headOf(passage)}\n${passage.text}`;
}

/** A sentence as it is, and a row as its cells, each after the name of its column. */
export function spelledOut(segment: Segment): string {
  if (segment.kind === "sentence") return segment.text;
  const names = segment.table.header?.cells ?? [];
  const cells = segment.cells.flatMap((cell, at) => (cell ? [names[at] ? `${names[at]}: ${cell}` : cell] : []));
  return `${cells.join(", ")}.`;
}

/** A sentence or row as a passage of its own, so that it can be ranked. */
export type Piece = Passage & { segment: Segment };

export function pieceOf({ source }: Passage, segment: Segment): Piece {
  const caption = segment.kind === "row" ? segment.table.caption : "";
  return { source, heading: segment.heading, text: `${caption} ${spelledOut(segment)}`.trim(), segment };
}

export function piecesOf(passage: Passage): Piece[] {
  return segmentsOf(passage).map((segment) => pieceOf(passage, segment));
}

/** A passage in stretches of about equal length that end where sentences or rows do, each under its headings. */
export function stretchesOf(passage: Passage): string[] {
  const lines = segmentsOf(passage).map(spelledOut);
  const total = Buffer.byteLength(lines.join(""));
  const length = total / Math.ceil(total / STRETCH_BYTES);
  const stretches = new Map<number, string[]>();
  let before = 0;
  for (const line of lines) {
    const bytes = Buffer.byteLength(line);
    const place = Math.floor((before + bytes / 2) / length);
    stretches.set(place, [...(stretches.get(place) ?? []), line]);
    before += bytes;
  }
  const texts = stretches.size > 0 ? [...stretches.values()] : [[passage.text]];
  return texts.map((stretch) => `${headOf(passage)}: ${stretch.join(" ")}`);
}
