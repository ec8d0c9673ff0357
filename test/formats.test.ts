// Each office format, by each way in which a file reaches a run.
import { expect, test } from "vitest";
import { readManuscript } from "../src/cli/check/manuscript.ts";
import { analysisAgent, dataFile, delivered } from "./support/analysis.ts";
import { serve } from "./support/http.ts";
import { served } from "./support/server.ts";
import { ods, xls } from "./support/workbook.ts";
import { write } from "./support/writers.ts";

const SENTENCE = "The Col hut sleeps 36 guests.";
const ROWS = [
  ["Hut", "Beds"],
  ["Col", "36"],
  ["Tarn", "14"],
  ["Scree", "8"],
];
const SHEET = { rows: ROWS.map((row) => row.map((cell) => Number(cell) || cell)) };
const MAIL = `From: Warden <warden@example.com>\r\nMIME-Version: 1.0\r\n${write("mail", [[SENTENCE]], ROWS)[1]}`;
const DOCUMENTS = [["a.eml", MAIL], ...["PPTX", "ODT", "RTF"].map((format) => write(format, [[SENTENCE]], ROWS))];
const WITH_TABLES = [["a.xls", xls([SHEET])], ["a.ods", ods([SHEET])], ...DOCUMENTS];
const WITH_PROSE = [...DOCUMENTS, write("DOC", [[SENTENCE]])];

/** As many servers give a file: with no name and no telling type. */
async function linkTo(content) {
  const origin = await serve(({ url }, response) =>
    response.writeHead(url === "/robots.txt" ? 404 : 200, { "content-type": "application/octet-stream" }).end(content),
  );
  return `${origin}/download?id=7`;
}

test("each is analysed from a path and from a link", async () => {
  const paths = WITH_TABLES.map(([name, content], at) => dataFile(content, name.replace("a", `file${at}`)));
  const links = await Promise.all(WITH_TABLES.map(([, content]) => linkTo(content)));
  const names = WITH_TABLES.flatMap((_, at) => [`file${at}`, at === 0 ? "download" : `download_${at + 1}`]);
  const sql = names.map((name) => `SELECT '${name}' AS file, sum(Beds) AS beds FROM ${name}`).join(" UNION ALL ");
  const result = await analysisAgent({ data: [...paths, ...links] }).analyze("Beds by file", { sql }).result;
  expect(result.gaps).toEqual([]);
  expect(delivered(result, "data", "csv").match(/,58\b/g)).toHaveLength(names.length);
});

test.each(WITH_PROSE)("%s is checked against a link to itself", async (name, content) => {
  const { text } = await readManuscript(dataFile(content, name));
  const { claims } = await analysisAgent({ docs: [await linkTo(content)] }).check(text).result;
  expect(claims).toContainEqual(expect.objectContaining({ text: SENTENCE, status: "supported" }));
});

test("each is uploaded, previewed and searched", async () => {
  const server = await served();
  for (const [name, content] of [...WITH_TABLES, WITH_PROSE.at(-1)]) {
    const { id } = await (await server.upload(name, content)).json();
    const { sources } = await server.reaches(await server.submit({ docs: [id] }, "ask", "Col hut"), "complete");
    expect(sources, name).not.toEqual([]);
    if (name === "a.doc") continue;
    const { tables } = await (await server.post("previews", { upload: id })).json();
    expect(tables, name).toMatchObject([{ rows: 3 }]);
  }
});
