import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { builtFile } from "../src/core/built-file.ts";
import { FUNICULAR, QUESTION, RESEARCH_ROLES } from "./support/agent.ts";
import { folder } from "./support/files.ts";
import { scriptedModel } from "./support/model-server.ts";

async function connect(flags = [], env = {}) {
  const cwd = folder({
    ...Object.fromEntries(FUNICULAR.map(({ title, text }, n) => [`docs/${n}.md`, `# ${title}\n\n${text}\n`])),
    "docs/sales.csv": "region,sales\nEast,120\nEast,135\nWest,80\n",
    "private.csv": "word\ncanary\n",
  });
  const client = new Client({ name: "test", version: "1" });
  const args = [builtFile("cli.js"), "mcp", "--docs", "docs", ...flags];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      cwd,
      env: { URATORI_HOME: join(cwd, ".home"), URATORI_ENCODERS: "off", ...env },
    }),
  );
  onTestFinished(() => client.close());
  return {
    client,
    cwd,
    call: (name, given, options = {}) => client.callTool({ name, arguments: given }, undefined, options),
  };
}

test("offers the workflows, with rising progress and a compact result", async () => {
  const { client, call } = await connect();
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    "research",
    "ask",
    "analyze",
    "check",
    "get_run",
    "cancel_run",
  ]);

  const steps = [];
  const report = await call("research", { input: QUESTION }, { onprogress: ({ progress }) => steps.push(progress) });
  expect(report.content[0].text).toContain("238,400");
  expect(report.structuredContent).toMatchObject({ status: "complete", text: report.content[0].text });
  expect(report.structuredContent.claims).toBeUndefined();
  expect(steps.length).toBeGreaterThan(1);
  expect(steps).toEqual([...new Set(steps)].sort((a, b) => a - b));

  expect((await call("ask", { input: "When was the winding house rebuilt?" })).content[0].text).toContain("1977");
  const checked = await call("check", { input: "The Tomari funicular carried 338,400 passengers in 2022." });
  expect(checked.content[0].text).toMatch(/unsupported: .*238,400/);
  expect(checked.content[0].text).toContain(checked.structuredContent.problems[0]);

  const quick = await call("research", { input: QUESTION, depth: "quick" });
  expect(quick.structuredContent.text).toContain("238,400");
  const revised = await call("research", { input: "Shorten it", after: quick.structuredContent.id, revise: true });
  expect(revised.content[0].text).toContain("A revision needs a model");

  const { content } = await call("analyze", { input: "Total sales by region", files: ["sales.csv"] });
  expect(content.find(({ type }) => type === "resource").resource.text).toContain("East,255");
  expect(content.some(({ type }) => type === "image")).toBe(true);
});

test("a long run is started, then polled or cancelled", async () => {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const model = await scriptedModel((request) => released.then(() => RESEARCH_ROLES[request.role](request, 1)));
  const { call } = await connect(["--model", model.name], model.env);
  const start = async () => (await call("research", { input: QUESTION, wait_seconds: 0 })).structuredContent;
  const [kept, dropped] = [await start(), await start()];
  expect(kept).toEqual({ id: kept.id, status: "running", next: expect.stringContaining("get_run") });

  expect((await call("cancel_run", { id: dropped.id })).structuredContent.status).toBe("cancelled");
  release();
  expect((await call("get_run", { id: kept.id })).structuredContent.status).toBe("complete");
});

test("reads only the folders that it was started with", async () => {
  const { call, cwd } = await connect();
  symlinkSync(join(cwd, "private.csv"), join(cwd, "docs/link.csv"));
  for (const name of ["../private.csv", join(cwd, "private.csv"), "link.csv", `file://${cwd}/private.csv`]) {
    const reply = await call("analyze", { input: "Show the words", files: [name] });
    expect(reply).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("not among the files") }] });
  }
  expect((await call("research", { input: "canary", docs: [cwd] })).isError).toBe(true);
  expect((await call("get_run", { id: "01" })).isError).toBe(true);
});
