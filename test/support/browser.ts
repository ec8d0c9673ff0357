import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, onTestFinished, test } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map((name) => `--disable-${name}`);

const executablePath =
  process.env.URATORI_TEST_CHROMIUM ||
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** A test that needs Chromium. Without it, the test is reported as skipped, with the reason. */
export function browserTest(name: string, body: () => Promise<void>): void {
  test(name, async ({ skip }) => {
    skip(!executablePath, "Chromium is not on PATH, and URATORI_TEST_CHROMIUM is not set");
    await body();
  });
}

/** A fresh page that closes when the test ends. `faults` collects script errors and breaches of the page's policy. */
export async function openPage(options: BrowserContextOptions = {}): Promise<{ page: Page; faults: string[] }> {
  const { chromium } = await import("playwright-core");
  browser ??= chromium.launch({ executablePath, args: QUIET });
  const context = await (await browser).newContext({ viewport: { width: 1280, height: 900 }, ...options });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  return { page, faults };
}
