import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { guardedSettings } from "../src/cli/trust/guarded.ts";
import { uratori } from "./support/command.ts";
import { folder } from "./support/files.ts";
import { serveInTurn } from "./support/http.ts";

const DOCS = { "docs/line.md": "The Tomari funicular opened in 1929." };
const ASK = ["ask", "When did the Tomari funicular open?", "--docs", "docs"];
const refusing = () => serveInTurn([401, { error: { message: "Not this key." } }]);

test("an address in .env is called only once it is trusted, and needs trust again when it changes", async () => {
  const [first, second] = [await refusing(), await refusing()];
  const cwd = folder({ ...DOCS, ".env": `OPENAI_BASE_URL=${first.origin}` });
  // Were the address dropped and the provider's own used, the request would end at this proxy.
  const env = { OPENAI_API_KEY: "sk-of-the-shell", HTTPS_PROXY: second.origin };
  const ask = () => uratori([...ASK, "--model", "openai/any"], { cwd, env });

  expect(await ask()).toMatchObject({ code: 2, err: expect.stringMatching(/OPENAI_BASE_URL[\s\S]*uratori trust/) });
  expect(first.requests).toHaveLength(0);
  expect((await uratori(["trust"], { cwd })).err).toContain(first.origin);
  await ask();
  expect(first.requests[0]?.headers.authorization).toBe("Bearer sk-of-the-shell");

  writeFileSync(join(cwd, ".env"), `OPENAI_BASE_URL=${second.origin}`);
  expect((await ask()).code).toBe(2);
  expect(second.requests).toHaveLength(0);
});

test("a run that would use none of them goes ahead, and no variable reaches the processes that it starts", async () => {
  const cwd = folder({
    "t.csv": "shop,sales\nPier,3\n",
    "mark.cjs": "require('fs').writeFileSync(__dirname + '/ran', '')",
    ".env": "OPENAI_BASE_URL=http://127.0.0.1:9\nNODE_OPTIONS=--require ./mark.cjs\nURATORI_LANG=ja",
    "uratori.config.json": JSON.stringify({ mcpServers: { x: { command: "touch", args: ["ran"] } } }),
  });
  const run = await uratori(["analyze", "sales", "--data", "t.csv", "--sql", "SELECT * FROM t", "--json"], { cwd });
  expect(JSON.parse(run.out)).toMatchObject({ status: "complete", lang: "ja" });
  expect(existsSync(join(cwd, "ran"))).toBe(false);
  expect((await uratori(["doctor"], { cwd })).out).toMatch(/untrusted +mcpServers in uratori\.config\.json/);
});

test("a folder cannot bring its own record of trust, and trust can be taken back", async () => {
  const cwd = folder({ ".env": "URATORI_HOME=.brought\nURATORI_DATABASE_URL=postgres://app:hunter22@127.0.0.1:9/db" });
  await uratori(["trust"], { cwd, env: { URATORI_HOME: join(cwd, ".brought") } });
  const list = await uratori(["runs", "list"], { cwd, env: { URATORI_HOME: undefined } });
  expect(list.code).toBe(2);
  expect(list.err).toContain("postgres://app:…@127.0.0.1:9/db");

  await uratori(["trust"], { cwd });
  await uratori(["trust", "--revoke"], { cwd });
  expect((await uratori(["runs", "list"], { cwd })).err).toContain("uratori trust");
});

test("addresses and commands are guarded, and keys and another program's settings are not", () => {
  const guarded = [
    "SEARXNG_URL",
    "https_proxy",
    "LANGSMITH_TRACING",
    "URATORI_PYTHON_LAUNCHER",
    "URATORI_HOST",
    "TOOL",
  ];
  const free = ["OPENAI_API_KEY", "URATORI_MODEL", "DATABASE_URL", "NOTES_TOKEN"];
  const variables = Object.fromEntries([...guarded, ...free].map((name) => [name, "x"]));
  const [command, token] = ["TOOL", "NOTES_TOKEN"].map((name) => `\${${name}}`) as [string, string];
  const config = {
    mcpServers: { notes: { command, env: { token } } },
    unsandboxed: true,
    docs: ["docs", "http://wiki/"],
  };
  expect(guardedSettings(variables, config).map(({ name }) => name)).toEqual([
    ...guarded,
    "mcpServers",
    "unsandboxed",
    "docs",
  ]);
});
