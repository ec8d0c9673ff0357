// The box in which a request is written, and the files that are dropped on it.
import { expect } from "vitest";
import { FUNICULAR } from "./support/agent.ts";
import { analysisModel, SALES } from "./support/analysis.ts";
import { browserTest } from "./support/browser.ts";
import { folder } from "./support/files.ts";
import { button, downloaded, drop, dropPath, open, request, start } from "./support/page.ts";
import { type Placed, pdf } from "./support/pdf.ts";
import { served } from "./support/server.ts";

const ROWS = [
  ["Route", "Passengers", "Sailings"],
  ["Harbour", "1,200", "14"],
  ["Island", "3,400", "22"],
  ["Strait", "560", "9"],
];
const placed = (rows: string[][]) =>
  rows.flatMap((row, line) => row.map((cell, column): Placed => [72 + 130 * column, 130 + 18 * line, cell]));
const REPORT = pdf([[[72, 72, "The ferry company was founded by Captain Aoki in 1962."], ...placed(ROWS)]]);

browserTest("a dropped table becomes a chart, and the proposed kind of work can be overruled", async () => {
  const { page, faults } = await open((await served()).link);
  const kind = () => page.locator(".kinds label:has(:checked)").innerText();
  await page.getByText("Add at least one file").waitFor();
  await drop(page, { "sales.csv": SALES });
  await page.getByText("Proposed: Analyze").waitFor();
  await page.getByRole("radio", { name: "Ask" }).check();
  await request(page).fill("Chart the total sales by region");
  expect(await kind()).toBe("Ask");
  await button(page, "Choose for me").click();
  expect(await kind()).toBe("Analyze");
  await start(page);

  const chart = page.locator(".chart");
  await chart.locator(".values path").first().hover();
  expect(await page.locator(".tip").innerText()).toMatch(/\d/);
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("scroll", resolve);
        scrollBy(0, 1);
      }),
  );
  expect(await page.locator(".tip").isVisible()).toBe(true);
  expect(await page.locator(".guide").innerText()).toMatch(/^Choose a chart/);
  await chart.click();
  expect(await chart.locator("img").evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(100);
  expect(await page.locator(".card:visible").innerText()).toMatch(/East\s+255.*SELECT/is);
  expect(await downloaded(page, ".csv")).toContain("East,255");
  expect(await downloaded(page, "Excel")).toMatch(/^PK/);
  expect(faults).toEqual([]);
});

browserTest("a dropped PDF serves as a table for a chart, and as prose for a follow-up", async () => {
  const { page } = await open((await served()).link);
  await drop(page, { "ferries.pdf": REPORT });
  await page.getByText(/Text of \d+ characters · 1 table of 3 rows × 3 columns/).click();
  expect(await page.locator(".sample").innerText()).toMatch(/Passengers\s+whole number.*Island\s+3400/s);
  await request(page).fill("Chart passengers by route");
  await start(page);
  await page.locator(".chart").click();
  expect(await page.locator(".card:visible").innerText()).toMatch(/Island\s+3,?400/);

  await page.getByRole("radio", { name: "Ask" }).check();
  await page.getByLabel("Ask a follow-up").fill("Who founded the ferry company?");
  await start(page);
  await page.locator(".prose").getByText("Captain Aoki").waitFor();
});

browserTest("a model analyses the table of a dropped PDF, and its figure leads to the computed cell", async () => {
  const model = await analysisModel();
  const { page } = await open((await served(model.options)).link);
  await drop(page, {
    "sales.pdf": pdf([
      placed(
        SALES.trim()
          .split("\n")
          .map((row) => row.split(",")),
      ),
    ]),
  });
  await request(page).fill("Chart total sales by region");
  await start(page);
  await page.locator(".prose .supported [data-figure]", { hasText: "255" }).click();
  expect(await page.locator(".card:visible").innerText()).toMatch(/row “East”, column “total”.*SELECT/s);
  expect(await page.locator(".chart img").count()).toBe(1);
});

browserTest("dates that could be read either way are settled under their file", async () => {
  const { page } = await open((await served()).link);
  await drop(page, { "visits.csv": "day,visits\n01/02/2024,5\n01/03/2024,7\n" });
  expect(await page.locator(".file .callout").innerText()).toMatch(/^In "day", nothing says(?!.*--)/s);
  await page.getByLabel("Dates are written").selectOption({ label: "day / month / year" });
  await page.locator(".file .callout").waitFor({ state: "detached" });
  await request(page).fill("Total visits by month");
  await start(page);
  await page.locator(".report").waitFor();
  expect(await page.locator(".report .status").count()).toBe(0);
  expect(await downloaded(page, ".csv")).toMatch(/2024-02.*,5\s+2024-03.*,7/);
});

browserTest("a file that cannot be read says why at once, in the page's language, and holds the start", async () => {
  const { link, json } = await served({}, { maxUploadBytes: 10_486 });
  const { page } = await open(link, { locale: "ja" });
  await drop(page, {
    "locked.pdf": pdf([[[72, 72, "a"]]], { encrypted: true }),
    "scan.pdf": pdf([[]]),
    "big.csv": "a".repeat(11_000),
  });
  const cause = (name: string) => page.locator(".file", { hasText: name }).getByRole("alert").innerText();
  expect(await cause("locked.pdf")).toMatch(/パスワードで保護.*追加してください/);
  expect(await cause("scan.pdf")).toMatch(/スキャン.*OCR/);
  expect(await cause("big.csv")).toMatch(/上限の 0.01 MB/);
  await page.getByLabel("依頼の内容").fill("契約の満了日は？");
  await page.keyboard.press("Enter");
  await page.getByText("読み込めないファイルを削除して").waitFor();
  expect(await json("runs")).toEqual([]);
});

browserTest("with nothing found, every source is named, and none by its path", async () => {
  const { page } = await open((await served()).link, { locale: "ja" });
  await drop(page, {
    "議事録.md": "会議は十時に始まった。",
    "予算 案.md": "予算は承認された。\n\n| 費目 | 額 |\n|---|---|\n| 旅費 | 3 |\n| 通信費 | 5 |",
  });
  await page.getByLabel("依頼の内容").fill("火星の衛星はいくつ？");
  await start(page);
  expect(await page.locator(".report").innerText()).toContain("情報源: 議事録.md、予算 案.md）");
  const [text, box] = await Promise.all(["article", ".sheet"].map((part) => page.locator(part).boundingBox()));
  expect(text!.x).toBe(box!.x);
});

browserTest("an upload goes on while another screen is open, and the start waits for it", async () => {
  const { page } = await open((await served()).link);
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/uploads", (route) => released.then(() => route.continue()));
  await drop(page, { "sales.csv": SALES });
  await page.getByRole("link", { name: "History", exact: true }).click();
  await page.getByRole("link", { name: "New" }).click();
  await page.getByText("Uploading…").waitFor();
  expect(await button(page, "Start").getAttribute("aria-disabled")).toBe("true");
  await page.getByRole("link", { name: "History", exact: true }).click();
  release();
  await page.waitForResponse("**/uploads");
  await page.goBack();
  await page.getByText("1 table of").waitFor();
});

browserTest("a dropped folder gives its files, and says what was left out", async () => {
  const { page } = await open((await served()).link);
  await dropPath(page, folder({ "a.md": "Text.", "2024/sales.csv": SALES, ".notes.md": "Hidden.", "photo.heic": "a" }));
  await page.getByText("Skipped 1 file of a type that cannot be read: photo.heic").waitFor();
  expect((await page.locator(".file > strong").allInnerTexts()).sort()).toEqual(["a.md", "sales.csv"]);
  await dropPath(page, folder());
  await page.getByText("The folder has no files in it.").waitFor();
});

browserTest("a failed request comes back with its files, options and thread, beside the draft of another", async () => {
  const { link, origin, upload, submit, reaches, json } = await served({ docs: FUNICULAR });
  const data = [(await (await upload("sales.csv", SALES)).json()).id];
  const first = await reaches(await submit(), "complete");
  const options = { data, after: first.id, sql: "SELECT takings FROM sales", lang: "en" };
  const failed = await reaches(await submit(options, "analyze", "売上"), "failed");
  const { page } = await open(link, { locale: "ja" });
  await page.getByLabel("依頼の内容").fill("書きかけ");
  await page.goto(`${origin}/#/runs/${failed.id}`);
  expect(await page.getByRole("alert").innerText()).toMatch(/^クエリを実行できませんでした.*takings.*依頼を編集して/s);
  await page.getByRole("link", { name: "依頼を編集" }).click();
  await button(page, "sales.csv を削除").waitFor();
  expect(await page.locator(".turns").innerText()).toContain(first.input);
  expect(await page.getByLabel("実行する SQL").inputValue()).toBe(options.sql);
  await page.getByLabel("実行する SQL").fill("SELECT * FROM sales");
  await start(page);
  await page.locator(".read .report").waitFor();
  expect((await json(`runs/${first.id}/thread`))[2].options).toMatchObject({ ...options, sql: "SELECT * FROM sales" });
  await page.getByRole("link", { name: "新規" }).click();
  expect(await page.getByLabel("依頼の内容").inputValue()).toBe("書きかけ");
});

browserTest("a text that is past a limit is refused with its cause, and stays in the box", async () => {
  const { page } = await open((await served({ docs: FUNICULAR })).link);
  await request(page).fill(`${">".repeat(60)} It had 3 cars.`);
  await start(page);
  expect(await page.getByRole("alert").innerText()).toMatch(/^At line 1, the text has more than 50 levels/);
  expect(await request(page).inputValue()).toContain("3 cars");
});

browserTest("files of one name are told apart, and each has its own reading", async () => {
  const { page } = await open((await served()).link);
  const visits = (count: number) => `day,visits\n01/02/2024,${count}\n01/03/2024,7\n`;
  const names = page.locator(".file:has(summary) > strong");
  await dropPath(page, folder({ "North/visits.csv": visits(1), "South/visits.csv": visits(2) }));
  await names.nth(1).waitFor();
  expect((await names.allInnerTexts()).sort()).toEqual(["North visits.csv", "South visits.csv"]);
  for (const name of await names.allInnerTexts()) await button(page, `Remove ${name}`).click();

  for (const count of [1, 2, 2]) {
    await drop(page, { "visits.csv": visits(count) });
    await page.locator(".pending").last().waitFor({ state: "detached" });
  }
  await expect.poll(() => names.allInnerTexts(), { timeout: 20_000 }).toEqual(["visits.csv", "visits (2).csv"]);
  await page.getByLabel("Dates are written").first().selectOption("dmy");
  await page.getByLabel("Dates are written").last().selectOption("mdy");
  await request(page).fill("Total visits by month");
  const [sent] = await Promise.all([page.waitForRequest("**/api/runs"), start(page)]);
  expect(sent.postDataJSON().options.readFor).toEqual({
    "visits.csv": { dateOrder: "dmy" },
    "visits (2).csv": { dateOrder: "mdy" },
  });
});

browserTest("a document's table asks to be settled only for work that computes, and is named", async () => {
  const { page } = await open((await served()).link);
  const table = (name: string, day: string) => `| day | ${name} |\n|---|---|\n| ${day} | 5 |\n| 01/03/2024 | 7 |`;
  await drop(page, {
    "log.md": `Visits rose.\n\n${table("visits", "25/02/2024")}\n\nThen they fell.\n\n${table("calls", "01/02/2024")}`,
  });
  await page.getByText("2 tables").waitFor();
  expect(await page.locator(".choice").count()).toBe(0);
  await page.getByRole("radio", { name: "Analyze" }).check();
  expect(await page.locator(".choice").innerText()).toMatch(/^log_2: In "day"/);
});

browserTest("each tab keeps its own draft, through a reload too", async () => {
  const { link, origin } = await served({ docs: FUNICULAR }, { idle: true });
  const { page: first } = await open(link);
  await request(first).fill("Half a thought");
  const second = await first.context().newPage();
  await second.goto(origin);
  await request(second).fill("Another question");
  await start(second);
  await second.locator(".watch").waitFor();
  await first.reload();
  expect(await request(first).inputValue()).toBe("Half a thought");
});

browserTest("a file that is dropped on the history, while the server is away, still reaches the box", async () => {
  const { page } = await open((await served()).link);
  await page.getByRole("link", { name: "History", exact: true }).click();
  await page.getByText("Nothing here yet").waitFor();
  await page.route("**/uploads", (route) => route.abort(), { times: 1 });
  await drop(page, { "sales.csv": SALES });
  await page.getByText("1 table of").waitFor();
});

browserTest("a double click removes one file, and not the one that takes its place", async () => {
  const { page } = await open((await served()).link);
  await drop(page, { "a.md": "One.", "b.md": "Two." });
  await page.locator(".file summary").nth(1).waitFor();
  await button(page, "Remove a.md").dblclick({ delay: 50 });
  expect(await page.locator(".file > strong").allInnerTexts()).toEqual(["b.md"]);
});

browserTest("a follow-up with a corrected file of the same name is computed from that file", async () => {
  const { page } = await open((await served()).link);
  await drop(page, { "takings.csv": "shop,sales\nQuay,311\nHill,52\n" });
  await request(page).fill("Total sales by shop");
  await start(page);
  await page.locator(".read .prose").getByText("311").first().waitFor();

  await drop(page, { "takings.csv": "shop,sales\nQuay,347\nHill,52\n" });
  await page.getByText("takings (2).csv").waitFor();
  await page.getByLabel("Ask a follow-up").fill("Total sales by shop");
  await start(page);
  await page.locator(".read .prose").getByText("347").first().waitFor();
  expect(await page.locator(".read .prose table").first().innerText()).not.toContain("311");
});

browserTest("a request that is not understood offers a query to edit, and no command", async () => {
  const { page } = await open((await served()).link);
  await drop(page, { "sales.csv": SALES });
  await request(page).fill("Total sales by region for widgets");
  await start(page);
  expect(await page.locator(".read .report").innerText()).toMatch(/^(?!.*--sql).*“widgets”.*SELECT/s);
  await button(page, "Edit and run this query").click();
  expect(await page.getByLabel("Run this SQL query").inputValue()).toMatch(/^SELECT/);
  await start(page);
  await page.locator(".read .prose").getByText("255").first().waitFor();

  // The query comes along when that request is edited, and must not silently answer another one.
  await page.getByRole("link", { name: "Edit the request" }).click();
  await button(page, "Remove the query").click();
  expect(await page.getByLabel("Run this SQL query").inputValue()).toBe("");
});

browserTest("a chart's faults are put in the page's language", async () => {
  const { page } = await open((await served()).link);
  await drop(page, { "sales.csv": "city,sales\n서울,5\nOslo,3\nLima,4\n" });
  await request(page).fill("Chart sales by city");
  await start(page);
  const warnings = page.locator('[data-section="warnings"]');
  expect(await warnings.innerText()).toContain("(characters that the font lacks: 서, 울)");
  await button(page, "日本語").click();
  await warnings.getByText("（フォントにない文字: 서、울）").waitFor();
});

browserTest("with no model, a chart of files that have no table is not started", async () => {
  const { page } = await open((await served()).link);
  await drop(page, { "notes.md": "Sales rose." });
  await request(page).fill("Chart the sales");
  await page.getByText("No table was found in these files").waitFor();
  await drop(page, { "sales.csv": SALES });
  await start(page);
  await page.locator(".chart").waitFor();
});
