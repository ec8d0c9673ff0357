import { onTestFinished } from "vitest";
import type { EngineOutcome, Failure, Success, WorkspaceOptions } from "../../src/analysis/engine.ts";
import { openWorkspace } from "../../src/analysis/workspace.ts";
import type { Cell, ColumnType, Table } from "../../src/core/table.ts";

/** Columns are written as "name:type" or "name:type:unit". */
export function tableOf(name: string, columns: string[], rows: Cell[][]): Table {
  const source = { uri: `file:///${name}.csv`, title: `${name}.csv` };
  const parsed = columns.map((column) => column.split(":"));
  return {
    name,
    source,
    columns: parsed.map(([name, type, unit]) => ({ name: name!, type: type as ColumnType, unit: unit ?? null })),
    rows,
    notes: [],
  };
}

export const SHOP = [
  tableOf(
    "sales",
    ["region:text", "day:date", "sales:integer:万円", "cost:number:万円"],
    [
      ["東京", "2023-12-15", 110, 70.5],
      ["東京", "2024-01-15", 120, 80.1],
      ["東京", "2024-02-15", 135, 90.2],
      ["大阪", "2024-01-15", 80, null],
      ["大阪", "2024-02-15", 97, 61],
      ["福岡", "2024-02-15", null, 12],
    ],
  ),
  tableOf(
    "people",
    ["region:text", "2023:integer:人", "2024:integer:人"],
    [
      ["東京", 1408, 1417],
      ["大阪", 877, 876],
    ],
  ),
].map((table) => ({ table }));

/** A workspace that is closed when the test ends. */
export function workspace(options: WorkspaceOptions = { inputs: SHOP }) {
  const opened = openWorkspace(options);
  onTestFinished(() => opened.close());
  return opened;
}

export function succeeded(outcome: EngineOutcome): Success {
  if (!outcome.ok) throw new Error(`${outcome.reason}: ${outcome.message}`);
  return outcome;
}

export function failed(outcome: EngineOutcome): Failure {
  if (outcome.ok) throw new Error(`It succeeded: ${JSON.stringify(outcome.tables)} ${outcome.printed}`);
  return outcome;
}
