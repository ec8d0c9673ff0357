import { readFileSync } from "node:fs";
import type { BrowserContextOptions, Page } from "playwright-core";
import { expect } from "vitest";
import { FUNICULAR, QUESTION, RESEARCH_ROLES } from "./support/agent.ts";
import { SALES } from "./support/analysis.ts";
import { browserTest, openPage } from "./support/browser.ts";
import { folder } from "./support/files.ts";
import { httpReply } from "./support/model-server.ts";
import { funicularFiles, researchModel, serveCommand, served, TOKEN } from "./support/server.ts";

async function open(link: string, options: BrowserContextOptions = {}) {
  const opened = await openPage({ locale: "en", ...options });
  opened.page.setDefaultTimeout(60_000);
  await opened.page.goto(link);
  return opened;
}

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const question = (page: Page) => page.getByRole("textbox", { name: "Your question" });
const answer = (page: Page) => page.locator(".prose").getByText("238,400").first();

async function ask(page: Page, text = QUESTION) {
  await question(page).fill(text);
  await question(page).press("Enter");
}

async function drop(page: Page, name: string, content: string) {
  await page.locator(".sheet").waitFor();
  const dataTransfer = await page.evaluateHandle(
    ([name, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], name));
      return transfer;
    },
    [name, content] as const,
  );
  await page.dispatchEvent("h1", "drop", { dataTransfer });
}

browserTest("research is watched, read with its evidence, downloaded, followed up and found again", async () => {
  const model = await researchModel("researcher");
  const { page, faults } = await open((await served(model.settings)).link);
  expect(await page.locator(".facts").innerText()).toMatch(/openai\/scripted.*Tomari funicular traffic/s);
  expect(page.url()).not.toContain(TOKEN);
  await ask(page);
  await page.locator(".branches li").nth(2).waitFor();
  expect(await page.locator('[aria-current="step"]').innerText()).toBe("Research");
  expect(await page.locator("aside .facts").innerText()).toMatch(/Model calls\s+1\b/);

  model.release();
  await answer(page).click();
  expect(await page.locator(".card:visible mark").innerText()).toContain("carried 238,400 passengers in 2022");
  await button(page, "Download").click();
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Markdown" }).click(),
  ]);
  expect([saved.suggestedFilename(), readFileSync(await saved.path(), "utf8")]).toEqual([
    "report.md",
    expect.stringContaining("238,400"),
  ]);

  await page.getByLabel("Ask a follow-up").fill("And what are the Tomari fares?");
  await page.keyboard.press("Enter");
  await page.locator(".report").getByText("And what are the Tomari fares?").waitFor();
  await page.getByRole("link", { name: "History" }).click();
  await page.locator(".run-link").nth(1).waitFor();
  await page.getByRole("searchbox").fill("FARES");
  await expect
    .poll(() => page.locator(".run-link .input").allInnerTexts(), { timeout: 20_000 })
    .toEqual(["And what are the Tomari fares?"]);
  expect(faults).toEqual([]);
});

browserTest("a dropped table becomes a chart, with its rows and query", async () => {
  const { page, faults } = await open((await served()).link);
  await page.getByRole("radio", { name: "Analyze" }).check();
  await page.getByText("Add at least one file").waitFor();
  await drop(page, "sales.csv", SALES);
  await button(page, "Remove sales.csv").waitFor();
  await page.getByLabel("What to compute").fill("Chart the total sales by region");
  await button(page, "Start").click();

  const chart = page.locator(".chart img");
  await chart.click();
  expect(await chart.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(100);
  const card = page.locator(".card:visible");
  expect(await card.innerText()).toMatch(/East\s+255.*SELECT/is);
  const [saved] = await Promise.all([page.waitForEvent("download"), card.getByRole("link", { name: ".csv" }).click()]);
  expect(readFileSync(await saved.path(), "utf8")).toContain("East,255");
  expect(faults).toEqual([]);
});

browserTest("a plan is sent back, edited across a reload, and approved", async () => {
  const model = await researchModel("writer", {
    planner: (request) =>
      request.user.includes("Only two")
        ? { subtopics: ["traffic", "costs"].map((topic) => ({ topic, queries: [`Tomari funicular ${topic}`] })) }
        : RESEARCH_ROLES.planner!(request),
  });
  const { page } = await open((await served(model.settings)).link);
  await page.getByLabel("Show me the plan first").check();
  await ask(page);
  await page.getByLabel("Or say what to change").fill("Only two");
  await button(page, "Plan again").click();
  const second = page.getByRole("textbox", { name: "Item 2" });
  await expect.poll(() => second.inputValue(), { timeout: 30_000 }).toBe("costs");
  await button(page, "Remove Item 2").click();
  await button(page, "Add an item").click();
  await second.fill("Tomari winding house");
  await page.reload();
  expect(model.asked("researcher")).toEqual([]);
  await button(page, "Approve and start").click();

  await page.getByText("It is covered.").waitFor();
  expect(await page.locator(".branches").innerText()).toMatch(/^traffic.*Tomari winding house/s);
  model.release();
  await answer(page).waitFor();
});

browserTest("the page catches up after a reload and after the server is killed in mid-run", async () => {
  const model = await researchModel("writer");
  const [home, env] = [folder(), { ...model.env, URATORI_TOKEN: TOKEN }];
  const args = ["--docs", folder(funicularFiles()), "--model", model.name];
  const server = await serveCommand(home, args, env);
  const { page } = await open(server.link);
  await ask(page);
  await model.isHolding();
  await page.reload();
  await page.locator('[aria-current="step"]', { hasText: "Write" }).waitFor();
  expect(await page.locator('.branches [data-state="done"]').count()).toBe(3);

  await server.stop("SIGKILL");
  await page.getByText("The server cannot be reached").waitFor();
  model.release();
  await serveCommand(home, [...args, "--port", server.port], env);
  await answer(page).waitFor();
  expect(model.asked("planner")).toHaveLength(1);
});

browserTest("markup in a title, a plan or a request stays text", async () => {
  const markup = `<img src=x onerror="document.title='ran'"><a href="javascript:0">[a](javascript:0)</a>`;
  const model = await researchModel("writer", {
    planner: () => ({ subtopics: [{ topic: markup, queries: ["Tomari funicular passengers"] }] }),
  });
  const { link } = await served({ ...model.settings, docs: [{ ...FUNICULAR[0]!, title: markup }] });
  const { page, faults } = await open(link);
  const intruders = page.locator('main img, a[href^="javascript"]');
  await ask(page, `${QUESTION} ${markup}`);
  await page.locator(".branches").getByText(markup).waitFor();
  expect(await intruders.count()).toBe(0);
  model.release();
  await answer(page).click();
  expect(await page.locator(".card:visible .source-title").innerText()).toBe(markup);
  expect([await intruders.count(), faults]).toEqual([0, []]);
});

browserTest("a half-written request and its files outlive the tab, and Enter in an IME does not send it", async () => {
  const { link, origin, json } = await served({}, { idle: true });
  const { page: first } = await open(link, { locale: "ja" });
  await drop(first, "資料.md", "本文");
  await button(first, "資料.md を削除").waitFor();
  const box = first.getByRole("textbox", { name: "調べたいこと" });
  await box.fill("ケーブルカーの");
  const devtools = await first.context().newCDPSession(first);
  await devtools.send("Input.imeSetComposition", { text: "りようしゃ", selectionStart: 5, selectionEnd: 5 });
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 13 });
  await devtools.send("Input.insertText", { text: "利用者" });
  // Safari's order: the composition has ended, and only the key's code tells.
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });

  const second = await first.context().newPage();
  await first.close();
  await second.goto(origin);
  await button(second, "English").click();
  await button(second, "Remove 資料.md").waitFor();
  expect([await question(second).inputValue(), await json("runs")]).toEqual(["ケーブルカーの利用者", []]);
  await question(second).press("Enter");
  await second.locator(".badge", { hasText: "Waiting" }).waitFor();
});

browserTest("a failed or cancelled run says why, and resumes", async () => {
  let isRefused = true;
  const model = await researchModel("writer", {
    planner: (request) => (isRefused ? httpReply(401) : RESEARCH_ROLES.planner!(request)),
  });
  const { page } = await open((await served(model.settings)).link);
  await ask(page);
  expect(await page.getByRole("alert").innerText()).toMatch(/^(?!.*runs resume).*key/is);
  isRefused = false;
  await button(page, "Resume").click();
  await model.isHolding();
  await button(page, "Cancel").click();
  await page.locator(".badge", { hasText: "Cancelled" }).waitFor();
  model.release();
  await button(page, "Resume").click();
  await answer(page).waitFor();
});

browserTest(
  "a failed query is explained in the page's language, and comes back for editing with its file",
  async () => {
    const { page } = await open((await served()).link, { locale: "ja" });
    await page.getByRole("radio", { name: "分析" }).check();
    await drop(page, "sales.csv", SALES);
    await button(page, "sales.csv を削除").waitFor();
    await page.getByText("詳細設定").click();
    await page.getByLabel("実行する SQL").fill("SELECT takings FROM sales");
    await page.getByLabel("集計したいこと").fill("売上");
    await button(page, "開始").click();
    expect(await page.getByRole("alert").innerText()).toMatch(/^SQL から結果が得られませんでした.*takings/s);
    await button(page, "依頼を編集").click();
    await button(page, "sales.csv を削除").waitFor();
    expect(await page.getByLabel("実行する SQL").inputValue()).toBe("SELECT takings FROM sales");
  },
);

browserTest("a missing or wrong token is asked for, and the page then opens where it was sent", async () => {
  const { origin, link } = await served();
  const { page } = await open(`${origin}/#/history`);
  for (const [text, then] of [
    ["違う", "That token was not accepted"],
    [link, "Nothing here yet"],
  ]) {
    await page.getByLabel("Link or token").fill(text!);
    await page.keyboard.press("Enter");
    await page.getByText(then!).waitFor();
  }
  expect(page.url()).toBe(`${origin}/#/history`);
});

browserTest("on a phone every screen fits, and every control has a name", async () => {
  const model = await researchModel();
  const { link } = await served(model.settings);
  const { page } = await open(link, { viewport: { width: 320, height: 640 }, colorScheme: "dark" });
  async function inspect(selector: string) {
    await page.locator(selector).first().waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), selector).toBeLessThanOrEqual(320);
    const unnamed = /- (button|textbox|searchbox|checkbox|radio|combobox|link)(:|$| \[)/m;
    expect(await page.locator("body").ariaSnapshot()).not.toMatch(unnamed);
  }
  await drop(page, `${"long".repeat(30)}.exe`, "a");
  await page.getByText("More options").click();
  await inspect('[role="alert"]');
  await page.getByLabel("Show me the plan first").check();
  await ask(page);
  await inspect(".plan-items");
  await button(page, "Approve and start").click();
  await inspect(".report");
  await page.getByRole("link", { name: "History" }).click();
  await inspect(".run-link");
});
