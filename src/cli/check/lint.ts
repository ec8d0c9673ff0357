import type { Citation, Claim, ClaimFigure, Result } from "../../core/result.ts";
import { countClaims, describeCounts, SIGNS } from "../../core/standing.ts";
import { originOf, placesOf, readerOf } from "../../report/content/proof.ts";
import type { CheckedFile } from "./manuscript.ts";

const LONGEST_EXCERPT = 240;
const MOST_QUOTES = 2;

function excerpt(text: string): string {
  const characters = [...text.replace(/\s+/g, " ")];
  return characters.slice(0, LONGEST_EXCERPT).join("") + (characters.length > LONGEST_EXCERPT ? "…" : "");
}

/** Refuted claims, and facts that could not be confirmed. */
export function problemsOf({ claims }: Result): Claim[] {
  return claims.filter(({ status, kind }) => status === "unsupported" || (status === "unchecked" && kind === "fact"));
}

function placeOf({ source: id, locator }: Citation, { sources }: Result): string {
  const { uri = "", title = "" } = sources.find((source) => source.id === id) ?? {};
  const name = uri.startsWith("file:")
    ? decodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1))
    : /^https?:/.test(uri)
      ? uri
      : title;
  return [name, locator].filter(Boolean).join(" ");
}

/** The stretch of a long quote that holds the value which a figure is compared with. */
function around(quote: string, value: string | undefined): string {
  const from = (value ? quote.indexOf(value) : 0) - LONGEST_EXCERPT / 2;
  return excerpt(quote.length > LONGEST_EXCERPT && from > 0 ? `…${quote.slice(from)}` : quote);
}

function figureLine(figure: ClaimFigure, lang: string): string {
  const sign = figure.status === "refuted" ? SIGNS.unsupported : figure.binding ? "=" : SIGNS.unchecked;
  const right = figure.expected ? ` → ${figure.expected}` : "";
  return `    ${sign} ${figure.text}${right}: ${excerpt(originOf(figure, lang))}`;
}

function entryFor(claim: Claim, result: Result, { locate }: CheckedFile): string {
  const { span, status, problems, text, figures = [], evidence } = claim;
  const head = `${locate(span?.[0] ?? 0)}: ${status === "unsupported" ? "error" : "warning"}`;
  const wrong = figures.filter((figure) => figure.status === "refuted");
  const places = [...wrong, ...figures].flatMap(placesOf);
  const refuting = evidence.filter(({ quote }) => wrong.flatMap(placesOf).some((place) => place.quote === quote));
  const quotes = (refuting.length > 0 ? refuting : evidence).slice(0, MOST_QUOTES).map((citation) => {
    const place = places.find(({ quote }) => quote === citation.quote);
    return `    ↳ ${placeOf({ ...citation, locator: place?.locator ?? citation.locator }, result)}: ${around(citation.quote, place?.value)}`;
  });
  // Of a figure that stands in a sentence, the quote says enough.
  const explained = figures.filter((one) => one.expected || (one.binding?.kind !== "span" && placesOf(one).length > 0));
  return [
    ...problems.map(({ code, message }) => `${head}: ${excerpt(message)} [${code}]`),
    `    ${excerpt(text)}`,
    ...explained.map((figure) => figureLine(figure, result.lang)),
    ...quotes,
  ].join("\n");
}

/** How many of the supported claims each reader confirmed. */
function readers({ claims, lang }: Result): string[] {
  const names = claims.flatMap((claim) => (claim.status === "supported" && readerOf(claim, lang)) || []);
  return [...new Set(names)].map(
    (name) => `  ${SIGNS.supported} ${name}: ${names.filter((other) => other === name).length}`,
  );
}

/** Each problem with its place in the file, its figures and the nearest evidence, then the counts. */
export function lint(result: Result, manuscript: CheckedFile): string {
  const entries = problemsOf(result).map((claim) => entryFor(claim, result, manuscript));
  const summary = [describeCounts(countClaims(result.claims), result.lang), ...readers(result)];
  return [...entries, summary.join("\n")].join("\n\n");
}
