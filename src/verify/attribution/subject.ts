// What a figure is said of, in the terms of one table. Its value plays no part in this.
import { covers, overlaps, type Span } from "../../text/spans.ts";
import { scanMoves, wordsFrom } from "../values/vocabulary.ts";
import { assign, type MentionAssignment } from "./assignment.ts";
import { clauseAt } from "./sentence.ts";
import type { MeasureColumn } from "./table-index.ts";
import { keysOf, type Term } from "./tokens.ts";
import type { Mention, TableReading } from "./types.ts";

export interface Subject {
  /** The rows and columns that the sentence names for it. Without rows, it names none, which leaves all. */
  rows: readonly number[] | undefined;
  columns: readonly number[];
  /** Those, and the ones that another reading of the sentence would name. */
  possibleRows: readonly number[] | undefined;
  possibleColumns: readonly number[];
  /** By its whole name, by a part of it, or as the only one that there is for such a figure. */
  columnNamed: "wholly" | "partly" | "not";
  /** The mentions of rows and periods that it goes with, and the terms of its column. */
  mentions: readonly Mention[];
  terms: readonly Term[];
  /** Each of those mentions is the only one of its facet, and the table has just that. */
  isExact: boolean;
  /** Each stands in its clause, or plainly reaches it, and no word there turns to something else. */
  isDirect: boolean;
  /** The words of its clause that the table does not account for, and those of them between it and its labels. */
  unexplained: readonly Span[];
  intervening: readonly Span[];
}

export function intersection(lists: readonly (readonly number[])[]): readonly number[] | undefined {
  const [shortest, ...rest] = lists.toSorted((a, b) => a.length - b.length);
  return shortest && rest.length > 0 ? shortest.filter((row) => rest.every((list) => includes(list, row))) : shortest;
}

/** A binary search, as the lists are sorted and may be long. */
function includes(list: readonly number[], wanted: number): boolean {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((list[middle] ?? 0) < wanted) low = middle + 1;
    else high = middle;
  }
  return list[low] === wanted;
}

/** What any of the mentions allows. One that does not narrow that side allows everything. */
function union(mentions: readonly Mention[], side: "rows" | "columns"): (readonly number[])[] {
  const lists = mentions.map((mention) => mention[side]);
  if (lists.length === 0 || !lists.every((list) => list !== undefined)) return [];
  return lists.length === 1 ? lists : [[...new Set(lists.flat())].sort((a, b) => a - b)];
}

export function byFacet(mentions: readonly Mention[]): Mention[][] {
  const facets = new Set(mentions.map(({ facet }) => facet));
  return [...facets].map((facet) => mentions.filter((mention) => mention.facet === facet));
}

const termsIn = (mentions: readonly Mention[]): Term[] => mentions.flatMap(({ terms = [] }) => terms);

/** The columns that have most of the terms: those whose share of them is no part of another's. */
function fullest(columns: readonly MeasureColumn[], keys: ReadonlySet<string>): readonly MeasureColumn[] {
  const shares = columns.map((column) => ({ column, keys: [...keys].filter((key) => column.terms.has(key)) }));
  const sharing = shares.filter((share) => share.keys.length > 0);
  const isOutdone = ({ keys: own }: (typeof shares)[number]): boolean =>
    sharing.some((other) => other.keys.length > own.length && own.every((key) => other.column.terms.has(key)));
  return sharing.filter((share) => !isOutdone(share)).map(({ column }) => column);
}

function isWhollyIn({ needed }: MeasureColumn, keys: ReadonlySet<string>): boolean {
  return needed.length > 0 && needed.every((key) => keys.has(key));
}

/** The columns that a figure's own terms name. Where those leave a choice, as "median" does, earlier ones decide. */
function nameColumns(
  eligible: readonly MeasureColumn[],
  own: Term[],
  earlier: readonly Mention[],
): { columns: readonly MeasureColumn[]; terms: Term[] } {
  let [columns, terms] = [fullest(eligible, keysOf(own)), own];
  for (const mention of earlier) {
    if (columns.some((column) => isWhollyIn(column, keysOf(terms)))) break;
    const narrowed = fullest(columns.length > 0 ? columns : eligible, keysOf(mention.terms ?? []));
    if (narrowed.length > 0) [columns, terms] = [narrowed, [...terms, ...(mention.terms ?? [])]];
  }
  const whole = columns.filter((column) => isWhollyIn(column, keysOf(terms)));
  const named = whole.length > 0 ? whole : columns;
  return { columns: named, terms: terms.filter(({ key }) => named.some((column) => column.terms.has(key))) };
}

/** The columns of the periods named. One that has no period of its own stays, since it may be named. */
function inPeriods({ index }: TableReading, lists: readonly (readonly number[])[]): MeasureColumn[] {
  const allowed = intersection(lists);
  return index.measures.filter(({ at, period }) => !allowed || !period || allowed.includes(at));
}

type ColumnChoice = Pick<Subject, "columns" | "possibleColumns" | "columnNamed" | "terms"> & { isOwn: boolean };

function chooseColumns(
  figure: Span,
  reading: TableReading,
  facets: readonly MentionAssignment[],
  suits: Suits,
): ColumnChoice {
  const all = reading.mentions.filter(({ facet }) => facet === "column");
  const { meant, others, isOwn } = assign(all, figure, reading);
  const periods = facets.flatMap((facet) => union(facet.meant, "columns"));
  const eligible = inPeriods(reading, periods).filter(({ at }) => suits(at) !== "no");
  const earlier = all.filter((mention) => !meant.includes(mention) && mention.start < figure.start).reverse();
  const { columns, terms } = nameColumns(eligible, termsIn(meant), [...earlier, ...others]);

  const dated = eligible.filter(({ period }) => period && periods.length > 0);
  const unnamed = dated.length > 0 ? dated : eligible;
  const alike = unnamed.filter(({ at }) => suits(at) === "yes");
  const chosen = columns.length > 0 ? columns : alike.length > 0 ? alike : unnamed;
  const isWhole = columns.length > 0 && columns.every((column) => isWhollyIn(column, keysOf(terms)));

  // A part of a name will do where it fits one column, and the sentence has no word that could mean another.
  const isSingledOut = columns.length === 1 && keysOf(terms).size > 1 && reading.unknown.length === 0;

  const anyPeriod = inPeriods(
    reading,
    facets.flatMap((facet) => union([...facet.meant, ...facet.others], "columns")),
  );
  const readings = [terms, ...[...meant, ...others].map((mention) => mention.terms ?? [])];
  const named = readings.flatMap((some) => nameColumns(anyPeriod, [...some], []).columns);
  return {
    columns: chosen.map(({ at }) => at),
    possibleColumns: [...new Set([...chosen, ...(isWhole || isSingledOut ? named : anyPeriod)])].map(({ at }) => at),
    columnNamed: isWhole ? "wholly" : columns.length > 0 ? "partly" : "not",
    terms,
    isOwn: isOwn || columns.length === 0,
  };
}

/** Whether a column holds figures of the kind in question: surely, perhaps, or not. */
export type Suits = (column: number) => "yes" | "maybe" | "no";

/** A verb just before a figure, as in "processed 500", and a name such as "price" point to no other cell. */
function isLoose(word: Span, figure: Span, text: string): boolean {
  const isVerb = /^[a-z]+ed (?:about |at |an? )?$/.test(text.slice(word.start, figure.start));
  return isVerb || wordsFrom("LOOSE_WORDS", text).some((loose) => covers(loose, word));
}

/** `suitsIn` judges the columns by a row that is named, since a row may have a unit of its own. */
export function subjectOf(
  figure: Span,
  reading: TableReading,
  suitsIn: (row: number | undefined) => Suits = () => () => "maybe",
): Subject {
  const { sentence, clauses, unknown, background } = reading;
  const labelling = reading.mentions.filter(({ facet }) => facet !== "column" && facet !== "year");
  const facets = byFacet(labelling).map((mentions) => assign(mentions, figure, reading));
  const rows = intersection(facets.flatMap(({ meant }) => union(meant, "rows")));
  const possibleRows = intersection(
    facets.flatMap(({ meant, others }) => (meant.length > 0 ? union([...meant, ...others], "rows") : [])),
  );
  const { isOwn, ...columns } = chooseColumns(figure, reading, facets, suitsIn(rows?.[0]));
  const mentions = facets.flatMap(({ meant }) => meant);

  const clause = clauseAt(clauses, figure);
  const otherTerms = termsIn(reading.mentions).filter(
    (term) => ![...columns.terms, ...background].some((known) => overlaps(known, term)),
  );
  const unexplained = [...unknown, ...otherTerms].filter((word) => covers(clause, word) && !overlaps(word, figure));
  // A change is expected to come with its word for rising or falling.
  const moves = "role" in figure && figure.role === "change" ? scanMoves(sentence.text) : [];
  const pointed = unexplained.filter(
    (word) => !isLoose(word, figure, sentence.text) && !moves.some((move) => overlaps(move, word)),
  );
  const own = [figure, ...mentions, ...columns.terms].filter((span) => covers(clause, span));
  const reach = { start: Math.min(...own.map(({ start }) => start)), end: Math.max(...own.map(({ end }) => end)) };
  // What a figure counts stands right after it.
  const intervening = pointed.filter(
    (word) => covers(reach, word) || word.start - figure.end === 1 || word.start === figure.end,
  );

  const isFronted = ({ meant: [mention] }: MentionAssignment): boolean =>
    mention !== undefined &&
    mention.end <= clause.start &&
    ![...unknown, ...reading.amounts].some(
      ({ start }) => start >= clauseAt(clauses, mention).start && start < clause.start,
    );
  const reaches = facets.every((facet) => facet.isOwn || pointed.length === 0 || isFronted(facet));
  // In "The year before 2023, …" the word that points to another cell stands with the label, not with the figure.
  const besideLabels = unknown.filter((word) => mentions.some((mention) => covers(clauseAt(clauses, mention), word)));
  const shifts = wordsFrom("SHIFTING_WORDS", sentence.text).some((word) =>
    [...unexplained, ...besideLabels].some((one) => overlaps(one, word)),
  );
  return {
    rows,
    possibleRows,
    ...columns,
    mentions,
    isExact: facets.every(
      ({ meant }) => meant.length > 0 && meant.every(({ name, isExact }) => isExact && name === meant[0]?.name),
    ),
    isDirect: reaches && !shifts && (isOwn || pointed.length === 0) && !mentions.some((one) => one.isEndOfRange),
    unexplained,
    intervening,
  };
}
