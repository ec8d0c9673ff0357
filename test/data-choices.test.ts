import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Uratori } from "../src/index.ts";
import { folder } from "./support/files.ts";

async function analyze(sql, read?) {
  const agent = new Uratori({ home: ":memory:", env: {}, model: "none", encoders: "off" });
  onTestFinished(() => agent.close());
  const data = [join(folder({ "visits.csv": "day,guests\n01/02/2024,40\n03/04/2024,55\n" }), "visits.csv")];
  return agent.analyze("Visits", { data, sql, read }).result;
}

test("a result that rests on a guessed date order is partial, until the order is given", async () => {
  const latest = "SELECT max(day) AS latest FROM visits";
  expect(await analyze(latest)).toMatchObject({
    status: "partial",
    gaps: [{ code: "ambiguous_date", values: { column: "day", option: "dateOrder", choices: ["mdy", "dmy"] } }],
  });
  expect(await analyze(latest, { dateOrder: "dmy" })).toMatchObject({
    status: "complete",
    text: expect.stringContaining("2024-04-03"),
  });
});

test("a guess about a column that the query does not use costs nothing", async () => {
  expect(await analyze("SELECT sum(guests) AS guests FROM visits")).toMatchObject({ status: "complete", gaps: [] });
});
