import { expect, test } from "vitest";
import { tableOf } from "../../../test/support/workspace.ts";
import { createLedger } from "../../evidence/ledger.ts";
import { viewsOf } from "../../evidence/tables.ts";
import { resultEvidence } from "./evidence.ts";

test("a long result says which of its rows it prints, even where they look alike", async () => {
  const rows = Array.from({ length: 400 }, (_, at) => [at % 2 ? "north" : "south", 1000 + at / 1e6]);
  const ledger = createLedger([], async () => {});
  const run = { request: { input: "", lang: "en" }, ledger };
  const origin = { lineage: { tables: [], filters: [] }, source: { uri: "query:depths", title: "depths" }, code: "" };
  const evidence = await resultEvidence(run, tableOf("depths", ["pier:text", "depth:number"], rows), origin);

  const [item] = ledger.label(await ledger.add([evidence]));
  const [view] = viewsOf(item, ledger.table);
  expect(view.rows.size).toBeLessThan(rows.length);
  expect([...view.rows.keys()].at(-1)).toBe(399);
  for (const [place, { cells }] of view.rows) expect(cells[0]).toBe(rows[place][0]);
});
