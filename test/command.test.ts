import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FUNICULAR, labelOf, QUESTION, RESEARCH_ROLES } from "./support/agent.ts";
import { uratori } from "./support/command.ts";
import { folder } from "./support/files.ts";
import { serveInTurn } from "./support/http.ts";
import { httpReply, scriptedModel, scriptedRoles } from "./support/model-server.ts";

const DOCS = Object.fromEntries(FUNICULAR.map(({ title, text }, n) => [`docs/${n}.md`, `# ${title}\n\n${text}\n`]));

test("the report alone goes to stdout; stderr starts with what is in use and ends with the report's path", async () => {
  const cwd = folder({ ...DOCS, "docs/broken.pdf": "%PDF-1.7" });
  const { out, err, code } = await uratori(["research", "-", "--docs", "docs"], { cwd, stdin: `${QUESTION}\n` });
  const [id] = readdirSync(join(cwd, "output"));

  expect(code).toBe(0);
  expect(out).toBe(readFileSync(join(cwd, "output", id, "report.md"), "utf8"));
  expect(err).toMatch(/^Model: none\nSources: docs\n/);
  expect(err).toMatch(/Read 3 files.*skipped 1[\s\S]*broken\.pdf/);
  expect(err.trimEnd().split("\n").at(-1)).toBe(`Report: output/${id}/report.html`);
});

test("progress and `runs show` speak only of what happened, and count claims alike", async () => {
  const cwd = folder(DOCS);
  const model = await scriptedRoles({
    ...RESEARCH_ROLES,
    writer: (request) =>
      `The Tomari funicular carried 238,400 passengers in 2022 [${labelOf(request, "238,400")}]. It has 99 cars.`,
  });
  const env = { ...model.env, URATORI_HOME: folder() };
  const { out, err } = await uratori(["research", QUESTION, "--docs", "docs", "--model", model.name, "--json"], {
    cwd,
    env,
  });
  const shown = await uratori(["runs", "show", JSON.parse(out).id], { cwd, env });

  expect(err).toContain("… research · 1 call");
  expect(err).not.toContain("approve");
  for (const text of [err, shown.out]) expect(text).toContain("1 supported, 1 removed, 0 unconfirmed, 0 opinions");
});

test("a paused plan with no model has no estimate of model calls", async () => {
  const { err } = await uratori(["research", QUESTION, "--docs", "docs", "--approve"], { cwd: folder(DOCS) });

  expect(err).toContain("Status: paused");
  expect(err).not.toContain("Likely to take");
});

test("flags come before the environment, then .env, then the settings file", async () => {
  const model = await scriptedRoles(RESEARCH_ROLES);
  const config = { model: "openai/file", docs: ["docs"], roleInstructions: { planner: "Think of commuters." } };
  const cwd = folder({ ...DOCS, "uratori.config.json": JSON.stringify(config) });
  const withDotEnv = folder({
    ...DOCS,
    "uratori.config.json": JSON.stringify(config),
    ".env": "URATORI_MODEL=openai/dotenv",
  });
  const used = async (flags, options) => {
    await uratori(["research", QUESTION, ...flags], { ...options, env: { ...model.env, ...options.env } });
    return model.requests.at(-1).model;
  };

  expect(await used([], { cwd })).toBe("file");
  expect(await used([], { cwd: withDotEnv })).toBe("dotenv");
  expect(await used([], { cwd: withDotEnv, env: { URATORI_MODEL: "openai/env" } })).toBe("env");
  expect(await used(["--model", "openai/flag"], { cwd, env: { URATORI_MODEL: "openai/env" } })).toBe("flag");
  expect(model.requests[0].system).toContain("Think of commuters.");
});

test.each([
  [["research", "--docs", "docs"], {}, /input is empty/],
  [["research", "q", "--docs", "nowhere"], {}, /nowhere/],
  [["research", "q", "--docs", "docs", "--rounds", "0"], {}, /--rounds/],
  [["research", "q", "--docs", "docs", "--role", "poet=openai/x"], {}, /poet/],
  [["research", "q", "--docs", "docs", "--model", "acme/x"], {}, /acme/],
  [["research", "q", "--docs", "docs"], { "uratori.config.json": '{"modle":"x"}' }, /uratori\.config\.json.*modle/],
  [["research", "q", "--docs", "docs"], { "uratori.config.json": "{" }, /uratori\.config\.json/],
  [["ask", "q"], {}, /--docs examples\/docs/],
  [["reserch"], {}, /research/],
])("wrong usage exits with 2 and names the cause: %j", async (args, files, cause) => {
  const { out, err, code } = await uratori(args, { cwd: folder({ ...DOCS, ...files }) });
  expect({ out, code }).toEqual({ out: "", code: 2 });
  expect(err).toMatch(cause);
});

test("a batch keeps its order and its bound, and one failure does not stop the rest", async () => {
  let [active, most] = [0, 0];
  const model = await scriptedModel(async ({ user, fields }) => {
    if (user.includes("bad")) return httpReply(401);
    most = Math.max(most, ++active);
    await new Promise((resolve) => setTimeout(resolve, user.includes("slow") ? 100 : 10));
    active--;
    return fields.length > 0 ? { advice: "", complete: true, queries: [] } : user.split("\n").at(-1);
  });
  const cwd = folder({ "q.txt": "\ufeffslow\r\n\r\nbad\r\nquick\r\nlast" });
  const { out, code } = await uratori(
    ["ask", "--batch", "q.txt", "--concurrency", "2", "--json", "--model", model.name],
    { cwd, env: model.env },
  );

  const results = out
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(results.map(({ text, status }) => text.trim() || status)).toEqual(["slow", "failed", "quick", "last"]);
  expect(most).toBeLessThanOrEqual(2);
  expect(code).toBe(1);
});

test("the log can be JSON lines, and a source cannot send the terminal control codes", async () => {
  const cwd = folder({ "a.md": "# Tomari funicular\n\nThe Tomari funicular \u001b]0;x\u0007carried many passengers." });
  const { out, err } = await uratori(["research", QUESTION, "--docs", "a.md", "--log", "json"], { cwd });
  const types = err
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).type);
  expect([types[0], types.at(-1)]).toEqual(["run.started", "run.finished"]);
  expect(out).toContain("many passengers");
  expect(out).not.toContain("\u001b");
});

test("doctor says what is set up and what to do about the rest, without showing a key", async () => {
  const { out, code } = await uratori(["doctor"], {
    env: { ANTHROPIC_API_KEY: "sk-ant-secret", URATORI_PYTHON: "no-such-python" },
  });
  expect(code).toBe(0);
  expect(out).toMatch(
    /✓ anthropic\/.*planner[\s\S]*– openai +Set OPENAI_API_KEY[\s\S]*– python[\s\S]*URATORI_PYTHON[\s\S]*✓ SQLite/,
  );
  expect(out).not.toContain("sk-ant-secret");

  const broken = await uratori(["doctor", "--model", "openai/any"]);
  expect(broken.code).toBe(2);
  expect(broken.out).toMatch(/✗.*OPENAI_API_KEY/);
});

test("a folder named .env is passed over", async () => {
  const cwd = folder({ ...DOCS, ".env/pyvenv.cfg": "home = /usr/bin" });
  expect((await uratori(["research", QUESTION, "--docs", "docs"], { cwd })).code).toBe(0);
});

test("the command's own copy of LangChain reaches Anthropic's API", async () => {
  const said = (text) => [
    200,
    {
      id: "msg_1",
      type: "message",
      role: "assistant",
      content: [{ type: "text", text }],
      stop_reason: "end_turn",
      usage: { input_tokens: 10, output_tokens: 5 },
    },
  ];
  const { origin } = await serveInTurn(said("Hello."), said('{"advice":"","complete":true,"queries":[]}'));
  const env = { ANTHROPIC_BASE_URL: origin, ANTHROPIC_API_KEY: "test-key" };
  expect(await uratori(["ask", "Hi", "--model", "anthropic/claude-sonnet-4-6"], { env })).toMatchObject({
    code: 0,
    out: "Hello.\n",
  });
});
