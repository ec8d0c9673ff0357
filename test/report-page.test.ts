import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions } from "playwright-core";
import { build } from "tsdown";
import { expect } from "vitest";
import { builtFile } from "../src/core/built-file.ts";
import { renderHtml } from "../src/report/html.ts";
import type { ReportInput } from "../src/report/input.ts";
import { browserTest, openPage } from "./support/browser.ts";
import { folder } from "./support/files.ts";
import { serve } from "./support/http.ts";
import { cite, englishReport, japaneseCheck, sketch } from "./support/report.ts";

const PHONE = { viewport: { width: 360, height: 720 } };

async function openReport(input: ReportInput, options?: BrowserContextOptions) {
  const { page, faults } = await openPage({ offline: true, ...options });
  await page.goto(pathToFileURL(join(folder({ "report.html": await renderHtml(input) }), "report.html")).href);
  return { page, faults, card: page.locator(".card:visible") };
}

browserTest("choosing a sentence shows its quote in its passage, with the page and a link", async () => {
  const { page, faults, card } = await openReport(englishReport());
  expect(await card.count()).toBe(0);
  await page.locator(".prose").getByText("320,000 passengers").click();
  expect(await card.locator("mark").innerText()).toBe("The fleet carried 320,000 passengers in 2024.");
  expect(await card.innerText()).toMatch(/read by the judge model.*p\. 3.*Demand recovered/s);
  expect(await card.getByRole("link").getAttribute("href")).toBe("https://ferries.example/annual.pdf#page=3");
  expect(faults).toEqual([]);
});

browserTest("the keyboard opens a claim, steps to the next and returns to the text", async () => {
  const { page, card } = await openReport(englishReport());
  await page.locator(".tally a").last().focus();
  for (const key of ["Tab", "Enter", "ArrowRight"]) await page.keyboard.press(key);
  expect(await card.innerText()).toContain("(250 − 200) ÷ 200 = 25%");
  await page.keyboard.press("Escape");
  expect(await card.count()).toBe(0);
  expect(await page.locator(":focus").getAttribute("href")).toBe("#evidence-C2");
});

browserTest("a count at the top leads through the claims of its status", async () => {
  const { page, card } = await openReport(japaneseCheck());
  const reasons = [];
  for (let turn = 0; turn < 3; turn++) {
    await page.locator(".tally .unsupported a").click();
    reasons.push(await card.locator(".problems").innerText());
  }
  expect(reasons.map((reason) => reason.slice(4, 7))).toEqual(["北航路", "島航路", "北航路"]);
});

browserTest("choosing a chart shows its rows and query, and offers its data", async () => {
  const { page, card } = await openReport(englishReport());
  await page.getByRole("img", { name: "Passengers by route" }).click();
  expect(await card.getByRole("row").count()).toBe(4);
  expect(await card.locator("pre").innerText()).toContain("GROUP BY route");
  const [download] = await Promise.all([page.waitForEvent("download"), card.getByRole("link").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("North,150");
});

browserTest("markup in a source's title and text, and in the user's words, stays text", async () => {
  const markup = `</title></script><img src=x onerror="document.title='ran'"><b>bold</b>`;
  const notices = [{ code: "x", message: markup }];
  const { page, faults, card } = await openReport(
    sketch(`⟦Said ${markup}.⟧\n\n<script>document.title = "ran"</script>`, {
      input: markup,
      gaps: notices,
      claims: [{ ...cite("E1", markup), problems: notices }],
      evidence: [
        { source: { title: markup, uri: "javascript:alert(1)" }, text: `${markup}\n\n| ${markup} |\n|-|\n| a |` },
      ],
    }),
  );
  await page.locator(".prose .claim").click();
  expect(await card.locator(".source-title, mark, th").allInnerTexts()).toEqual([markup, markup, markup]);
  expect(await page.locator(".report :is(img, script, .prose b), .source a").count()).toBe(0);
  expect(await page.title()).toBe(markup);
  expect(faults).toEqual([]);
});

browserTest("on a phone nothing overflows, and the sheet leaves the chosen claim in sight", async () => {
  const wide = `| ${"a_long_heading | ".repeat(8)}\n|${"-|".repeat(8)}\n\nhttps://a.example/${"x".repeat(200)}`;
  const { page, card } = await openReport(sketch(`${wide}\n\n${"Filler.\n\n".repeat(30)}⟦The last one.⟧`), PHONE);
  await page.locator(".claim").click();
  const [claim, sheet] = [await page.locator(".claim").boundingBox(), await page.locator(".panel").boundingBox()];
  expect(claim!.y + claim!.height).toBeLessThan(sheet!.y);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  await page.getByRole("link", { name: "Close" }).click();
  expect(await card.count()).toBe(0);
});

browserTest("without scripts, a sentence's link still opens its evidence", async () => {
  const { page, card } = await openReport(englishReport(), { javaScriptEnabled: false });
  await page.getByRole("link", { name: "Supported: show the evidence" }).first().press("Enter");
  expect(await card.locator("mark").innerText()).toContain("320,000");
});

browserTest("print is dark on white, with the reasons and without the panel", async () => {
  const { page } = await openReport(englishReport(), { colorScheme: "dark" });
  const ink = () => page.locator("h1").evaluate((title) => getComputedStyle(title).color);
  await page.locator(".claim").first().click();
  expect(await ink()).toBe("rgb(228, 226, 220)");
  await page.emulateMedia({ media: "print" });
  expect(await ink()).toBe("rgb(34, 37, 42)");
  expect(await page.locator(".panel").isVisible()).toBe(false);
  expect(await page.locator(".appendix").innerText()).toContain("The source says $41 million");
});

browserTest("an app can mount the same component under a policy that allows nothing inline", async () => {
  const outDir = folder();
  const entry = { app: "test/support/mount-report.ts" };
  await build({
    config: false,
    entry,
    outDir,
    platform: "browser",
    deps: { alwaysBundle: [/./] },
    dts: false,
    logLevel: "error",
  });
  const { result, evidence, files } = englishReport();
  const run = { result: { ...result, files: [{ name: "charts/routes.png", kind: "png" }] }, evidence };
  const routes: Record<string, [string, string | Uint8Array]> = {
    "/": [
      "text/html",
      '<!doctype html><link rel="stylesheet" href="/report.css"><script type="module" src="/app.js"></script>',
    ],
    "/app.js": ["text/javascript", readFileSync(join(outDir, "app.js"))],
    "/report.css": ["text/css", readFileSync(builtFile("report.css"))],
    "/run.json": ["application/json", JSON.stringify(run)],
    "/files/charts/routes.png": ["image/png", files.get("charts/routes.png")!],
  };
  const origin = await serve((request, response) => {
    const [type, body] = routes[request.url!] ?? ["text/plain", ""];
    response
      .writeHead(200, { "content-type": `${type}; charset=utf-8`, "content-security-policy": "default-src 'self'" })
      .end(body);
  });
  const { page, faults } = await openPage();
  await page.goto(`${origin}/#/runs/1`);
  await page.locator("[data-live] .claim .cites").first().click();
  expect(await page.locator(".card:visible mark").innerText()).toContain("320,000");
  expect(await page.locator("img").getAttribute("src")).toBe("/files/charts/routes.png");
  expect(page.url()).toBe(`${origin}/#/runs/1`);
  expect(faults).toEqual([]);
});
