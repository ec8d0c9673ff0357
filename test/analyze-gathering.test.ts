import { expect, test } from "vitest";
import { ACCEPT, analysisAgent, analysisModel, dataFile, delivered, gapCodes, PLAN, work } from "./support/analysis.ts";
import { folder } from "./support/files.ts";
import { sendJson, serve } from "./support/http.ts";

const YEARS = [...Array(12).keys()].map((index) => [2012 + index, 400_000 + 1500 * index]);
const REQUEST = "Karin ferry passengers by year";
const SERIES = { ...PLAN, kind: "series", searches: ["Karin ferry passengers"] };

function page(title: string, body: string): string {
  return `<!doctype html><title>${title}</title><article><h1>${title}</h1><p>Figures from the harbour office.</p>${body}</article>`;
}

function table(measure: string): string {
  const rows = YEARS.map(([year, count]) => `<tr><td>${year}</td><td>${count!.toLocaleString("en")}</td></tr>`);
  return `<table><tr><th>Year</th><th>${measure}</th></tr>${rows.join("")}</table>`;
}

/** A site, with a SearXNG endpoint that finds its front page. */
async function site(files: Record<string, string>) {
  const visited: string[] = [];
  const origin: string = await serve(({ url = "" }, response) => {
    if (url.startsWith("/search"))
      return sendJson(response, 200, { results: [{ url: `${origin}/`, title: "Karin ferry", content: "" }] });
    visited.push(url);
    response
      .writeHead(files[url] ? 200 : 404, { "content-type": url.endsWith(".csv") ? "text/csv" : "text/html" })
      .end(files[url]);
  });
  return { origin, visited };
}

const firstTable = (user: string) => /Table ("[^"]+")/.exec(user)![1];

test("a site's table becomes a chart with no model, and the folder keeps the table", async () => {
  const { origin } = await site({ "/": page("Karin ferry", table("Passengers")) });
  const result = await analysisAgent({ docs: [`${origin}/`] }).analyze(REQUEST).result;
  expect(result).toMatchObject({ status: "complete", gaps: [] });
  expect(delivered(result, "data", "csv")).toContain("2023,416500");
  expect(delivered(result, "charts", "svg")).toContain("Source: Karin ferry");
  expect(result.sources.map(({ uri }) => uri)).toContain(`${origin}/`);

  const data = [result.files.find(({ name }) => name.startsWith("sources/"))!.path!];
  const again = await analysisAgent({ data }).analyze(REQUEST, { sql: delivered(result, "code", "sql") }).result;
  expect(delivered(again, "data", "csv")).toBe(delivered(result, "data", "csv"));
});

test("a table of something else is not passed off as the one requested", async () => {
  const { origin } = await site({ "/": page("Karin ferry", table("Cars")) });
  const result = await analysisAgent({ docs: [`${origin}/`] }).analyze(REQUEST).result;
  expect(result.status).toBe("no_evidence");
});

test("a model follows a page's link to a file by its id, and cannot compose an address", async () => {
  const { origin, visited } = await site({
    "/": page("Karin ferry", '<p><a href="/traffic.csv">Passengers (CSV)</a></p>'),
    "/traffic.csv": `year,passengers\n${YEARS.join("\n")}\n`,
  });
  const model = await analysisModel({
    planner: () => SERIES,
    researcher: () => ({ ids: [`${origin}/composed`, "L1", "T1"] }),
    analyst: ({ user }) => work(`SELECT year, passengers FROM ${firstTable(user)}`, { title: "Passengers" }),
    writer: () => "Passengers were 416,500 in 2023 [E1].",
  });
  const env = { ...model.env, SEARXNG_URL: origin, URATORI_ALLOW_HOSTS: new URL(origin).host };
  const result = await analysisAgent({ model: model.name, env, search: "searxng" }).analyze(REQUEST).result;
  expect(result).toMatchObject({ status: "complete", plan: [...PLAN.steps, "Data needed: at least 12 points"] });
  expect(delivered(result, "data", "csv").trim().split("\n")).toHaveLength(13);
  expect(visited).not.toContain("/composed");
});

test("rows from prose are checked cell by cell, and a shortfall is a gap", async () => {
  const sentences = ["The Karin ferry carried 398,000 passengers in 2022.", "In 2023 it carried 412,300 passengers."];
  const row = (label: string, value: string, quote = sentences[1]) => ({
    evidence: "E1",
    quote,
    label,
    series: null,
    value,
  });
  const rows = [
    row("2022", "398,000", sentences[0]),
    row("2023", "412,300"),
    row("2022", "412,300"),
    row("2023", "412"),
    row("2024", "430,000", "In 2024 it carried 430,000 passengers."),
  ];
  const model = await analysisModel({
    planner: () => SERIES,
    "researcher:rows": () => ({ labelName: "Year", measureName: "passengers", unit: null, rows }),
    analyst: ({ user }) => work(`SELECT year, passengers FROM ${firstTable(user)}`, { title: "Passengers" }),
    writer: () => "Passengers were 412,300 in 2023 [E2].",
  });
  const docs = [folder({ "traffic.md": `# Karin ferry\n\n${sentences.join(" ")}\n` })];
  const result = await analysisAgent({ ...model.options, docs }).analyze(REQUEST).result;
  expect(delivered(result, "data", "csv")).toBe("year,passengers\r\n2022,398000\r\n2023,412300\r\n");
  expect(result.warnings).toContainEqual(expect.objectContaining({ code: "rows_dropped", values: { count: 3 } }));
  expect([result.status, gapCodes(result)]).toEqual(["partial", ["too_few_points"]]);
});

test("when nothing is found, nothing is computed or written from memory", async () => {
  const model = await analysisModel({ planner: () => SERIES });
  const docs = [folder({ "other.md": "# Bees\n\nBees make honey.\n" })];
  const result = await analysisAgent({ ...model.options, docs }).analyze(REQUEST).result;
  expect(result).toMatchObject({ status: "no_evidence", text: expect.stringContaining("Karin ferry passengers") });
  expect([...model.asked("analyst"), ...model.asked("writer")]).toEqual([]);
});

test("the reviewer may search to cross-check a figure, and the presenter sees what it found", async () => {
  const model = await analysisModel({ reviewer: () => ({ ...ACCEPT, backgroundSearches: ["East sales audit"] }) });
  const docs = [folder({ "audit.md": "# Audit\n\nThe audit put East sales at 250.\n" })];
  await analysisAgent({ ...model.options, docs, data: [dataFile()] }).analyze("Total sales by region").result;
  const sawAudit = [...model.asked("reviewer"), ...model.asked("writer")].map(({ user }) =>
    user.includes("sales at 250"),
  );
  expect(sawAudit).toEqual([false, true, true]);
});

test("a table found in a folder is masked, and one given as data is not", async () => {
  const token = `ghp_${"a1B2c3".repeat(6)}`;
  const csv = `region,sales,password,api_key,remark\nEast,120,marmalade,70707071,${token}\nWest,80,quince,70707072,new\n`;
  const secrets = new RegExp(`marmalade|quince|70,?707,?07|${token}`);
  const model = await analysisModel({
    planner: () => ({ ...PLAN, searches: ["sales by region"] }),
    analyst: () => work("SELECT * FROM sales"),
    writer: () => "",
  });
  const docs = [folder({ "sales.csv": csv })];
  const found = await analysisAgent({ ...model.options, docs }).analyze("Sales by region").result;
  expect(delivered(found, "data", "csv")).toContain("East,120,[credential]");
  expect(JSON.stringify([found, model.requests]) + delivered(found, "sources", "csv")).not.toMatch(secrets);
  expect(found.warnings.filter(({ code }) => code === "credentials_masked")).toHaveLength(1);

  const given = await analysisAgent({ data: docs }).analyze("Sales by region", { sql: "FROM sales" }).result;
  expect(delivered(given, "data", "csv")).toContain("marmalade");
});
