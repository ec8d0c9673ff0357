// Plans, deep runs, follow-ups and revisions in the web app.
import { expect } from "vitest";
import { FUNICULAR, labelOf, QUESTION, RESEARCH_ROLES } from "./support/agent.ts";
import { browserTest } from "./support/browser.ts";
import { answer, ask, button, drop, open, request, start } from "./support/page.ts";
import { BROAD_QUESTION, DEEP_ROLES, FACTS, LIBRARY, labelsIn } from "./support/research.ts";
import { researchModel, served } from "./support/server.ts";

const planOf = (...topics: string[]) => ({
  subtopics: topics.map((topic) => ({ topic, queries: [`Tomari funicular ${topic}`] })),
});

browserTest("edits to a plan and a comment are both used, whichever button sends them", async () => {
  const plans = [planOf("traffic", "history"), planOf("traffic", "costs"), planOf("traffic", "winding house", "fares")];
  const model = await researchModel("writer", { planner: (_, turn) => plans[turn - 1] });
  const { page } = await open((await served(model.settings)).link);
  const [second, comment] = [page.getByRole("textbox", { name: "Item 2" }), page.getByLabel("Anything else")];
  await page.getByRole("radio", { name: "Research" }).check();
  await page.getByLabel("Show me the plan first").check();
  await ask(page);
  await second.fill("running costs");
  await button(page, "Plan again").click();
  await page.keyboard.type("Shorter titles");
  await button(page, "Plan again").click();
  await expect.poll(() => second.inputValue(), { timeout: 60_000 }).toBe("costs");
  expect(model.asked("planner")[1]!.user).toMatch(/Shorter titles.*running costs/s);

  await button(page, "Remove Item 2").click();
  await button(page, "Add an item").click();
  await second.fill("winding house");
  await comment.fill("Add fares");
  await page.reload();
  expect(model.asked("researcher")).toEqual([]);
  await button(page, "Approve and start").click();
  await model.isHolding();
  expect(model.asked("planner")[2]!.user).toMatch(/Add fares.*winding house/s);
  await expect.poll(() => page.locator(".branches").innerText()).toMatch(/^traffic.*winding house.*fares/s);
  model.release();
  await answer(page).waitFor();
});

browserTest("a deep run states its likely cost, asks its questions, and shows only proved sections", async () => {
  const questions = [{ question: "For which readers?", assumption: "It is written for tourists." }];
  const model = await researchModel("writer:summary", {
    ...DEEP_ROLES,
    planner: () => ({ ...planOf("traffic", "history", "fares"), questions }),
    writer: (asked) => `${DEEP_ROLES.writer!(asked)} It has 77 cars [${labelsIn(asked)[0]}]. Gulls follow it.`,
  });
  const { page, faults } = await open((await served({ ...model.settings, docs: LIBRARY })).link);
  await request(page).fill(BROAD_QUESTION);
  await page.getByRole("radio", { name: /^Deep about \d+ min \d+ calls$/ }).check();
  await page.getByLabel("Show me the plan first").check();
  await start(page);
  await page.getByLabel("For which readers?").fill("Engineers");
  expect(await page.locator(".approval").innerText()).toMatch(/written for tourists.*usually takes about \d+ min/s);
  await button(page, "Approve and start").click();

  await page.getByText("Sections so far: 3 of 3").waitFor();
  const shown = await page.locator(".watch .prose").innerText();
  for (const fact of Object.values(FACTS)) expect(shown).toContain(fact);
  expect(await page.locator("main").innerText()).not.toMatch(/77 cars|Gulls/);
  expect(model.asked("writer")[0]!.user).toContain("Engineers");
  model.release();
  await answer(page).waitFor();
  expect(faults).toEqual([]);
});

browserTest("a follow-up has the earlier run's files and options, and both are linked", async () => {
  const model = await researchModel();
  const { link, origin, upload, submit, post, reaches, json } = await served(model.settings);
  const docs = [(await (await upload("cafe.md", "The summit cafe opened in 1984.")).json()).id];
  const options = { docs, lang: "en", instructions: "For the board", strict: true, approve: true };
  const { id } = await reaches(await submit(options), "paused");
  await post(`runs/${id}/resume`);
  await reaches(id, "complete");
  const { page } = await open(link);
  await page.goto(`${origin}/#/runs/${id}`);
  await page.getByText("Carried along: cafe.md").waitFor();
  await drop(page, { "more.md": "The Tomari funicular is red." });
  await page.getByLabel("Ask a follow-up").fill("Research its fares");
  await start(page);
  await button(page, "Approve and start").waitFor();
  const [, second] = await json(`runs/${id}/thread`);
  expect(second.options).toMatchObject({ ...options, docs: [...docs, expect.stringContaining("more.md")], after: id });

  await page.getByRole("navigation", { name: "Earlier in this thread" }).getByText(QUESTION).click();
  const later = page.getByRole("navigation", { name: "Later in this thread" });
  expect(await later.innerText()).toMatch(/Research its fares\s+Research\s+Needs approval/);
});

browserTest("a request for a change is proposed as a revision, which shows what it changed", async () => {
  const model = await researchModel(undefined, {
    "writer:edits": (asked) => ({
      edits: [
        { action: "insert_after", first: 4, last: 4, markdown: `${FACTS.fares} [${labelOf(asked, "650 yen")}].` },
      ],
      missing: [],
    }),
    writer: RESEARCH_ROLES.writer,
    planner: () => ({
      ...planOf("traffic", "fares"),
      questions: [{ question: "Why?", assumption: "It is for a guide." }],
    }),
  });
  const { page } = await open((await served(model.settings)).link);
  await ask(page);
  await page.getByLabel("Ask a follow-up").fill("Add the fare");
  await page.getByText("Proposed: Revise").waitFor();
  await page.keyboard.press("Enter");
  expect(await page.locator(".changes").innerText()).toMatch(
    /1 sentence added, 0 changed, 0 removed, 1 kept.*650 yen/s,
  );
  expect(await page.locator(".prose").innerText()).toMatch(/understood: It is for a guide\.\n.*238,400.*650 yen/s);
  expect(await page.locator(".turns").innerText()).toMatch(/How many passengers.*238,400/s);
});

browserTest("a long thread shows its last questions with their answers, and the rest on request", async () => {
  const { link, origin, submit, reaches } = await served({ docs: FUNICULAR });
  const ids: string[] = [];
  for (const words of ["winding house", "electricity", "weekend cars", "first passengers", "yen"]) {
    ids.push((await reaches(await submit({ after: ids.at(-1) }, "ask", `Tomari funicular ${words}`), "complete")).id);
  }
  const { page } = await open(link);
  await page.goto(`${origin}/#/runs/${ids[3]}`);
  const earlier = page.getByRole("navigation", { name: "Earlier in this thread" });
  expect(await earlier.innerText()).toMatch(
    /^(?!.*funicular winding).*electricity.*Electricity is the largest.*weekend cars/s,
  );
  await button(page, "Show 1 earlier").click();
  expect(await earlier.getByRole("link").count()).toBe(3);
  expect(await page.locator(".after").innerText()).toMatch(/funicular yen.*650 yen.*not from the later ones/s);
});

browserTest("a short question in between does not lose a thread's depth and approval", async () => {
  const { link, origin, submit, post, reaches } = await served({ docs: FUNICULAR });
  const { id } = await reaches(await submit({ depth: "quick", approve: true }), "paused");
  await post(`runs/${id}/resume`);
  await reaches(id, "complete");
  const { page } = await open(link);
  await page.goto(`${origin}/#/runs/${await submit({ after: id }, "ask")}`);
  await page.getByLabel("Ask a follow-up").fill("Research its fares");
  const [sent] = await Promise.all([page.waitForRequest("**/api/runs"), start(page)]);
  expect(sent.postDataJSON().options).toMatchObject({ depth: "quick", approve: true });
});
