// A result's proof, and the correction of a checked text, in the web app.
import type { BrowserContextOptions, Locator } from "playwright-core";
import { expect } from "vitest";
import type { AgentOptions } from "../src/index.ts";
import { agreeingJudge } from "./support/agent.ts";
import { browserTest } from "./support/browser.ts";
import { scriptedRoles } from "./support/model-server.ts";
import { button, drop, isInView, open, request, start } from "./support/page.ts";
import { served } from "./support/server.ts";

const YEARS = Array.from({ length: 14 }, (_, index) => 2010 + index);
const PORTS = ["Akase", "Benten", "Chidori", "Daiba", "Ebisu", "Funaki", "Goza", "Hama", "Isobe", "Jizo", "Kamome"];
/** Kamome had 2,113 in 2023. */
const WIDE = [
  ["Port", ...YEARS],
  ...PORTS.map((port, row) => [port, ...YEARS.map((_, column) => 1100 + 100 * row + column)]),
].join("\n");
const LOG = `${"The tide was as usual.\n".repeat(25)}The lighthouse was rebuilt in 1987.\n`;
const TEXT = [
  "Akase had 1,100 in 2010 and 1,113 in 2023.",
  "Kamome had **2,131** in 2023.",
  "The lighthouse was rebuilt in 1987.",
  "The harbour master keeps bees.",
].join("\n\n");

async function checked(options: BrowserContextOptions = {}, settings: AgentOptions = {}) {
  const opened = await open((await served(settings)).link, options);
  const { page } = opened;
  await drop(page, { "ports.csv": WIDE, "log.txt": LOG });
  await request(page).fill(TEXT);
  await page.getByText("Proposed: Check").waitFor();
  await start(page);
  await page.locator(".read .prose").waitFor();
  return { ...opened, card: page.locator(".card:visible") };
}

browserTest("a figure shows its own cell with row and column, and a sentence its own line", async () => {
  const { page, card, faults } = await checked({ viewport: { width: 1280, height: 620 } });
  await page.locator(".prose [data-figure]", { hasText: "1,113" }).click();
  const cell = card.locator("mark[data-chosen]");
  expect([await cell.innerText(), await isInView(cell)]).toEqual([expect.stringMatching(/^1,?113$/), true]);
  expect(await card.locator(".figures div:has([data-chosen])").innerText()).toMatch(/row “Akase”, column “2023”/);
  await card.getByRole("button", { name: "1,100" }).click();
  expect(await cell.innerText()).toMatch(/^1,?100$/);

  await page.locator(".prose").getByText("The lighthouse").click();
  expect([await card.innerText(), await isInView(card.locator("mark"))]).toEqual([
    expect.stringContaining("L26"),
    true,
  ]);
  expect(faults).toEqual([]);
});

browserTest(
  "by keyboard alone, the doubts are stepped through, and a wrong figure is corrected and copied",
  async () => {
    const { page, card } = await checked({ permissions: ["clipboard-read", "clipboard-write"] });
    async function tabTo(target: Locator, key = "Tab") {
      for (let presses = 0; !(await target.evaluate((node) => node === document.activeElement)); presses++) {
        expect(presses).toBeLessThan(40);
        await page.keyboard.press(key);
      }
    }
    await tabTo(page.getByLabel("Only doubts (2)"));
    const seen = [];
    for (const key of ["Space", "ArrowRight", "ArrowRight"]) {
      await page.keyboard.press(key);
      seen.push((await card.locator(".claim-text").innerText()).split(" ", 2).join(" "));
    }
    expect(seen).toEqual(["Kamome had", "The harbour", "Kamome had"]);
    expect(await isInView(card.locator("td mark"))).toBe(true);

    await tabTo(card.getByRole("button", { name: "Replace 2,131 with 2,113" }));
    await page.keyboard.press("Enter");
    await page.getByText("1 of 1 corrected.").waitFor();
    await tabTo(button(page, "Copy the corrected text"), "Shift+Tab");
    await page.keyboard.press("Enter");
    await page.getByText("Copied.").waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(TEXT.replace("2,131", "2,113"));

    await tabTo(button(page, "Check again"), "Shift+Tab");
    await page.keyboard.press("Enter");
    await page.locator('.compose [type="submit"][aria-disabled="false"]').waitFor();
    await page.keyboard.press("Control+Enter");
    await page.locator(".prose .claim.supported", { hasText: "2,113" }).waitFor();
  },
);

browserTest("a judge that agrees with everything does not keep a wrong cell from being corrected", async () => {
  const model = await scriptedRoles({ judge: agreeingJudge });
  const { page } = await checked({}, { model: model.name, env: model.env });
  await button(page, "Apply all").dblclick();
  await button(page, "Check again").click();
  expect(await request(page).inputValue()).toBe(TEXT.replace("2,131", "2,113"));
});

browserTest("checking again keeps what the user has written into the text meanwhile", async () => {
  const { page } = await checked({});
  await page.getByRole("link", { name: "Edit the request" }).click();
  await request(page).fill(`${TEXT} The piers are old.`);
  await page.getByRole("link", { name: "Back to it" }).click();
  await button(page, "Apply all").click();
  await button(page, "Check again").click();
  expect(await request(page).inputValue()).toBe(`${TEXT.replace("2,131", "2,113")} The piers are old.`);
});

browserTest("on a phone, Back closes the evidence, and only then leaves the report", async () => {
  const { page, card } = await checked({ viewport: { width: 360, height: 700 } });
  const sentence = page.locator(".prose").getByText("Kamome had");
  await sentence.click();
  await page.getByRole("link", { name: "Close" }).click();
  await page.waitForFunction(() => history.state === null);
  await sentence.click();
  expect(await isInView(card.locator("td mark"))).toBe(true);
  await page.goBack();
  await card.waitFor({ state: "hidden" });
  expect(await sentence.isVisible()).toBe(true);
  await page.goBack();
  await page.locator(".compose").waitFor();
});

browserTest("a Japanese amount in parts is put right as its source writes it", async () => {
  const { page } = await open((await served()).link, { locale: "ja" });
  await drop(page, { "決算.md": "桟橋の工事費は3億2,000万円だった。" });
  await page.getByLabel("依頼の内容").fill("桟橋の工事費は2億3,000万円だった。");
  await start(page);
  await page.locator(".prose").getByRole("button", { name: "2億3,000万円 を 3億2,000万円 に直す" }).click();
  await button(page, "もう一度検証").click();
  expect(await page.getByLabel("依頼の内容").inputValue()).toBe("桟橋の工事費は3億2,000万円だった。");
});
