// Where a cell stands among its peers: "the highest", "second largest", 3位.
import { writtenCell } from "../../evidence/tables.ts";
import { covers, overlaps, type Span } from "../../text/spans.ts";
import { namedCell, wordsNaming } from "../attribution/cells.ts";
import { amountsOf } from "../attribution/sentence.ts";
import { intersection, type Subject, subjectOf } from "../attribution/subject.ts";
import { rowName } from "../attribution/table-index.ts";
import type { CellPlace, TableReading } from "../attribution/types.ts";
import type { Quantity } from "../values/figure.ts";
import type { Inquiry } from "../values/inquiry.ts";
import { rankDiffers, workingGuessed } from "../values/messages.ts";
import { RANK } from "../values/units.ts";
import { DRAFT_LANGUAGE, type Verdict } from "../values/verdict.ts";
import { wordsFrom } from "../values/vocabulary.ts";
import { operandAt } from "./operands.ts";
import { seriesThrough } from "./series.ts";

interface Ranking extends Span {
  /** 1 for the highest or the lowest. */
  place: number;
  /** 1 from the top, -1 from the bottom. */
  sign: number;
}

const numberAt = ({ reading, row, column }: CellPlace): unknown => reading.index.table.rows[row]?.[column];

/** The cells that one may be ranked among: all of its column, or those that differ from it in one facet. */
function fieldsOf(cell: CellPlace, { mentions }: Subject): CellPlace[][] {
  const { table, totals } = cell.reading.index;
  const inRows = (rows: readonly number[] = [...table.rows.keys()]): CellPlace[] =>
    rows.filter((row) => !totals.has(row)).map((row) => ({ ...cell, row }));
  const narrower = mentions.map((varied) =>
    inRows(intersection(mentions.flatMap((one) => (one !== varied && one.rows ? [one.rows] : [])))),
  );
  const acrossColumns = mentions.some(({ columns }) => columns) ? [seriesThrough(cell)] : [];
  return [inRows(), ...narrower, ...acrossColumns].filter(({ length }) => length > 1);
}

function standing(cell: CellPlace, field: readonly CellPlace[], sign: number): { place: number; first: CellPlace } {
  const scoreOf = (one: CellPlace): number =>
    typeof numberAt(one) === "number" ? sign * Number(numberAt(one)) : -Infinity;
  const ahead = field.filter((other) => scoreOf(other) > scoreOf(cell));
  return {
    place: ahead.length + 1,
    first: ahead.reduce((best, other) => (scoreOf(other) > scoreOf(best) ? other : best), cell),
  };
}

function nameOf({ reading: { index }, row, column }: CellPlace): string {
  return `${rowName(index, row)} (${writtenCell(index.table, row, column)})`;
}

function rankIn(ranking: Ranking, reading: TableReading, text: string): Verdict | undefined {
  const subject = subjectOf(ranking, reading);
  const cell = subject.rows && subject.isExact ? namedCell(reading, subject) : undefined;
  if (!cell || typeof numberAt(cell) !== "number" || reading.index.totals.has(cell.row)) return undefined;
  const fields = fieldsOf(cell, subject);
  const standings = fields.map((field) => standing(cell, field, ranking.sign));
  const right = standings.findIndex(({ place }) => place === ranking.place);
  const sources = operandAt(cell);
  const { isWhole } = reading.views[0];
  if (right >= 0) {
    const working = `${nameOf(cell)}: ${ranking.place} / ${fields[right]?.length}`;
    const words = wordsNaming(cell, reading, subject);
    const isSure = isWhole && standings.every(({ place }) => place === ranking.place);
    if (isSure) return { status: "proved", sources, working, accountsFor: words && [...words, ranking] };
    return {
      status: "found",
      sources,
      working,
      problem: workingGuessed.notice(DRAFT_LANGUAGE, { figure: text, working }),
    };
  }

  // Any other word, in any clause, may narrow the field: "excluding Nara", "among coastal towns".
  const superlatives = [...wordsFrom("HIGHEST", reading.sentence.text), ...wordsFrom("LOWEST", reading.sentence.text)];
  const isPlain = [...reading.unknown, ...subject.unexplained].every((word) =>
    [ranking, ...superlatives].some((known) => overlaps(known, word)),
  );
  const hasOtherRows = reading.mentions.some((one) => one.facet !== "column" && (one.isYardstick || one.isEndOfRange));
  const isListed =
    new Set(reading.mentions.filter(({ rows }) => rows).map(({ name }) => name)).size >
    subject.mentions.length * Math.max(1, superlatives.length);
  const nearest = standings.toSorted((a, b) => a.place - b.place)[0];
  // A place without "highest" may count from either end, as in a race.
  if (
    !nearest ||
    !isWhole ||
    !isPlain ||
    hasOtherRows ||
    isListed ||
    superlatives.length === 0 ||
    subject.columnNamed !== "wholly"
  )
    return undefined;
  const problem = rankDiffers.notice(DRAFT_LANGUAGE, {
    subject: nameOf(cell),
    rank: nearest.place,
    first: nameOf(nearest.first),
  });
  return { status: "refuted", sources: [...sources, ...operandAt(nearest.first)], problem };
}

function rankAnywhere(ranking: Ranking, { readings, sentence }: Inquiry): Verdict | undefined {
  const verdicts = readings.flatMap(
    (reading) => rankIn(ranking, reading, sentence.text.slice(ranking.start, ranking.end)) ?? [],
  );
  return ["proved", "found", "refuted"].flatMap((wanted) => verdicts.filter(({ status }) => status === wanted))[0];
}

export function isRank({ noun, text }: Quantity): boolean {
  return noun === RANK || /番目$/.test(text);
}

/** Each word for the highest or the lowest, with the ordinal before it if there is one. */
function superlativesIn({ sentence }: Inquiry): Ranking[] {
  const words = [
    ...wordsFrom("HIGHEST", sentence.text).map((word) => ({ ...word, sign: 1 })),
    ...wordsFrom("LOWEST", sentence.text).map((word) => ({ ...word, sign: -1 })),
  ];
  return words.map((word) => {
    const ordinal = amountsOf(sentence).find(
      (one) => isRank(one) && one.start < word.start && word.start - one.end <= 1,
    );
    return { ...word, start: ordinal?.start ?? word.start, place: ordinal?.value ?? 1 };
  });
}

/** A place in a ranking, counted from the top unless its words say otherwise. */
export function rank(claim: Quantity, inquiry: Inquiry): Verdict | undefined {
  const worded = superlativesIn(inquiry).find((ranking) => covers(ranking, claim));
  const verdict = rankAnywhere(worded ?? { ...claim, place: claim.value, sign: 1 }, inquiry);
  if (worded || verdict?.status !== "proved") return worded || verdict?.status === "found" ? verdict : undefined;
  return { ...verdict, accountsFor: undefined };
}

/** The verdicts on "highest" and "lowest", where they are not part of a column's name. */
export function checkSuperlatives(inquiry: Inquiry): [Span, Verdict][] {
  const names = inquiry.readings.flatMap(({ mentions, background }) => [...mentions, ...background]);
  return superlativesIn(inquiry)
    .filter((ranking) => ranking.place === 1 && !names.some((name) => overlaps(name, ranking)))
    .flatMap((ranking): [Span, Verdict][] => {
      const verdict = rankAnywhere(ranking, inquiry);
      return verdict && verdict.status !== "found" ? [[ranking, verdict]] : [];
    });
}
