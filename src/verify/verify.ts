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
import { isOpinion, isOwnAdvice } from "./statements/kind.ts";
import type { Grounds, Ruling, Statement } from "./types.ts";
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
  objections: Objection[];
  places: Place[];
  calculations: string[];
}

function examine(statement: Statement, sources: readonly Source[], grounds: Grounds): Examination {
  const { text, form } = statement;
  const quotations = checkQuotations(form === "code" ? "" : text, sources, grounds.input);
  const objections = [
    ...(text.match(CALCULATION_REQUEST) ?? []).map((request) => fault(because("calculation_failed", request))),
    ...quotations.objections,
  ];
  const line = text.length <= LONGEST_STATEMENT ? readStatement(statement, sources) : undefined;
  if (!line || line.figures.length > MOST_FIGURES) {
    return {
      objections: [...objections, (hasFigure(text) ? fault : doubt)(because("too_long"))],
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
  return { objections: wording ? [...objections, wording] : objections, places, calculations: figures.calculations };
}

/** Checks a statement against its evidence by rules alone. */
export function verifyStatement(statement: Statement, grounds: Grounds): Ruling {
  const sources = grounds.evidence.map(sourceOf);
  const badLinks = checkLinks(statement, grounds);
  const copy = badLinks.length === 0 ? copied(statement, sources) : undefined;
  if (copy) return { status: "supported", kind: "fact", quotes: copy, problems: [] };

  const { objections, places, calculations } = examine(statement, sources, grounds);
  const faults = [...badLinks, ...objections].filter(({ weight }) => weight === "fault");
  const quoted = places.map(({ source }) => source.text);
  const isInDoubt = objections.length > 0 || isOwnAdvice(statement, quoted);
  const status = faults.length > 0 ? "unsupported" : isInDoubt ? "unchecked" : "supported";
  const kind = status !== "supported" && isOpinion(statement) ? "opinion" : "fact";
  const shown = faults.length > 0 ? faults : objections;
  const codes = new Map(shown.map(({ reason }) => [inLanguage(grounds.lang, reason), reason.code]));
  return {
    status,
    kind,
    quotes: quotesOf([...shown.flatMap(({ place, rival }) => [place ?? [], rival ?? []].flat()), ...places]),
    calculation: calculations.join("; ") || undefined,
    problems:
      status === "unchecked" && kind === "opinion" ? [] : [...codes].map(([message, code]) => ({ code, message })),
  };
}
