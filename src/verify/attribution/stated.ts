// Every figure that an item of evidence prints, in its sentences, its titles and its cells.
import type { LabelledEvidence } from "../../core/passage.ts";
import { locatorOf } from "../../evidence/locator.ts";
import { segmentsOf, sentencesOf } from "../../evidence/segments.ts";
import { type TableLookup, type TableView, viewsOf } from "../../evidence/tables.ts";
import { pointsBack } from "../../text/discourse.ts";
import * as english from "../../text/english/amounts.ts";
import * as japanese from "../../text/japanese/amounts.ts";
import { covers, overlaps } from "../../text/spans.ts";
import { foldWidth } from "../../text/width.ts";
import { declaredInText, withDeclared } from "../values/declared.ts";
import { isEchoed } from "../values/echo.ts";
import type { Figure, PeriodFigure } from "../values/figure.ts";
import type { SourceValue } from "../values/verdict.ts";
import { eitherOf, scanMoves } from "../values/vocabulary.ts";
import { figuresAt, labelsOf } from "./cell-values.ts";
import { cellValue } from "./cells.ts";
import { amountsOf, clauseAt, clausesOf, MOST_FIGURES, type ParsedSentence, sentenceOf } from "./sentence.ts";
import { indexOf } from "./table-index.ts";
import { keysOf, topicTerms } from "./tokens.ts";

export interface Stated<Kind extends Figure = Figure> extends SourceValue<Kind> {
  /** The sentence or title that it stands in. A cell has none. */
  sentence?: ParsedSentence;
  /** The terms of its own clause or labels, and those of its sentence and of what stands above it. */
  words(): NearbyWords;
}

export interface NearbyWords {
  near: ReadonlySet<string>;
  /** Those, and the ones before them, which a later clause leaves unsaid. */
  soFar: ReadonlySet<string>;
  around: ReadonlySet<string>;
}

const NO_WORDS: NearbyWords = { near: new Set(), soFar: new Set(), around: new Set() };
const YEARS_AWAY = { ...english.RELATIVE_YEARS, ...japanese.RELATIVE_YEARS };
const RELATIVE_YEAR = new RegExp(
  eitherOf(Object.keys(english.RELATIVE_YEARS), Object.keys(japanese.RELATIVE_YEARS)),
  "gi",
);

/** The words of a figure's clause and of its whole sentence. */
export function wordsAround(figure: Figure, sentence: ParsedSentence, above = ""): NearbyWords {
  const { text, tokens, figures } = sentence;
  if (figures.length > MOST_FIGURES) return NO_WORDS;
  const clause = clauseAt(
    clausesOf(
      text,
      amountsOf(sentence),
      figures.filter(({ kind }) => kind === "period"),
    ),
    figure,
  );
  const skipped = [...figures.map((one) => (one.kind === "quantity" && one.hedge) || one), ...scanMoves(text)];
  const terms = [
    ...topicTerms(text, tokens).filter((term) => !skipped.some((one) => overlaps(one, term))),
    ...figures.flatMap((one) =>
      one.kind === "period" && one !== figure ? { ...one, key: `#${one.year ?? one.month}` } : [],
    ),
    ...figures.flatMap((one) =>
      one.kind === "quantity" && one.identifier && one !== figure ? { ...one, key: `#${one.value}` } : [],
    ),
  ];
  const given = topicTerms(above);
  return {
    near: keysOf(terms.filter((term) => covers(clause, term))),
    soFar: keysOf([...given, ...terms.filter(({ end }) => end <= clause.end)]),
    around: keysOf([...given, ...terms]),
  };
}

function once<T>(work: () => T): () => T {
  let result: T | undefined;
  return () => (result ??= work());
}

/** "A year earlier" states a year too, once another has been named. */
function impliedYears({ text }: ParsedSentence, named: PeriodFigure | undefined): PeriodFigure[] {
  if (named?.year === undefined) return [];
  const { year, fiscal } = named;
  return Array.from(text.matchAll(RELATIVE_YEAR), ({ 0: words, index }) => ({
    kind: "period",
    text: words,
    start: index,
    end: index + words.length,
    firmness: "faint",
    year: year + (YEARS_AWAY[words.toLowerCase()] ?? 0),
    fiscal,
  }));
}

function inProse(item: LabelledEvidence, views: readonly TableView[]): Stated[] {
  const { source, heading = "", label } = item;
  const titles = [source.publishedAt?.slice(0, 10) ?? "", source.title, heading];
  const firstWords = segmentsOf(item)[0]?.text ?? item.text;
  const lines = [
    ...titles.map((text) => ({ text, quote: firstWords })),
    ...sentencesOf(item).map(({ text }) => ({ text, quote: text })),
    ...views.flatMap(({ header, table, columns }) =>
      [table.caption, ...columns.map((at) => table.columns[at]?.name ?? "")].map((text) => ({
        text: text.replaceAll("_", " "),
        quote: header || firstWords,
      })),
    ),
  ];
  const declared = declaredInText(foldWidth(item.text));
  let lastYear: PeriodFigure | undefined;
  return lines.flatMap(({ text, quote }, at) => {
    const sentence = sentenceOf(text);
    lastYear =
      sentence.figures.find((one): one is PeriodFigure => one.kind === "period" && !!one.year && !one.baseline) ??
      lastYear;
    // Rows that a reader could not make a table of are still under their unit line.
    const own = sentence.figures.map((figure) => (text.includes("\t") ? withDeclared(figure, declared) : figure));
    const above = (): string => [...titles, pointsBack(text) ? lines[at - 1]?.text : ""].join("\n");
    return [...own, ...impliedYears(sentence, lastYear)]
      .filter((figure) => !isEchoed(figure, item))
      .map((figure) => ({
        figure,
        item,
        sentence,
        words: once(() => wordsAround(figure, sentence, above())),
        binding: () => ({
          kind: "span" as const,
          evidence: label,
          quote,
          value: text.slice(figure.start, figure.end),
          locator: locatorOf(quote, item),
        }),
      }));
  });
}

function inCells(view: TableView): Stated[] {
  const reading = { views: [view] as [TableView], index: indexOf(view.table) };
  const around = once(() =>
    keysOf(topicTerms([view.item.source.title, view.item.heading, reading.index.setting].join("\n"))),
  );
  return [...view.rows.keys()].flatMap((row) =>
    view.columns.flatMap((column) => {
      const cell = { reading, row, column };
      const words = once(() => {
        const sentence = sentenceOf(labelsOf(cell));
        const years = sentence.figures.flatMap((one) => (one.kind === "period" ? `#${one.year ?? one.month}` : []));
        const near = new Set([...keysOf(topicTerms(sentence.text, sentence.tokens)), ...years]);
        const all = new Set([...near, ...around()]);
        return { near, soFar: all, around: all };
      });
      return figuresAt(cell).map((figure) => ({ ...cellValue(cell, figure), words }));
    }),
  );
}

const read = new WeakMap<LabelledEvidence, { views: readonly TableView[]; stated: Stated[] }>();

/** An item is read once, however many claims are checked against it. */
export function statedIn(item: LabelledEvidence, lookup: TableLookup | undefined): readonly Stated[] {
  const views = viewsOf(item, lookup);
  const known = read.get(item);
  if (known?.views === views) return known.stated;
  const stated = [...inProse(item, views), ...views.flatMap(inCells)];
  read.set(item, { views, stated });
  return stated;
}
