import type { Evidence } from "../../core/passage.ts";
import { printedTablesOf } from "../../evidence/segments.ts";
import type { ReportInput } from "../../report/input.ts";
import { numberIn, readCsv } from "./csv.ts";

/** Something wrong with a run's folder. */
export interface Discrepancy {
  code: string;
  /** The file of the run's folder that it is in. */
  file: string;
  message: string;
  /** The statement or row at fault. */
  text?: string;
}

/** A CSV file of another table altogether would otherwise give a finding for every row. */
const MOST_FINDINGS = 10;

function rowsOf(result: Evidence): string[][] | undefined {
  return printedTablesOf(result)[0]?.rows.map(({ cells }) => cells);
}

/** Whether a number is printed like this, to that many digits. */
function roundsTo(exact: number, shown: string): boolean {
  const [number, decimals = "", exponent = 0] =
    /^-?\d+(?:\.(\d+))?(?:e([+-]\d+))?$/.exec(shown.replaceAll(",", "")) ?? [];
  const half = 10 ** (Number(exponent) - decimals.length) / 2;
  return number !== undefined && Math.abs(exact - Number(number)) <= half + Math.abs(exact) * 1e-12;
}

/** The file has no types, so a cell may be its text or its number. Texts are told apart by their digits alone. */
function shows(shown: string, cell = ""): boolean {
  const exact = numberIn(cell);
  if (exact !== undefined && roundsTo(exact, shown)) return true;
  const digits = (text: string): string => text.replace(/\D/g, "");
  if (shown === "–") return exact === undefined;
  return (
    (exact === undefined || numberIn(shown.replaceAll(",", "")) === undefined) && digits(cell).startsWith(digits(shown))
  );
}

/** The computed rows that the file lacks. Of a long result the evidence holds only some, in their order. */
function missingRows(computed: readonly string[][], rows: readonly string[][]): string[][] {
  const agree = (shown: string[], row: string[] = []): boolean => shown.every((cell, at) => shows(cell, row[at]));
  if (computed.length === rows.length) return computed.filter((shown, index) => !agree(shown, rows[index]));
  let next = 0;
  return computed.filter((shown) => {
    const found = rows.findIndex((row, index) => index >= next && agree(shown, row));
    next = Math.max(next, found + 1);
    return found < 0;
  });
}

/** Holds each data/NAME.csv to the evidence that was made from the same rows, which is that of query:NAME. */
export function tableFindings({ evidence, files }: ReportInput): Discrepancy[] {
  return [...files].flatMap(([file, content]) => {
    const name = /^data\/(.+)\.csv$/.exec(file)?.[1];
    const results = evidence.filter(({ source }) => source.uri === `query:${name}`);
    // A result that was computed again under the same name has replaced the earlier one.
    const result = results.findLast(rowsOf);
    const computed = result && rowsOf(result);
    if (!result || !computed) return [];

    const { rows } = readCsv(content);
    const code = "table_differs";
    const findings: Discrepancy[] = missingRows(computed, rows)
      .slice(0, MOST_FINDINGS)
      .map((row) => ({ code, file, message: `It lacks this row of ${result.label}.`, text: row.join(" | ") }));
    const statedSize = /\d[\d,]*/.exec(result.text.split("\n\n")[1] ?? "")?.[0];
    if (statedSize && statedSize !== rows.length.toLocaleString("en-US")) {
      findings.push({ code, file, message: `It has ${rows.length} rows, and ${result.label} has ${statedSize}.` });
    }
    return findings;
  });
}
