// The box in which a request is written, and the files that are dropped on it.
import { expect } from "vitest";
import { FUNICULAR } from "./support/agent.ts";
import { SALES } from "./support/analysis.ts";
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
const REPORT = pdf([
  [
    [72, 72, "The ferry company was founded by Captain Aoki in 1962."],
    ...ROWS.flatMap((row, line) => row.map((cell, column): Placed => [72 + 130 * column, 130 + 18 * line, cell])),
  ],
]);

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
  await drop(page, { "議事録.md": "会議は十時に始まった。", "予算 案.md": "予算は承認された。" });
  await page.getByLabel("依頼の内容").fill("火星の衛星はいくつ？");
  await start(page);
  expect(await page.locator(".report").innerText()).toContain("情報源: 議事録.md、予算 案.md）");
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
