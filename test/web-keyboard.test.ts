// The web app by keyboard alone.
import { readFileSync } from "node:fs";
import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { FUNICULAR, QUESTION } from "./support/agent.ts";
import { browserTest } from "./support/browser.ts";
import { answer, button, isInView, open, request } from "./support/page.ts";
import { researchModel, served, TOKEN } from "./support/server.ts";

const hasFocus = (target: Locator) => target.evaluate((node) => node === document.activeElement);

/** Whether the focus is somewhere on screen, and is drawn: on the element, or on the label or sheet around it. */
function showsFocus(): boolean {
  const focused = document.activeElement!;
  const { top, bottom } = focused.getBoundingClientRect();
  const isDrawn = [focused, focused.parentElement!, focused.closest(".panel") ?? focused]
    .map((node) => getComputedStyle(node))
    .some(
      ({ outlineStyle, outlineWidth, boxShadow }) =>
        (outlineStyle !== "none" && outlineWidth !== "0px") || boxShadow.includes("inset"),
    );
  return focused !== document.body && isDrawn && bottom > 0 && top < innerHeight;
}

function keysOf(page: Page) {
  const isFocusShown = () => expect.poll(() => page.evaluate(showsFocus), { timeout: 20_000 }).toBe(true);
  async function press(key: string) {
    await page.keyboard.press(key);
    await isFocusShown();
  }
  async function tabTo(target: Locator, { key = "Tab", within = 20 } = {}) {
    await target.waitFor({ state: "attached" });
    for (let presses = 0; !(await hasFocus(target)); presses++) {
      expect(presses, `presses of ${key} to ${target}`).toBeLessThan(within);
      await press(key);
    }
  }
  async function use(target: Locator, way?: Parameters<typeof tabTo>[1]) {
    await tabTo(target, way);
    await press("Enter");
  }
  /** Once a screen has changed. */
  async function see(shown: Locator) {
    await shown.waitFor();
    await isFocusShown();
  }
  return { press, tabTo, use, see, type: (text: string) => page.keyboard.type(text) };
}

const BACK = { key: "Shift+Tab" };

browserTest("from the token to a corrected check and a download, the focus is always in sight", async () => {
  const model = await researchModel("writer");
  const { page, faults } = await open((await served(model.settings)).origin);
  const { press, tabTo, use, see, type } = keysOf(page);
  // The browser is told to hand over its file dialog in the background, so a key press at once could come first.
  const choosing = page.waitForEvent("filechooser");
  await see(page.getByLabel("Link or token"));
  await type(TOKEN);
  await press("Enter");
  await see(request(page));
  await type(QUESTION);

  await use(button(page, "Add files"));
  const chooser = await choosing;
  await chooser.setFiles({ name: "spare.md", mimeType: "text/plain", buffer: Buffer.from("Not needed.") });
  await use(page.locator(".file summary"), BACK);
  await press("Escape");
  expect(await page.locator(".file details").getAttribute("open")).toBeNull();
  await use(button(page, "Remove spare.md"), BACK);
  await tabTo(page.getByRole("radio", { name: "Ask" }));
  await press("ArrowLeft");
  await use(button(page, "Choose for me"));
  await tabTo(page.getByRole("radio", { name: "Ask" }), BACK);
  for (const key of ["ArrowLeft", "ArrowLeft"]) await press(key);
  await tabTo(page.getByLabel("Show me the plan first"));
  await press("Space");
  await use(button(page, "Start"));

  await use(button(page, "Remove Item 3"));
  await use(button(page, "Approve and start"));
  await model.isHolding();
  await see(page.locator(".badge", { hasText: "Working" }));
  await use(button(page, "Cancel"), { within: 1 });
  await see(button(page, "Resume"));
  await use(button(page, "Resume"), { within: 1 });
  await see(button(page, "Cancel"));
  await tabTo(button(page, "Cancel"), { within: 1 });
  model.release();
  await see(answer(page));

  await use(button(page, "Follow up"), { within: 1 });
  await type("The Tomari funicular carried 283,400 passengers in 2022.");
  await page.getByText("Proposed: Check").waitFor();
  await press("Control+Enter");
  await see(button(page, "Apply all"));
  await use(page.getByRole("link", { name: "Skip to the evidence" }));
  const card = page.locator(".card:visible");
  await use(card.getByRole("button", { name: "Replace 283,400 with 238,400" }), { within: 3 });
  await page.getByText("1 of 1 corrected.").waitFor();
  await press("Escape");
  expect(await card.count()).toBe(0);

  await use(button(page, "Download"), BACK);
  await press("Tab");
  await press("Escape");
  expect([await page.locator(".downloads").isVisible(), await hasFocus(button(page, "Download"))]).toEqual([
    false,
    true,
  ]);
  await press("Enter");
  await tabTo(page.locator(".downloads").getByRole("link", { name: "Web page" }), { within: 1 });
  const [saved] = await Promise.all([page.waitForEvent("download"), press("Enter")]);
  expect(readFileSync(await saved.path(), "utf8")).toContain("283,400");
  expect(faults).toEqual([]);
});

browserTest(
  "Show older goes on with the first of the older runs, and Back returns to the one that was opened",
  async () => {
    const { link, submit } = await served({ docs: FUNICULAR }, { idle: true });
    for (let number = 1; number <= 32; number++) await submit({}, "research", `Question ${number}.`);
    const { page } = await open(link);
    const { press, use, see } = keysOf(page);
    await see(request(page));
    await use(page.getByRole("link", { name: "History", exact: true }), BACK);
    await use(button(page, "Show older"), { within: 35 });
    await see(page.getByText("Question 1."));
    expect(await hasFocus(page.locator(".run-link", { hasText: "Question 2." }))).toBe(true);
    await press("Tab");
    await press("Enter");
    await see(page.locator(".watch"));
    await page.goBack();
    await see(page.locator(".run-link:focus", { hasText: "Question 1." }));
  },
);

browserTest("in a narrow window, the evidence steps on at each press, and gives way to the box under it", async () => {
  const { link, origin, submit } = await served({ docs: FUNICULAR });
  const id = await submit({}, "check", FUNICULAR[1]!.text);
  const { page } = await open(link, { viewport: { width: 600, height: 600 } });
  await page.goto(`${origin}/#/runs/${id}`);
  const { press, tabTo, use } = keysOf(page);
  await use(page.getByRole("link", { name: "Skip to the evidence" }));
  const seen = [];
  await tabTo(button(page, "Next claim"), BACK);
  for (const key of ["Enter", "Enter"]) {
    await press(key);
    seen.push((await page.locator(".card:visible .claim-text").innerText()).split(" ")[0]);
  }
  expect(seen).toEqual(["Its", "The"]);
  const box = page.getByLabel("Ask a follow-up");
  await tabTo(box);
  expect([await page.locator(".panel").isVisible(), await isInView(box)]).toEqual([false, true]);
});
