import { parse } from "csv-parse/sync";

export interface Csv {
  header: string[];
  rows: string[][];
}

/** Reads a CSV file that a run wrote, or what someone's editor has made of it. */
export function readCsv(content: Uint8Array): Csv {
  const options = { bom: true, relax_column_count: true, relax_quotes: true, skip_records_with_error: true };
  const [header = [], ...rows] = parse(Buffer.from(content), options);
  return { header, rows };
}

export function numberIn(cell: string | undefined): number | undefined {
  return cell?.trim() && Number.isFinite(Number(cell)) ? Number(cell) : undefined;
}
