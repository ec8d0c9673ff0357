import Papa from "papaparse";

export interface Csv {
  header: string[];
  rows: string[][];
}

/** Reads a CSV file that a run wrote, or what someone's editor has made of it. */
export function readCsv(content: Uint8Array): Csv {
  const text = new TextDecoder().decode(content).replace(/\r?\n$/, "");
  const [header = [], ...rows] = Papa.parse<string[]>(text, { delimiter: "," }).data;
  return { header, rows };
}

export function numberIn(cell: string | undefined): number | undefined {
  return cell?.trim() && Number.isFinite(Number(cell)) ? Number(cell) : undefined;
}
