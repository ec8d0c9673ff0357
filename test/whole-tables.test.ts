import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createLedger } from "../src/evidence/ledger.ts";
import { Uratori } from "../src/index.ts";
import { documentFromText } from "../src/readers/document.ts";
import { xlsx } from "./support/workbook.ts";

const folder = mkdtempSync(join(tmpdir(), "uratori-tables-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("check finds a cell that search did not, and the run's folder verifies with that row alone", async () => {
  const years = Array.from({ length: 90 }, (_, at) => 1935 + at);
  const rows = Array.from({ length: 60 }, (_, town) => [
    `Town ${town + 1}`,
    ...years.map((year) => 100_000 + town * 1000 + year - 1900),
  ]);
  const file = join(folder, "residents.csv");
  writeFileSync(file, [["Town", ...years], ...rows].map((row) => row.join(",")).join("\n"));
  const agent = new Uratori({ home: join(folder, "home"), model: "none", docs: [file], out: join(folder, "out") });
  const text = "Town 41 had 140,040 residents in 1940 and 140,123 in 2023.\n\nTown 41 had 139,100 residents in 2000.";
  const { id, claims } = await agent.check(text).result;

  expect(claims.map(({ status }) => status)).toEqual(["supported", "unsupported"]);
  expect(claims[0]?.figures?.find(({ text }) => text === "140,123")?.binding).toMatchObject({
    kind: "cell",
    row: "Town 41",
    column: "2023",
    locator: "L42",
  });
  expect(claims[1]?.problems[0]?.message).toBe("the table has 140100 for Town 41, 2000, not 139,100");
  expect(readFileSync(join(folder, "out", id, "evidence.json"), "utf8")).not.toContain("Town 7 ");
  const { findings } = await agent.runs.verifyFolder(join(folder, "out", id));
  expect(findings.map(({ text }) => text)).toEqual(["Town 41 had 139,100 residents in 2000."]);
  await agent.close();
});

const BERTHS = [
  ["Harbour", "Boats", "Berths"],
  ["Aston", 412, 530],
  ["Brook", 187, 240],
];
const htmlRow = (cells, at) =>
  `<tr>${cells.map((cell) => (at ? `<td>${cell}</td>` : `<th>${cell}</th>`)).join("")}</tr>`;

test.each([
  ["harbours.xlsx", xlsx([{ rows: BERTHS }])],
  ["harbours.html", `<title>Harbours</title><table>${BERTHS.map(htmlRow).join("")}</table>`],
])("check confirms a cell of %s, and answers another cell's value with the right one", async (name, content) => {
  const file = join(folder, name);
  writeFileSync(file, content);
  const agent = new Uratori({ home: ":memory:", model: "none", docs: [file], out: join(folder, "out") });
  const { claims } = await agent.check("Brook has 187 boats.\n\nBrook has 530 berths.").result;
  await agent.close();

  expect(claims.map(({ status }) => status)).toEqual(["supported", "unsupported"]);
  expect(claims[0]?.figures?.[0]?.binding).toMatchObject({ kind: "cell", row: "Brook", column: "Boats" });
  expect(claims[1]?.problems[0]?.message).toBe("the table has 240 for Brook, Berths, not 530");
});

test("the ledger stores a table once, with the first of its passages", async () => {
  const body = Array.from({ length: 200 }, (_, at) => `| Pier ${at} | ${at * 7} |`).join("\n");
  const { passages, tables = [] } = documentFromText({
    title: "Piers",
    uri: "text:piers",
    text: `| Pier | Boats |\n|---|---|\n${body}`,
  });
  const saved = [];
  const ledger = createLedger([], async (_, added) => void saved.push(added.map(({ rows }) => rows.length)));
  ledger.addTables(tables);
  for (const passage of passages.slice(0, 2)) await ledger.add([{ ...passage, kind: "passage" }]);
  expect(saved).toEqual([[200], []]);
});
