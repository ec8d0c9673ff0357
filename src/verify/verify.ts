import { inLanguage } from "../core/language.ts";
import { splitSentences } from "../text/sentences.ts";
import { foldWidth } from "../text/width.ts";
import { checkColumns } from "./attribution/columns.ts";
import { readRows } from "./attribution/rows.ts";
import { checkFigures } from "./check-figures.ts";
import { CALCULATION_REQUEST } from "./derived/calculations.ts";
import { checkStatistic } from "./derived/statistic.ts";
import { type Line, readSentence } from "./line.ts";
import { addressKey, findAddresses } from "./links.ts";
import { checkContrast } from "./meaning/contrast.ts";
import { checkJoining, checkWording, nearestLines, whyNotFound } from "./meaning/wording.ts";
import { type IsName, nameKey } from "./names.ts";
import { checkQuotations } from "./quotations.ts";
import { fingerprint, type Place, type Source, sourceOf } from "./reading.ts";
import { because, doubt, fault, type Objection } from "./reasons.ts";
import { NOTHING_TO_CHECK, PROVED, weigh } from "./ruling.ts";
import { isOpinion, isOwnAdvice } from "./statements/kind.ts";
import { statementOf } from "./statements/statements.ts";
import type { Check, Grounds, Ruling, Statement } from "./types.ts";
import { declaredInCaption } from "./values/declared.ts";
import { hasFigure } from "./values/scan.ts";

/** The rules compare each word and figure with each, so a statement has a limit. */
const LONGEST_STATEMENT = 5000;
const MOST_FIGURES = 100;

function checkLinks({ links }: Statement, { evidence, input, links: allowed = [] }: Grounds): Objection[] {
  if (links.length === 0) return [];
  const written = [input, ...evidence.map(({ text }) => text)].flatMap(findAddresses);
  const echoed = new Set(evidence.flatMap(({ echo = "" }) => findAddresses(echo)));
  const known = [
    ...allowed,
    ...evidence.map(({ source }) => source.uri),
    ...written.filter((link) => !echoed.has(link)),
  ];
  const keys = new Set(known.map(addressKey));
  return links.filter((link) => !keys.has(addressKey(link))).map((link) => fault(because("link_not_found", link)));
}

/** The source's own sentences, when the statement is a copy of them. */
function copied({ text }: Statement, sources: readonly Source[]): Ruling["quotes"] | undefined {
  const prints = splitSentences(text).map((sentence) => fingerprint(sentence.text));
  const whole = prints.join("");
  const source = sources.find(({ sentences }) => sentences.has(whole) || prints.every((print) => sentences.has(print)));
  if (!source || !whole) return undefined;
  const quotes = source.sentences.has(whole)
    ? [source.sentences.get(whole)]
    : prints.map((print) => source.sentences.get(print));
  return quotes.map((quote = "") => ({ label: source.evidence.label, quote }));
}

function readStatement({ text, cells, form, context }: Statement, sources: readonly Source[]): Line {
  const isName: IsName = (number) => sources.some(({ names }) => names.has(nameKey(number) ?? ""));
  // A heading's own number, as in "2.1 Results", is no figure.
  const said = form === "heading" ? text.replace(/^\d\.\d{1,2}\.? (?=[A-Z]|[^\x20-\x7e万億兆倍％])/, "") : text;
  if (!cells) return readSentence(said, { isName });
  const [headers, row] = [cells.map(({ header }) => header), cells.map((cell) => cell.text)];
  return readRows(headers, [row], { declared: declaredInCaption(foldWidth(context)), isName })[0] as Line;
}

function quotesOf(places: readonly Place[]): Ruling["quotes"] {
  const inText = places.filter(({ line }) => !line.isTitle);
  const titles = places.filter(({ source }) => !inText.some((other) => other.source === source));
  const quotes = [...inText, ...titles].map(({ source, line }) => ({
    label: source.evidence.label,
    quote: line.quote,
  }));
  return [...new Map(quotes.map((quote) => [`${quote.label} ${quote.quote}`, quote])).values()];
}

function documentsOf(places: readonly Place[]): Set<string> {
  return new Set(places.map(({ source }) => source.evidence.source.uri));
}

/** What the rules found, before it is weighed. */
interface Examination {
  quotations: Objection[];
  values: Objection[];
  meaning: Objection[];
  places: Place[];
  calculations: string[];
}

function examine(statement: Statement, sources: readonly Source[], grounds: Grounds): Examination {
  const { text, form } = statement;
  const quotations = checkQuotations(form === "code" ? "" : text, sources, grounds.input);
  const objections = [
    ...(text.match(CALCULATION_REQUEST) ?? []).map((request) => fault(because("calculation_failed", request))),
  ];
  const line = text.length <= LONGEST_STATEMENT ? readStatement(statement, sources) : undefined;
  if (!line || line.figures.length > MOST_FIGURES) {
    return {
      quotations: quotations.objections,
      values: hasFigure(text) ? [...objections, fault(because("too_long"))] : objections,
      meaning: [doubt(because("too_long"))],
      places: [],
      calculations: [],
    };
  }

  const figures = checkFigures(line, sources, grounds);
  const columns = checkColumns(line, figures.findings, sources);
  const ranked = columns.flatMap(({ place }) => place ?? []);
  const nearest = nearestLines(line, sources, [...figures.places, ...quotations.places, ...ranked]);
  const places = [...nearest, ...figures.places];
  objections.push(...figures.objections, ...columns.flatMap(({ objection }) => objection ?? []));
  objections.push(...checkStatistic(line, figures.findings));

  // Words count only in the documents that bear on the statement, however many it is checked against.
  const documents = documentsOf(places);
  const bearing = sources.filter(({ evidence }) => documents.has(evidence.source.uri));
  const confirmed = figures.places.length + figures.calculations.length + 2 * ranked.length;
  // Figures from several documents are each tied to their owner. Words alone could be joined in any way.
  const isTied = figures.calculations.length > 0 || documentsOf(figures.places).size > 1;
  const wording =
    bearing.length > 0
      ? (checkWording(line, bearing, confirmed) ??
        checkContrast(line, nearest) ??
        (isTied ? undefined : checkJoining(line, bearing, confirmed)))
      : doubt(because(sources.length > 0 ? whyNotFound(line, sources) : "no_evidence"));
  return {
    quotations: quotations.objections,
    values: objections,
    meaning: wording ? [wording] : [],
    places,
    calculations: figures.calculations,
  };
}

function checkOf(objections: readonly Objection[], lang: string): Check {
  const faults = objections.filter(({ weight }) => weight === "fault");
  const shown = faults.length > 0 ? faults : objections;
  return {
    outcome: faults.length > 0 ? "refuted" : objections.length > 0 ? "open" : "proved",
    problems: shown.map(({ reason }) => ({ code: reason.code, message: inLanguage(lang, reason) })),
  };
}

/** Checks a statement against its evidence by rules alone. */
export function verifyStatement(statement: Statement, grounds: Grounds): Ruling {
  const sources = grounds.evidence.map(sourceOf);
  const links = checkOf(checkLinks(statement, grounds), grounds.lang);
  const copy = links.outcome === "proved" ? copied(statement, sources) : undefined;
  if (copy) return weigh({ ...NOTHING_TO_CHECK, meaning: { ...PROVED, readBy: "copy" }, quotes: copy });

  const { quotations, values, meaning, places, calculations } = examine(statement, sources, grounds);
  const objections = [...quotations, ...values, ...meaning];
  const faults = objections.filter(({ weight }) => weight === "fault");
  const shown = faults.length > 0 ? faults : objections;
  const quoted = places.map(({ source }) => source.text);
  const ruling = weigh({
    kind: "fact",
    values: { ...checkOf(values, grounds.lang), figures: [], calculation: calculations.join("; ") || undefined },
    quotations: { ...checkOf(quotations, grounds.lang), translations: [] },
    links,
    meaning: isOwnAdvice(statement, quoted) ? { outcome: "open", problems: [] } : checkOf(meaning, grounds.lang),
    quotes: quotesOf([...shown.flatMap(({ place, rival }) => [place ?? [], rival ?? []].flat()), ...places]),
  });
  return ruling.status !== "supported" && isOpinion(statement) ? weigh({ ...ruling, kind: "opinion" }) : ruling;
}

/** Checks a line of plain text, such as a chart's title or annotation, as one statement. */
export function verifyText(text: string, grounds: Grounds): Ruling {
  return verifyStatement(statementOf(text, "caption"), grounds);
}
