// Where a writer or a judge says that a figure comes from. Code checks that it is there; what it means is theirs to say.
import type { ClaimFigure } from "../../core/result.ts";
import { covers, overlaps } from "../../text/spans.ts";
import { foldWidth } from "../../text/width.ts";
import { matchInCell } from "../attribution/cell-match.ts";
import { cellValue } from "../attribution/cells.ts";
import { findMentions } from "../attribution/mentions.ts";
import { sentenceOf } from "../attribution/sentence.ts";
import { matchOf } from "../attribution/spans.ts";
import { intersection } from "../attribution/subject.ts";
import { spellingKey } from "../attribution/table-index.ts";
import type { TableReading } from "../attribution/types.ts";
import { checkFormula } from "../derived/formulas.ts";
import type { Proposal } from "../types.ts";
import type { Figure } from "./figure.ts";
import type { Inquiry } from "./inquiry.ts";
import { calculationDiffers } from "./messages.ts";
import { DRAFT_LANGUAGE, type SourceValue, type Verdict } from "./verdict.ts";

/** A row or a column that is named this loosely would hold most values by chance. */
const MOST_CELLS = 60;

const squeezed = (text: string): string => foldWidth(text).replace(/[\s|*\\]+/g, "");

function isFor({ figure: written, at }: Proposal, figure: Figure, text: string): boolean {
  const folded = foldWidth(written).trim();
  if (at !== undefined) return overlaps({ start: at, end: at + folded.length }, figure);
  for (let start = folded ? text.indexOf(folded) : -1; start >= 0; start = text.indexOf(folded, start + 1)) {
    const span = { start, end: start + folded.length };
    const isInsideANumber = /\d/.test((text[start - 1] ?? "") + (text[span.end] ?? ""));
    if (!isInsideANumber && (covers(span, figure) || covers(figure, span))) return true;
  }
  return squeezed(folded) === squeezed(figure.text);
}

function inCell(
  claim: Figure,
  { row = "", column = "" }: Proposal,
  { views, index }: TableReading,
): SourceValue | undefined {
  const reading = findMentions(sentenceOf(row), views);
  const named =
    intersection(reading.mentions.flatMap(({ rows }) => (rows ? [rows] : []))) ??
    (row ? [] : [...index.table.rows.keys()]);
  const wanted = spellingKey(column);
  const columns = index.measures.filter(
    ({ name }) => `${wanted} `.startsWith(`${spellingKey(name)} `) || `${spellingKey(name)} `.startsWith(`${wanted} `),
  );
  if (named.length * columns.length > MOST_CELLS) return undefined;
  const cells = named.flatMap((at) => columns.map((measure) => ({ reading, row: at, column: measure.at })));
  return cells.flatMap((cell) => {
    const figure = matchInCell(cell, claim)?.figure;
    return figure ? [cellValue(cell, figure)] : [];
  })[0];
}

function inQuote(claim: Figure, { quote = "" }: Proposal, { stated }: Inquiry): SourceValue | undefined {
  const words = squeezed(quote);
  return stated.find((one) => {
    const match = words && matchOf(claim, one);
    if (!match || match.difference === "opposite" || match.difference === "per") return false;
    const { quote: own, value } = one.binding();
    return words.includes(squeezed(own)) || (squeezed(own).includes(words) && words.includes(squeezed(value)));
  });
}

function checkProposal(claim: Figure, proposal: Proposal, inquiry: Inquiry): Verdict | undefined {
  const { formula, row, column, at } = proposal;
  if (formula && claim.kind === "quantity") {
    const verdict = checkFormula(claim, formula, inquiry);
    if (verdict || at === undefined) return verdict;
    return {
      status: "refuted",
      absent: true,
      sources: [],
      problem: calculationDiffers.notice(DRAFT_LANGUAGE, { figure: claim.text, working: formula }),
    };
  }
  const cells = row || column ? inquiry.readings.flatMap((reading) => inCell(claim, proposal, reading) ?? []) : [];
  const source =
    cells.find(({ item }) => item.label === proposal.evidence) ?? cells[0] ?? inQuote(claim, proposal, inquiry);
  return source && { status: "found", sources: [source] };
}

export function proposalsFor(claim: Figure, proposals: readonly Proposal[], { sentence }: Inquiry): Proposal[] {
  return proposals.filter((proposal) => isFor(proposal, claim, sentence.text));
}

/**
 * The verdict of the first proposal that holds, or else why a formula does not. `calculations` name no figure, as a
 * calculator's results do not, and count for one that they give.
 */
export function checkProposals(
  claim: Figure,
  proposals: readonly Proposal[],
  calculations: readonly string[],
  inquiry: Inquiry,
): Verdict | undefined {
  const isResult = claim.kind === "quantity" && claim.firmness === "firm" && /exact|about/.test(claim.bound);
  const verdicts = [
    ...proposals.flatMap((proposal) => checkProposal(claim, proposal, inquiry) ?? []),
    ...calculations.flatMap((formula) => (isResult && checkFormula(claim, formula, inquiry)) || []),
  ];
  return verdicts.find(({ status }) => status === "found") ?? verdicts[0];
}

/** A stored binding as a proposal, so that it can be checked again with no model. */
export function proposalOf({ text, binding }: ClaimFigure): Proposal[] {
  if (!binding) return [];
  if (binding.kind === "formula") return [{ figure: text, formula: binding.working }];
  const { evidence, quote } = binding;
  return [
    { figure: text, evidence, quote, ...(binding.kind === "cell" && { row: binding.row, column: binding.column }) },
  ];
}
