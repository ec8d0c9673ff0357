// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the settings' own syntax for variables
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { uratori } from "./support/command.ts";
import { folder } from "./support/files.ts";
import { sendJson, serve } from "./support/http.ts";
import { referenceOverHttp, referenceServer } from "./support/mcp.ts";
import { scriptedRoles } from "./support/model-server.ts";
import { answering, type Call, calling, SOLVE_ROLES } from "./support/solve.ts";

vi.setConfig({ testTimeout: 60_000 });

/** Takes traces as LangSmith does. */
async function collector() {
  const bodies: string[] = [];
  const origin = await serve(({ url }, response, body) => {
    bodies.push(body);
    sendJson(response, 200, url === "/info" ? { batch_ingest_config: { use_multipart_endpoint: false } } : {});
  });
  const runs = () => {
    const parts = bodies.filter(Boolean).flatMap((body) => Object.values(JSON.parse(body)).flat()) as { id: string }[];
    const ids = [...new Set(parts.map(({ id }) => id))];
    return ids.map((id) => Object.assign({}, ...parts.filter((part) => part.id === id)));
  };
  return { bodies, runs, env: { LANGSMITH_ENDPOINT: origin, LANGSMITH_API_KEY: "lsv2-trace-key-0123" } };
}

async function modelCalling(calls: Call[], answer: string) {
  const script = {
    ...SOLVE_ROLES,
    executor: calling(() => calls),
    writer: answering(answer),
  } as typeof SOLVE_ROLES;
  const model = await scriptedRoles(script);
  return { ...model, env: { ...model.env, URATORI_MODEL: model.name } };
}

test("a trace is one tree of named nodes, models and tools, complete when the command exits", async () => {
  const traces = await collector();
  const model = await modelCalling([["calculator", { expression: "170 * 230" }]], "It is 39,100 [E1].");
  const args = ["solve", "What is 170 * 230?", "--search", "none"];

  expect((await uratori(args, { env: { ...model.env, ...traces.env } })).code).toBe(0);
  expect(traces.bodies).toEqual([]);

  const calls = model.requests.length;
  expect((await uratori(args, { env: { ...model.env, ...traces.env, LANGSMITH_TRACING: "true" } })).code).toBe(0);
  const runs = traces.runs();
  const parentOf = (run: { parent_run_id?: string }) => runs.find(({ id }) => id === run.parent_run_id)?.name;
  expect(runs.filter((run) => !run.parent_run_id).map(({ name }) => name)).toEqual(["uratori.solve"]);
  expect(runs.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["make_plan", "execute", "replan", "answer", "ground"]),
  );
  expect(runs.filter(({ run_type }) => run_type === "llm")).toHaveLength(calls);
  expect(runs.filter(({ run_type }) => run_type === "tool").map((run) => [run.name, parentOf(run)])).toEqual([
    ["calculator", "execute"],
  ]);
  expect(runs.filter(({ end_time }) => !end_time)).toEqual([]);
});

test("keys appear in no output, log, event, trace, prompt, database or file, even when services repeat them", async () => {
  const keys = {
    TAVILY_API_KEY: "tvly-search-key-0123",
    REMOTE_TOKEN: "remote-header-key-0123",
    LOCAL: "local0env0key0123456",
  };
  const traces = await collector();
  const remote = await referenceOverHttp(keys.REMOTE_TOKEN);
  const search = await serve(({ headers }, response) =>
    sendJson(response, 400, { detail: { error: `Bad: ${headers.authorization}` } }),
  );
  const model = await modelCalling(
    [
      ["get-env", {}],
      ["get-structured-content", { location: "Chicago" }],
      ["search", { query: "Chicago" }],
    ],
    "The humidity in Chicago is 82 [E2].",
  );
  const mcpServers = {
    local: {
      ...referenceServer("everything"),
      env: { DB: "${LOCAL}", API_KEY: "written-in-the-settings" },
      only: ["get-env"],
    },
    remote: { url: remote.url, headers: { Authorization: "Bearer ${REMOTE_TOKEN}" }, only: ["get-structured-content"] },
    refusing: { url: remote.url, headers: { Authorization: "Bearer refused-header-key" } },
  };
  const cwd = folder({ "uratori.config.json": JSON.stringify({ mcpServers }) });
  const env = { ...model.env, ...traces.env, ...keys, TAVILY_BASE_URL: search, LANGSMITH_TRACING: "true" };
  await uratori(["trust"], { cwd, env });
  const run = await uratori(["solve", "How humid is Chicago?", "--search", "tavily", "--json", "--log", "json"], {
    cwd,
    env,
  });
  expect(JSON.parse(run.out).text).toContain("82");

  const files = readdirSync(cwd, { recursive: true, encoding: "utf8" })
    .map((name) => join(cwd, name))
    .filter((path) => statSync(path).isFile() && !path.endsWith("uratori.config.json"));
  const places = {
    output: run.out + run.err,
    traces: traces.bodies.join(),
    prompts: JSON.stringify(model.requests.map(({ body }) => body)),
    ...Object.fromEntries(files.map((path) => [path, readFileSync(path, "latin1")])),
  };
  expect(places.traces).toContain("DB: [key]");
  expect(files.length).toBeGreaterThan(3);
  const secrets = [
    ...Object.values(keys),
    env.OPENAI_API_KEY,
    env.LANGSMITH_API_KEY,
    "written-in-the-settings",
    "refused-header-key",
  ];
  const leaks = Object.entries(places).flatMap(([place, text]) =>
    secrets.filter((key) => text.includes(key)).map((key) => [place, key]),
  );
  expect(leaks).toEqual([]);
});
