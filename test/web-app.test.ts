import { expect } from "vitest";
import { FUNICULAR, QUESTION, RESEARCH_ROLES } from "./support/agent.ts";
import { browserTest } from "./support/browser.ts";
import { folder } from "./support/files.ts";
import { httpReply, optional } from "./support/model-server.ts";
import { answer, ask, button, downloaded, drop, open, request, start } from "./support/page.ts";
import { funicularFiles, researchModel, serveCommand, served, TOKEN } from "./support/server.ts";

browserTest("research is watched, read with its evidence, downloaded, followed up and found again", async () => {
  const model = await researchModel("researcher");
  const { page, faults } = await open((await served(model.settings)).link);
  expect(await page.locator(".facts").innerText()).toMatch(
    /openai\/scripted.*Tomari funicular traffic.*Sent to\s+openai → http:\/\/127/s,
  );
  expect(page.url()).not.toContain(TOKEN);
  await ask(page);
  await page.locator(".branches li").nth(2).waitFor();
  expect(await page.locator('[aria-current="step"]').innerText()).toBe("Research");
  expect(await page.locator("aside .facts").innerText()).toMatch(/Model calls\s+1\b/);

  model.release();
  await answer(page).click();
  expect(await page.locator(".card:visible mark").innerText()).toContain("carried 238,400 passengers in 2022");
  expect(await downloaded(page, "Markdown")).toContain("238,400");

  await page.getByRole("radio", { name: "Research" }).check();
  await page.getByLabel("Ask a follow-up").fill("And what are the Tomari fares?");
  await page.keyboard.press("Enter");
  await page.locator(".report").getByText("And what are the Tomari fares?").waitFor();
  await page.getByRole("link", { name: "History", exact: true }).click();
  await page.locator(".run-link").nth(1).waitFor();
  await page.getByRole("searchbox").fill("FARES");
  await expect
    .poll(() => page.locator(".run-link .input").allInnerTexts(), { timeout: 20_000 })
    .toEqual(["And what are the Tomari fares?"]);
  expect(faults).toEqual([]);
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
  await drop(first, { "資料.md": "本文" });
  await first.getByText("文章 2 文字").waitFor();
  const box = first.getByRole("textbox", { name: "依頼の内容" });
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
  await second.getByText("Text of 2 characters").waitFor();
  expect([await request(second).inputValue(), await json("runs")]).toEqual(["ケーブルカーの利用者", []]);
  await request(second).press("Enter");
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

browserTest("a double click on Cancel leaves the run cancelled", async () => {
  const model = await researchModel("writer");
  const { link, json } = await served(model.settings);
  const { page } = await open(link);
  await ask(page);
  await model.isHolding();
  const { x, y, width, height } = (await button(page, "Cancel").boundingBox())!;
  const asked: string[] = [];
  page.on("request", (sent) => sent.method() === "POST" && asked.push(sent.url().split("/").at(-1)!));
  await page.mouse.click(x + width / 2, y + height / 2);
  await button(page, "Resume").waitFor();
  await page.mouse.click(x + width / 2, y + height / 2, { clickCount: 2 });
  await page.keyboard.press("Enter");
  expect([(await json("runs"))[0].status, asked]).toEqual(["cancelled", ["cancel"]]);
  model.release();
});

browserTest(
  "a partial run says why, in the page's language and with its advice, and so does its Markdown",
  async () => {
    const model = await researchModel(undefined, optional(RESEARCH_ROLES));
    const { page } = await open((await served({ ...model.settings, budget: { maxCalls: 1 } })).link, { locale: "ja" });
    await page.getByRole("radio", { name: "調査", exact: true }).check();
    await page.getByLabel("依頼の内容").fill(QUESTION);
    await page.keyboard.press("Enter");
    expect(await page.locator(".report .status").innerText()).toMatch(/^一部のみ完了.*上限.*続けて依頼/s);
    expect(await page.locator(".tally").innerText()).toContain("裏付けあり");
    expect(await page.locator(".report").getAttribute("lang")).toBe("en");
    expect(await page.locator("main").innerText()).not.toMatch(/--[a-z]|Supported|Evidence/);
    expect(await downloaded(page, "Markdown", "ダウンロード")).toMatch(
      /^(?!.*--[a-z]).*Partial.*limit on model calls/s,
    );
  },
);

browserTest("the history is searched by a file's name, and Back returns to what was found", async () => {
  const { link, upload, submit, reaches } = await served();
  const sent = async (name: string) => (await (await upload(name, FUNICULAR[0]!.text)).json()).id;
  await reaches(
    await submit({ docs: [await sent("Ledger.md"), await sent("notes.md")] }, "check", FUNICULAR[0]!.text),
    "complete",
  );
  await submit({ docs: [await sent("other.md")] });
  const { page } = await open(link);
  await page.getByRole("link", { name: "History", exact: true }).click();
  await page.getByRole("searchbox").fill("ledger");
  await page.getByRole("status").getByText("1 shown").waitFor({ state: "attached" });
  await page.locator(".run-link", { hasText: "Ledger.md" }).click();
  expect(await page.locator(".given").innerText()).toBe("Given: Ledger.md, notes.md");
  await page.goBack();
  await page.locator(".run-link").waitFor();
  expect([await page.getByRole("searchbox").inputValue(), await page.locator(".run-link").count()]).toEqual([
    "ledger",
    1,
  ]);
});

browserTest("an encoder's download and the indexing show how far they are", async () => {
  const { link, origin, submit } = await served({ docs: FUNICULAR }, { idle: true });
  const id = await submit();
  const { page } = await open(link);
  const events = [
    { type: "run.started", models: {}, sources: [] },
    { type: "progress", stage: "read", done: 40, total: 1500 },
    { type: "progress", encoder: "reranker", stage: "download", done: 120e6, total: 480e6 },
    { type: "progress", encoder: "embeddings", stage: "encode", done: 300, total: 1200 },
    { type: "progress", encoder: "entailment", stage: "download", done: 5, total: 5 },
  ].map((event, index) => `data: ${JSON.stringify({ ...event, seq: index + 1, at: new Date() })}\n\n`);
  await page.route("**/events", (route) => route.fulfill({ body: events.join("") }), { times: 1 });
  await page.goto(`${origin}/#/runs/${id}`);
  await page.getByRole("progressbar", { name: "Downloading the reranking encoder" }).waitFor();
  expect(await page.locator(".bar .small").allInnerTexts()).toEqual(["40 / 1,500", "300 / 1,200", "120 / 480 MB"]);
});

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
  const long = `${"long".repeat(30)}.exe`;
  await drop(page, { [long]: "a", "wide.csv": `day,${"a long column,".repeat(9)}n\n01/02/2024,${"1,".repeat(9)}1` });
  await page.getByText("1 table of").click();
  await page.getByText("More options").click();
  await inspect('[role="alert"]');
  for (const name of [long, "wide.csv"]) await button(page, `Remove ${name}`).click();
  await page.getByRole("radio", { name: "Research" }).check();
  await page.getByLabel("Show me the plan first").check();
  await ask(page);
  await inspect(".plan-items");
  await button(page, "Approve and start").click();
  await inspect(".report");
  const heights = await page.locator(".kinds label").evaluateAll((kinds) => kinds.map((kind) => kind.clientHeight));
  expect(new Set(heights).size, "no kind of work is broken over two lines").toBe(1);
  await page.getByRole("link", { name: "History", exact: true }).click();
  await inspect(".run-link");
});

browserTest("the address of a run that is not there leads on to the history", async () => {
  const { link, origin } = await served();
  const { page } = await open(link);
  await page.goto(`${origin}/#/runs/01ARZ3NDEKTSV4RRFFQ69G5FAV`);
  expect(await page.getByRole("alert").innerText()).toMatch(/^There is no run/);
  await page.getByRole("link", { name: "All history" }).click();
  await page.getByText("Nothing here yet").waitFor();
});

browserTest("a request and an upload outlast a restart that makes a new token", async () => {
  const home = folder();
  const server = await serveCommand(home, ["--model", "none"]);
  const { page } = await open(server.link);
  await request(page).fill(QUESTION);
  await server.stop("SIGTERM");
  await drop(page, funicularFiles());
  const { link } = await serveCommand(home, ["--model", "none", "--port", server.port]);
  await page.getByLabel("Link or token").fill(link);
  await page.keyboard.press("Enter");
  await start(page);
  await answer(page).waitFor();
});
