// What the entailment encoder is asked. It reads a few sentences well and a page badly, so code chooses for it.
import type { EntailmentPair } from "../../core/encoders.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import { pointsBack, withoutConnective } from "../../text/discourse.ts";
import type { Ruling, Statement } from "../types.ts";
import { respelled } from "./copy.ts";
import { type Place, placeBefore, placesOf } from "./nearest.ts";

export const LEAST_ENTAILMENT = 0.8;

/** A pair for the encoder, and the places that its premise was made of. */
export interface Trial extends EntailmentPair {
  places: Place[];
}

function worded({ segment }: Place): string {
  if (segment.kind === "sentence") return segment.text;
  const { header, caption } = segment.table;
  const cells = segment.cells.map((cell, at) => [header?.cells[at], cell].filter(Boolean).join(": "));
  return `${caption} ${cells.join("; ")}.`.trim();
}

/** The pairs that could each prove a statement, the cheapest first. */
export function trialsFor(statement: Statement, ruling: Ruling, evidence: readonly LabelledEvidence[]): Trial[] {
  const hypothesis = withoutConnective(respelled(statement.text, ruling.values.figures));
  const nearest = placesOf(ruling.quotes, evidence);
  const places = nearest.flatMap((place) =>
    [(pointsBack(place.segment.text) && placeBefore(place)) || [], place].flat(),
  );
  return places.length > 0 ? [{ premise: [...new Set(places.map(worded))].join(" "), hypothesis, places }] : [];
}
