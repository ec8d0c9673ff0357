// What the entailment encoder is asked. It reads a few sentences well and a page badly, so code chooses for it.
import type { Entailment, EntailmentPair } from "../../core/encoders.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { ClaimFigure } from "../../core/result.ts";
import type { Row } from "../../evidence/segments.ts";
import { pointsBack, withoutConnective } from "../../text/discourse.ts";
import { detectLanguage } from "../../text/script.ts";
import { masked } from "../../text/spans.ts";
import { queryTerms, termsOf } from "../../text/terms.ts";
import { isAdvice } from "../statements/kind.ts";
import type { Ruling, Statement } from "../types.ts";
import { plain, scanFigures } from "../values/scan.ts";
import { respelled } from "./copy.ts";
import { nearestPlaces, type Place, placeBefore, placesOf } from "./nearest.ts";
import { hasQualifier, wordsUnder } from "./qualifiers.ts";

/** Entailment proves a claim when it is sure, or when it is likely and there is no trace of contradiction. */
const ENTAILMENT = { sure: 0.75, likely: 0.5 };
const TRACE_OF_CONTRADICTION = 0.05;
/** Of a claim's words, how many the evidence may lack. The encoder overlooks an addition to what is otherwise right. */
const MOST_NEW = { share: 0.4, evenIfShort: 3 };
const ONE_WORD = 1;

/** A pair for the encoder, and the places that its premise was made of. */
export interface Trial extends EntailmentPair {
  places: Place[];
}

export function proves({ entailment, contradiction }: Entailment): boolean {
  return entailment >= (contradiction < TRACE_OF_CONTRADICTION ? ENTAILMENT.likely : ENTAILMENT.sure);
}

/** A row as a sentence: its bound cells alone if it has any, with each figure as the claim writes it. */
function wordedRow({ text, cells, table }: Row, amounts: readonly ClaimFigure[]): string {
  const bound = amounts.flatMap(({ text: written, binding }) => {
    const places = binding?.kind === "formula" ? binding.operands : binding ? [{ ...binding, value: written }] : [];
    return places.flatMap((place) => (place.kind === "cell" && place.quote === text ? place : []));
  });
  const said =
    bound.length > 0
      ? bound.map(({ row, column, value }) => `${row}, ${column}: ${value}.`).join(" ")
      : `${cells.map((cell, at) => [table.header?.cells[at], cell].filter(Boolean).join(": ")).join("; ")}.`;
  return `${table.caption} ${said}`.trim();
}

/** The places in their order, each after the sentence that it points back at. */
function premiseOf(
  places: readonly Place[],
  amounts: readonly ClaimFigure[],
  evidence: readonly LabelledEvidence[],
): string {
  const sentences = places
    .flatMap((place) => [(pointsBack(place.segment.text) && placeBefore(place)) || [], place].flat())
    .sort((a, b) => evidence.indexOf(a.item) - evidence.indexOf(b.item) || a.segment.start - b.segment.start)
    .map(({ segment }) => (segment.kind === "row" ? wordedRow(segment, amounts) : segment.text));
  return [...new Set(sentences)].join(" ");
}

const weightOf = (terms: [string, number][]): number => terms.reduce((sum, [, weight]) => sum + weight, 0);

/** Whether the claim has a name, or many words, that evidence in its own language lacks. */
function addsToEvidence(text: string, evidence: readonly LabelledEvidence[]): boolean {
  const whole = evidence.flatMap(({ source, heading = "", text: body }) => [source.title, heading, body]);
  if (detectLanguage(whole.join("\n")) !== detectLanguage(text)) return false;
  const known = new Set(whole.flatMap(termsOf));
  const terms = [...queryTerms(text)];
  const added = terms.filter(([term]) => !known.has(term) && !/\d/.test(term));
  // A month has a capital too, and was checked as a date.
  const names = masked(text, scanFigures(plain(text)), "0").match(/(?<=[\p{L}\d,] )\p{Lu}\p{Ll}+/gu) ?? [];
  const isKnown = (name: string): boolean => termsOf(name).every((term) => known.has(term));
  return weightOf(added) > Math.max(MOST_NEW.evenIfShort, MOST_NEW.share * weightOf(terms)) || !names.every(isKnown);
}

const isHedged = (text: string): boolean => hasQualifier(text, "possibility", "hedge", "forecast");

/** Whether the claim gives as a result a figure that its source only expects. The encoder is deaf to tense. */
function dropsForecast(text: string, amounts: readonly ClaimFigure[]): boolean {
  if (isHedged(text)) return false;
  return amounts.some(({ binding }) => {
    if (binding?.kind !== "span") return false;
    const { quote, value } = binding;
    // English says so before the figure, and Japanese after it.
    const at = Math.max(0, quote.indexOf(value));
    return hasQualifier(detectLanguage(quote) === "ja" ? quote.slice(at) : quote.slice(0, at), "forecast");
  });
}

/** Whether the claim says outright what its source gives as possible, or its nearest sentence only on a condition. */
function dropsReservation(text: string, places: readonly Place[]): boolean {
  if (hasQualifier(text, "possibility", "condition")) return false;
  const sentences = places.map(({ segment }) => segment.text);
  if (hasQualifier(sentences[0] ?? "", "condition") && !hasQualifier(text, "limit")) return true;
  const possible = new Set(sentences.flatMap((sentence) => wordsUnder("possibility", sentence)).flatMap(termsOf));
  const shared = [...queryTerms(text)].filter(([term]) => possible.has(term));
  return weightOf(shared) >= ONE_WORD && !hasQualifier(text, "forecast");
}

/**
 * The pairs that could each prove a statement, to be tried in turn. There are none where code has a doubt that the
 * encoder is known not to see: such a statement stays unchecked.
 */
export function trialsFor(statement: Statement, ruling: Ruling, evidence: readonly LabelledEvidence[]): Trial[] {
  const { text } = statement;
  const { figures } = ruling.values;
  const dates = scanFigures(plain(text)).filter(({ kind }) => kind === "period");
  const amounts = figures.filter(({ span: [start] }) => !dates.some((date) => date.start === start));
  if (ruling.values.outcome !== "proved" || addsToEvidence(text, evidence) || dropsForecast(text, amounts)) return [];

  // A date in a table's header is bound to some row of it, which says nothing of the claim.
  const idle = figures.flatMap((one) =>
    !amounts.includes(one) && one.binding?.kind === "cell" ? one.binding.quote : [],
  );
  const needed = amounts.flatMap(({ binding }) => (binding?.kind === "formula" ? binding.operands : (binding ?? [])));
  const quotes = ruling.quotes.filter(
    ({ quote }) => !idle.includes(quote) || needed.some((one) => one.quote === quote),
  );
  const nearest = nearestPlaces(text, evidence, placesOf(quotes, evidence));
  // Two sentences side by side read as cause and effect, so a cause must stand in one.
  const places = hasQualifier(text, "cause") ? nearestPlaces(text, evidence).slice(0, 1) : nearest;
  if (places.length === 0 || dropsReservation(text, places)) return [];

  const said = premiseOf(places, amounts, evidence);
  // Advice is the source's own only if the source advises or hedges too.
  if (isAdvice(statement) && !isHedged(said)) return [];
  // The encoder cannot calculate, so it is given what code derived: as a working, and then as the claim writes it.
  const derived = amounts.flatMap(({ text: written, binding }) => (binding?.kind === "formula" ? written : []));
  const premises = ruling.calculation
    ? [ruling.calculation, derived.join("; ")].map((one) => `${said} (${one})`)
    : [said];
  const wordings = [...new Set([text, respelled(text, amounts)])];
  return premises.flatMap((premise) =>
    wordings.map((wording) => ({ premise, hypothesis: withoutConnective(wording), places })),
  );
}
