// A number of rows: "47 prefectures", "in 5 of the 12 months", 3県.
import { distinctBy } from "../../core/lists.ts";
import { writtenCell } from "../../evidence/tables.ts";
import * as english from "../../text/english/figures.ts";
import * as japanese from "../../text/japanese/figures.ts";
import { amountAt, figuresAt } from "../attribution/cell-values.ts";
import { cellValue } from "../attribution/cells.ts";
import { byFacet, subjectOf } from "../attribution/subject.ts";
import { nameTerms } from "../attribution/table-index.ts";
import { keyOfWord, tokensOf } from "../attribution/tokens.ts";
import type { TableReading } from "../attribution/types.ts";
import { sideOf, valueIn } from "../values/compare.ts";
import { phraseOf, type Quantity, signed } from "../values/figure.ts";
import type { Inquiry } from "../values/inquiry.ts";
import { figureUnconfirmed, workingGuessed } from "../values/messages.ts";
import { measures } from "../values/units.ts";
import { DRAFT_LANGUAGE, type Verdict } from "../values/verdict.ts";

const ROWS = new Set([...english.ROWS, ...japanese.ROWS].map(keyOfWord));
const OF_SO_MANY = /^ (?:out )?of (?:the |all )?(\d+)/;
const MOST_LABELS_READ = 50;

interface Count {
  rows: readonly number[];
  /** What picks them: "Sales > 500". */
  condition: string;
}

/** The word for what a number counts, which "5 of the 12 months" gives only after the second. */
function nounKeys(claim: Quantity, { sentence }: TableReading): string[] {
  const end = claim.start + (/^[\d,]+|^[a-z-]+|^./i.exec(claim.text)?.[0].length ?? 0);
  const after = sentence.text.slice(end, end + 30).replace(OF_SO_MANY, "");
  const [first, second] = tokensOf(after);
  return [first, ...(first?.script === "latin" ? [second] : [])].flatMap((token) => token?.key ?? []);
}

/** Whether a number counts what a table has a row for, by the names and labels of its columns. */
function countsRows(claim: Quantity, reading: TableReading): boolean {
  const { index } = reading;
  if (measures(claim, "months") || measures(claim, "time"))
    return index.periodColumns.length > 0 && claim.role !== "change";
  if (claim.unit) return false;
  const endings = index.labelColumns.flatMap((column) => [
    ...nameTerms(index, column),
    ...index.table.rows
      .slice(0, MOST_LABELS_READ)
      .flatMap((_, row) => tokensOf(writtenCell(index.table, row, column)).at(-1)?.key ?? []),
  ]);
  const ofPeriods = index.periodColumns.flatMap((column) => [...nameTerms(index, column)]);
  return nounKeys(claim, reading).some((key) => ROWS.has(key) || endings.includes(key) || ofPeriods.includes(key));
}

function countsIn(claim: Quantity, reading: TableReading): Count[] {
  const { table, totals, labelColumns, periodColumns } = reading.index;
  const subject = subjectOf(claim, reading);
  const fields = [subject.rows, undefined].map((rows = [...table.rows.keys()]) =>
    rows.filter((row) => !totals.has(row)),
  );
  const limits = reading.amounts.filter((other) => other !== claim && sideOf(other) !== 0);

  const ofValues = (rows: readonly number[], column: number): Count[] => {
    const name = table.columns[column]?.name;
    const meeting = (test: (amount: Quantity) => boolean): number[] =>
      rows.filter((row) => {
        const amount = amountAt({ reading, row, column });
        return amount !== undefined && test(amount);
      });
    const keeps = (limit: Quantity, amount: Quantity): boolean => {
      const past =
        sideOf(limit) * ((valueIn(limit, amount) ?? Number.NaN) * (amount.negative ? -1 : 1) - signed(limit));
      return past > 0 || (past === 0 && limit.bound.startsWith("at"));
    };
    return [
      ...limits.map((limit) => ({
        rows: meeting((amount) => keeps(limit, amount)),
        condition: `${name} ${sideOf(limit) > 0 ? ">" : "<"} ${limit.text}`,
      })),
      { rows: meeting((amount) => signed(amount) > 0), condition: `${name} > 0` },
      { rows: meeting((amount) => signed(amount) < 0), condition: `${name} < 0` },
    ];
  };
  const distinct = (rows: readonly number[], column: number): Count => ({
    rows: distinctBy(rows, (row) => table.rows[row]?.[column]),
    condition: table.columns[column]?.name ?? "",
  });
  const listed = byFacet(reading.mentions.filter(({ rows }) => rows?.length)).map((facet) => ({
    rows: facet.flatMap(({ rows = [] }) => rows.slice(0, 1)),
    condition: facet.map(({ name }) => name).join(", "),
  }));
  const columns = subject.columns.length <= 2 ? subject.columns : [];
  return [
    ...fields.flatMap((rows) => [...labelColumns, ...periodColumns].map((column) => distinct(rows, column))),
    ...fields.map((rows) => ({ rows, condition: "*" })),
    ...listed,
    ...fields.flatMap((rows) => columns.flatMap((column) => ofValues(rows, column))),
  ];
}

/** A count of rows is never refuted: there are more ways to pick rows than code can try. */
export function rowCount(claim: Quantity, { readings }: Inquiry): Verdict | undefined {
  if (!Number.isInteger(claim.value) || claim.scale > 0 || claim.negative) return undefined;
  const figure = phraseOf(claim);
  const counted = readings.filter(
    (reading) =>
      (claim.value <= reading.index.table.rows.length || !reading.views[0].isWhole) && countsRows(claim, reading),
  );
  for (const reading of counted) {
    const count = countsIn(claim, reading).find(({ rows }) => rows.length === claim.value);
    if (!count) continue;
    const cell = { reading, row: count.rows[0] ?? 0, column: reading.index.measures[0]?.at ?? 0 };
    const sources = figuresAt(cell)
      .slice(0, 1)
      .map((held) => cellValue(cell, held));
    const working = `count(${count.condition}) = ${claim.value}`;
    return { status: "found", sources, working, problem: workingGuessed.notice(DRAFT_LANGUAGE, { figure, working }) };
  }
  return counted.length > 0
    ? { status: "open", sources: [], problem: figureUnconfirmed.notice(DRAFT_LANGUAGE, { figure }) }
    : undefined;
}
