// The web app, as its user handles it.
import { readFileSync } from "node:fs";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { QUESTION } from "./agent.ts";
import { openPage } from "./browser.ts";

export async function open(link: string, options: BrowserContextOptions = {}) {
  const opened = await openPage({ locale: "en", ...options });
  opened.page.setDefaultTimeout(60_000);
  await opened.page.goto(link);
  return opened;
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const request = (page: Page) => page.getByRole("textbox", { name: "Your request" });
export const answer = (page: Page) => page.locator(".read .prose").getByText("238,400").first();

/** Presses Start as soon as it can be pressed. */
export async function start(page: Page) {
  await page.locator('.box [type="submit"][aria-disabled="false"]').click();
}

/** Has a question researched, whatever the page would propose. */
export async function ask(page: Page, text = QUESTION) {
  await page.getByRole("radio", { name: "Research" }).click();
  await request(page).fill(text);
  await request(page).press("Enter");
}

export async function drop(page: Page, files: Record<string, string | Uint8Array>) {
  await page.locator(".sheet, .history").waitFor();
  const contents = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]] as const);
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of contents) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, contents);
  await page.dispatchEvent("h1", "drop", { dataTransfer });
}

/** Drops what is at a path, as a file manager does. */
export async function dropPath(page: Page, path: string) {
  const { x, y } = (await page.locator(".sheet").boundingBox())!;
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await devtools.send("Input.dispatchDragEvent", { type, x: x + 20, y: y + 20, data });
  }
}

/** The text of one of a result's downloads. */
export async function downloaded(page: Page, name: string, menu = "Download") {
  await button(page, menu).click();
  const link = page.locator(".downloads").getByRole("link", { name });
  const [saved] = await Promise.all([page.waitForEvent("download"), link.click()]);
  await page.keyboard.press("Escape");
  return readFileSync(await saved.path(), "utf8");
}

/** Whether its middle can be seen, and is not scrolled out of its panel or covered. */
export const isInView = (element: Locator) =>
  element.evaluate((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
