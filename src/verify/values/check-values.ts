import { inLanguage } from "../../core/language.ts";
import type { ClaimFigure, Notice } from "../../core/result.ts";
import { foldWidth } from "../../text/width.ts";
import { checkColumns } from "../attribution/columns.ts";
import { readRows } from "../attribution/rows.ts";
import { checkFigures } from "../check-figures.ts";
import { CALCULATION_REQUEST } from "../derived/calculations.ts";
import { checkStatistic } from "../derived/statistic.ts";
import { type Line, readSentence } from "../line.ts";
import { type IsName, nameKey } from "../names.ts";
import { type Source, sourceOf } from "../reading.ts";
import { because, fault } from "../reasons.ts";
import type { Grounds, Quote, Statement } from "../types.ts";
import { isMove } from "../words.ts";
import { declaredInCaption } from "./declared.ts";

export interface ValueCheck {
  figures: (ClaimFigure & { problems: Notice[]; absent?: true })[];
  assertions: { text: string; status: "proved" | "open" | "refuted"; problems: Notice[] }[];
  quotes: Quote[];
  saysOnlyCells: boolean;
}

function readStatement({ text, cells, form, context }: Statement, sources: readonly Source[]): Line {
  const isName: IsName = (number) => sources.some(({ names }) => names.has(nameKey(number) ?? ""));
  // A heading's own number, as in "2.1 Results", is no figure.
  const said = form === "heading" ? text.replace(/^\d\.\d{1,2}\.? (?=[A-Z]|[^\x20-\x7e万億兆倍％])/, "") : text;
  if (!cells) return readSentence(said, { isName });
  const [headers, row] = [cells.map(({ header }) => header), cells.map((cell) => cell.text)];
  return readRows(headers, [row], { declared: declaredInCaption(foldWidth(context)), isName })[0] as Line;
}

export function checkValues(statement: Statement, grounds: Grounds): ValueCheck {
  const sources = grounds.evidence.map(sourceOf);
  const line = readStatement(statement, sources);
  const checked = checkFigures(line, sources, grounds);
  const columns = checkColumns(line, checked.findings, sources);
  const objections = [
    ...(statement.text.match(CALCULATION_REQUEST) ?? []).map((request) =>
      fault(because("calculation_failed", request)),
    ),
    ...checked.objections,
    ...columns.flatMap(({ objection }) => objection ?? []),
    ...checkStatistic(line, checked.findings),
  ];
  const places = [
    ...objections.flatMap(({ place, rival }) => [place ?? [], rival ?? []].flat()),
    ...checked.places,
    ...columns.flatMap(({ place }) => place ?? []),
  ];
  const workings = [...checked.calculations];
  const figures = checked.findings.flatMap(({ claim: { figure }, witness, objection }): ValueCheck["figures"] => {
    const working = objection && workings.shift();
    const own = { text: figure.text, span: [figure.start, figure.end] as [number, number], problems: [] };
    if (working)
      return [
        {
          ...own,
          status: "proved",
          binding: {
            kind: "formula",
            working,
            operands: checked.places.map(({ source, line }) => ({
              kind: "span",
              evidence: source.evidence.label,
              quote: line.quote,
              value: "",
            })),
          },
        },
      ];
    if (!witness) return [];
    const place = { evidence: witness.source.evidence.label, quote: witness.line.quote, value: witness.figure.text };
    return [{ ...own, status: "found", binding: { kind: "span", ...place } }];
  });
  const isLabel = (term: string): boolean =>
    isMove(term) || places.some(({ line, source }) => line.cells && source.terms.has(term));
  return {
    figures,
    assertions: objections.map(({ weight, reason }) => ({
      text: "",
      absent: /_not_found$|^figure_differs$/.test(reason.code),
      status: weight === "fault" ? "refuted" : "open",
      problems: [{ code: reason.code, message: inLanguage(grounds.lang, reason) }],
    })),
    quotes: places.map(({ source, line }) => ({ label: source.evidence.label, quote: line.quote })),
    saysOnlyCells: objections.length === 0 && places.some(({ line }) => line.cells) && [...line.terms].every(isLabel),
  };
}
