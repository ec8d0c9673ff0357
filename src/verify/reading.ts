import type { Evidence, LabelledEvidence } from "../core/passage.ts";
import { scanNumerals, toNumber } from "../text/numerals.ts";
import { splitSentences } from "../text/sentences.ts";
import { foldWidth } from "../text/width.ts";
import { readRows } from "./attribution/rows.ts";
import { blocksOf, type TableBlock } from "./layout.ts";
import { type Line, periodsOf, readSentence, type Setting } from "./line.ts";
import { type IsName, nameKey } from "./names.ts";
import { type Scoped, termsOf, type When, whenOf } from "./scope.ts";
import { same } from "./values/compare.ts";
import { type Declared, declaredInCaption, declaredInText } from "./values/declared.ts";
import { type Figure, hasRole, type Period } from "./values/figure.ts";

/** A line of a source. */
export interface SourceLine extends Line {
  /** Its words in the evidence's text, verbatim. A title or heading is quoted by the text's first line. */
  quote: string;
  isTitle?: boolean;
  /** What it leaves unsaid: the words of its title and headings, and of the sentence that its "it" points to. */
  background: ReadonlySet<string>;
  /** The time last named before it. */
  lately: When;
  /** The rows of its table, itself among them. */
  table?: SourceLine[];
}

/** An item of evidence as the rules read it. */
export interface Reading {
  lines: SourceLine[];
  terms: Set<string>;
  /** Its title, heading and text, folded. */
  text: string;
  /** Its sentences, by their `fingerprint`. */
  sentences: Map<string, string>;
  /** The numbers that name a result's rows and columns, by their `nameKey`. */
  names: Set<string>;
}

export interface Source extends Reading {
  evidence: LabelledEvidence;
}

/** A line, with the source that it stands in. */
export interface Place {
  source: Source;
  line: SourceLine;
}

const POINTS_BACK =
  /^\W{0,3}(?:it|its|they|their|he|his|she|her|this|these|that|the (?:company|firm|group|city|town))\b|^(?:同|当|こ[のれ]|そ[のれ]|彼|また|うち)|^[^はが]*$(?<=。)/i;
const RELATIVE_YEARS: [RegExp, number][] = [
  [/前年|昨年|去年|前期|\b(?:last|previous|prior) (?:fiscal )?year|\byear (?:earlier|before|ago)/i, -1],
  [/翌年|来年|\b(?:next|following) year|\ba year later/i, 1],
  [/今年|本年|\bthis year/i, 0],
];

/** What is left of a text without its case, spacing, punctuation and markup. Signs and decimal points stay. */
export function fingerprint(text: string): string {
  const kept = foldWidth(text.normalize("NFKC"))
    .toLowerCase()
    .match(/[\p{L}\p{N}%$¥€£▲△<>]+|(?<=\d)[.:/](?=\d)|-(?=\d)/gu);
  return kept?.join("") ?? "";
}

type Read = Line & { quote: string; table?: SourceLine[]; isHeader?: boolean };

function readTable({ header, rows }: TableBlock, setting: Setting): Read[] {
  const table: SourceLine[] = [];
  const cells = rows.map((row) => row.cells);
  const body = readRows(header?.cells ?? [], cells, setting).map((line, index) => ({
    ...line,
    quote: rows[index]?.quote ?? "",
    table,
  }));
  if (!header) return body;
  return [
    { ...readSentence(header.cells.join("; ").replaceAll("_", " ")), quote: header.quote, isHeader: true },
    ...body,
  ];
}

function readLines(text: string, unitAbove: Declared | undefined, isName?: IsName): Read[] {
  let unitLine = unitAbove ?? declaredInText(foldWidth(text));
  return blocksOf(text).flatMap((block, index, blocks) => {
    if ("rows" in block) {
      return readTable(block, { declared: declaredInCaption(foldWidth(block.caption)) ?? unitLine, isName });
    }
    return block.sentences.map((quote) => {
      unitLine = declaredInText(foldWidth(quote)) ?? unitLine;
      // Rows that a PDF gave as plain lines still stand under their unit line.
      const isRow = index === blocks.length - 1 && !/[.。]$/.test(quote);
      return { ...readSentence(quote.replace(/\r?\n/g, " "), { declared: isRow ? unitLine : undefined }), quote };
    });
  });
}

/** "A year earlier" states a year too, once the source has named the one that it counts from. */
function withImpliedYears({ text, figures }: Line, from: number | undefined): Scoped[] {
  if (from === undefined) return figures;
  const implied = RELATIVE_YEARS.flatMap(([pattern, offset]): Period[] => {
    const match = pattern.exec(text);
    const place = match && { text: match[0], start: match.index, end: match.index + match[0].length };
    return place ? [{ kind: "period", ...place, firmness: "faint", year: from + offset, baseline: true }] : [];
  });
  const isBefore = implied[0]?.year === from - 1;
  const dated = figures.map((scoped) => {
    const isUndatedBaseline = hasRole(scoped.figure, "baseline") && !scoped.when.year;
    return isBefore && isUndatedBaseline ? { ...scoped, when: { ...scoped.when, year: [from - 1] } } : scoped;
  });
  const unscoped = { own: new Set<string>(), head: [], carried: new Set<string>(), when: {} };
  return [...dated, ...implied.map((figure) => ({ figure, ...unscoped }))];
}

function isEchoed(figure: Figure, echoed: readonly number[]): boolean {
  const values = figure.kind === "quantity" ? [figure.value, figure.value / 10 ** figure.scale] : [figure.year];
  return echoed.some((number) => values.some((value) => value !== undefined && same(value, number)));
}

/** The sentences under a result repeat its cells with fewer labels, so the cells alone say whose a figure is. */
function withoutRepeats(lines: readonly Read[]): Read[] {
  const unsigned = (written: string): string => written.replace(/^-|[^\d.,].*/g, "");
  const cells = new Set(
    lines.flatMap(({ cells = [] }) => cells.flatMap(({ text, measure }) => (measure && unsigned(text)) || [])),
  );
  const isRepeat = ({ figure }: Scoped, { text }: Line): boolean =>
    figure.kind === "quantity" && cells.has(unsigned(figure.text)) && !/^ ?(?:rows?|行)/.test(text.slice(figure.end));
  return lines.map((line) =>
    line.table || line.isHeader ? line : { ...line, figures: line.figures.filter((one) => !isRepeat(one, line)) },
  );
}

function readBody({ kind, text, heading = "" }: Evidence): { body: Read[]; names: Reading["names"] } {
  const declared = declaredInCaption(foldWidth(heading));
  const names: Reading["names"] = new Set();
  if (kind !== "table") return { body: readLines(text, declared), names };
  const enter: IsName = (number) => {
    const key = nameKey(number);
    if (key) names.add(key);
    return Boolean(key);
  };
  return { body: withoutRepeats(readLines(text, declared, enter)), names };
}

function read(evidence: Evidence): Reading {
  const { text, heading = "", source, echo = "" } = evidence;
  const echoed = scanNumerals(foldWidth(echo)).map(toNumber);
  const { body, names } = readBody(evidence);
  const quote = body[0]?.quote ?? text;
  const titles = [source.publishedAt?.slice(0, 10) ?? "", source.title, heading].filter(Boolean);
  const above = titles.map((title) => ({ ...readSentence(title), quote, isTitle: true }));
  const titleTerms = above.flatMap(({ words }) => termsOf(words));

  const lines: SourceLine[] = [];
  let [lately, subject, section]: [When, string[], string[]] = [{}, [], []];
  for (const line of [...above, ...body] as Read[]) {
    const named = whenOf(periodsOf(line));
    const pointsBack = line.table !== undefined || POINTS_BACK.test(line.text.slice(0, 300));
    const figures = withImpliedYears(line, (named.year ?? lately.year)?.[0]);
    const kept = figures.filter(({ figure }) => !isEchoed(figure, echoed));
    const background = new Set([...titleTerms, ...section, ...(pointsBack ? subject : [])]);
    const sourceLine = { ...line, figures: kept, background, lately };
    line.table?.push(sourceLine);
    lines.push(sourceLine);
    if (line.table || line.isHeader) continue;
    lately = named.year ? named : { ...lately, ...named };
    const terms = termsOf(line.words).slice(0, 40);
    if (/^\s*#/.test(line.text)) section = terms;
    subject = pointsBack ? [...subject, ...terms].slice(0, 80) : terms;
  }

  // A tool that repeats its arguments must not get them through as a copied sentence.
  const sentences =
    echoed.length > 0 ? [] : [...body.map((line) => line.quote), ...splitSentences(text).map((one) => one.text)];
  return {
    lines,
    names,
    terms: new Set(lines.flatMap(({ terms }) => [...terms])),
    text: foldWidth([source.title, heading, text].join("\n")),
    sentences: new Map(
      sentences.flatMap((one) => [one, one.replace(/^\d{1,3}[.)] /, "")]).map((one) => [fingerprint(one), one]),
    ),
  };
}

const sources = new WeakMap<LabelledEvidence, Source>();

/** Reads an item once, however many claims are checked against it. */
export function sourceOf(evidence: LabelledEvidence): Source {
  const source = sources.get(evidence) ?? { ...read(evidence), evidence };
  sources.set(evidence, source);
  return source;
}
