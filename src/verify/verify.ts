import type { ClaimFigure } from "../core/result.ts";
import { checkLinks } from "./links.ts";
import { isAlteredCopy } from "./meaning/altered.ts";
import { exactCopy, nearCopy } from "./meaning/copy.ts";
import { nearestPlaces, type Place, placesOf, quoteOf } from "./meaning/nearest.ts";
import { contradicted, noSource, tooLong, wordingUnread } from "./messages.ts";
import { checkQuotations } from "./quotations.ts";
import { distinct, NOTHING_TO_CHECK, PROVED, weigh } from "./ruling.ts";
import { isOpinion } from "./statements/kind.ts";
import type { Checks, Grounds, Ruling, Statement } from "./types.ts";
import { checkValues, type ValueCheck } from "./values/check-values.ts";
import { hasFigure, plain, scanFigures } from "./values/scan.ts";

/** Each figure of a statement is compared with each of the others, so its length has a limit. */
const LONGEST_STATEMENT = 5000;

/** The figures of a copy, each bound to the sentence or row that it was copied from. */
function copiedFigures({ text }: Statement, places: readonly Place[]): ClaimFigure[] {
  return scanFigures(plain(text)).flatMap(({ start, end, firmness }) => {
    const value = text.slice(start, end);
    const place = places.find(({ segment }) => segment.text.includes(value)) ?? places[0];
    if (!place || firmness !== "firm") return [];
    const binding = { kind: "span", evidence: place.item.label, quote: place.segment.text, value } as const;
    return { text: value, span: [start, end], status: "found", binding };
  });
}

function valuesOf({ figures, assertions }: ValueCheck): Checks["values"] {
  const workings = figures.flatMap(({ binding }) => (binding?.kind === "formula" ? binding.working : []));
  // The user's own figure confirms nothing, but may be shown as an operand of what code computed from it.
  const isOperand = ({ text }: ClaimFigure): boolean =>
    workings.some((working) => working.includes(/\d(?:[\d,.]*\d)?/.exec(text)?.[0] ?? text));
  const all = [
    ...figures.map((one) =>
      one.status === "given" && isOperand(one) ? { ...one, status: "found" as const, problems: [] } : one,
    ),
    ...assertions,
  ];
  const refuted = all.filter(({ status }) => status === "refuted");
  const open = all.filter(
    ({ status, problems }) => status === "open" || status === "given" || (status === "found" && problems.length > 0),
  );
  return {
    outcome: refuted.length > 0 ? "refuted" : open.length > 0 ? "open" : "proved",
    unbound: refuted.length > 0 && refuted.every((one) => "absent" in one && one.absent),
    needsSource: open.some(({ status, text }) => status === "given" || (status === "open" && /\p{Nd}/u.test(text))),
    problems: (refuted.length > 0 ? refuted : open).flatMap(({ problems }) => problems),
    figures: figures.map(({ problems, absent, ...figure }) => figure),
    calculation: workings.join("; ") || undefined,
  };
}

/**
 * Checks a statement by code alone. Its meaning is proved only if it is a copy or says no more than its cells;
 * otherwise that is left open, for the judge or the entailment encoder to read.
 */
export function verifyStatement(statement: Statement, grounds: Grounds): Ruling {
  const { text, form } = statement;
  const { evidence, lang } = grounds;
  const links = checkLinks(statement.links, grounds);
  const provedAsCopy = (places: readonly Place[]): Ruling => {
    const values = { ...PROVED, figures: copiedFigures(statement, places) };
    return weigh({
      ...NOTHING_TO_CHECK,
      links,
      values,
      meaning: { ...PROVED, readBy: "copy" },
      quotes: places.map(quoteOf),
    });
  };
  const copied = exactCopy(statement, evidence);
  // A row's figures are better shown with their cells, which the check of values finds.
  if (copied && !statement.cells) return provedAsCopy(copied);

  const kind = isOpinion(statement) ? "opinion" : "fact";
  const { quotes: quoted, ...quotations } = checkQuotations(form === "code" ? "" : text, grounds);
  if (text.length > LONGEST_STATEMENT) {
    const problems = [tooLong.notice(lang, {})];
    const values: Checks["values"] = { outcome: hasFigure(text) ? "refuted" : "open", problems, figures: [] };
    return weigh({ kind, links, quotations, values, meaning: { outcome: "open", problems }, quotes: quoted });
  }

  const compared = checkValues(statement, grounds);
  const values = valuesOf(compared);
  const proved = (readBy: "copy" | "cells", quotes: Checks["quotes"]): Ruling =>
    weigh({ kind: "fact", links, quotations, values, meaning: { ...PROVED, readBy }, quotes });
  if (compared.saysOnlyCells) return proved("cells", distinct(compared.quotes));
  if (copied) return provedAsCopy(copied);

  const bound = distinct([...compared.quotes, ...quoted]);
  const origins = placesOf(bound, evidence);
  const nearest = nearestPlaces(text, evidence, origins);
  const holds = values.outcome === "proved";
  const copy = nearCopy(statement, holds ? values.figures : [], nearest);
  if (copy && holds) return proved("copy", distinct([quoteOf(copy), ...bound]));
  if (copy) return provedAsCopy([copy]);

  const [origin] = origins;
  if (origin && origins.length === 1 && isAlteredCopy(statement, origin)) {
    const problems = [contradicted.notice(lang, { quote: origin.segment.text })];
    return weigh({ kind: "fact", links, quotations, values, meaning: { outcome: "refuted", problems }, quotes: bound });
  }

  const figuresMatch = holds && values.figures.length > 0;
  const problem = evidence.length > 0 ? wordingUnread.notice(lang, { figuresMatch }) : noSource.notice(lang, {});
  const quotes = distinct([...bound, ...nearest.map(quoteOf)]);
  return weigh({ kind, links, quotations, values, meaning: { outcome: "open", problems: [problem] }, quotes });
}
