import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { labelOf } from "./support/agent.ts";
import { analysisModel, PLAN, work } from "./support/analysis.ts";
import { folder } from "./support/files.ts";
import { sendJson, serve, serveInTurn } from "./support/http.ts";
import { scriptedRoles } from "./support/model-server.ts";
import { CITY_ROLES, calling } from "./support/solve.ts";

vi.setConfig({ testTimeout: 60_000 });

async function example(name: string, env = {}) {
  const cwd = folder();
  const path = fileURLToPath(new URL(`../examples/${name}.mjs`, import.meta.url));
  return (
    await promisify(execFile)(process.execPath, [path], {
      cwd,
      env: { URATORI_HOME: cwd, URATORI_ENCODERS: "off", ...env },
    })
  ).stdout;
}

async function envFor(script: typeof CITY_ROLES) {
  return (await scriptedRoles(script)).env;
}

const verdicts = [{ claim: 1, verdict: "supported", quote: "| 2024 | 447300 | 55900 | 41 |" }];
const ASK_ROLES: typeof CITY_ROLES = {
  writer: (request) => ({
    answer: `The Shiomi ferry carried 447,300 passengers in 2024 [${labelOf(request, "447")}].`,
    found: true,
  }),
  reviewer: () => ({ advice: "", complete: true, queries: [] }),
  judge: () => ({ verdicts }),
};

test("populations", async () => {
  const out = await example("populations", await envFor(CITY_ROLES));
  expect(out).toMatch(/約2,230万人.*約570万人.*population \(東京\).*検算: 1400万 \+ 830万 = 2,230万/s);
});

test("three-lines", async () => {
  const lines = [
    "RAGは、答える前に資料を調べる仕組みです。",
    "見つけた内容をもとに答えます。",
    "だから間違いが減ります。",
  ];
  let drafts = 0;
  const env = await envFor({
    planner: () => ({ criteria: [], queries: [] }),
    writer: () => lines.slice(0, 2 + drafts++).join("\n"),
    reviewer: () => ({ problems: [] }),
  });
  expect((await example("three-lines", env)).split(/\s+/).filter(Boolean)).toEqual(lines);
});

test("batch", async () => {
  expect(await example("batch")).toMatch(
    /# When did the Shiomi.*\d{4}.*# When did the Hayate.*\d{4}.*# How long.*7\.4 km/s,
  );
});

test("two-providers", async () => {
  const text = JSON.stringify({ advice: "", complete: true, queries: [], verdicts });
  const message = {
    id: "m",
    type: "message",
    role: "assistant",
    stop_reason: "end_turn",
    content: [{ type: "text", text }],
  };
  const anthropic = await serveInTurn([200, { ...message, usage: { input_tokens: 10, output_tokens: 5 } }]);
  const env = {
    ...(await envFor({ writer: ASK_ROLES.writer! })),
    ANTHROPIC_BASE_URL: anthropic.origin,
    ANTHROPIC_API_KEY: "sk-ant-test",
  };
  expect(await example("two-providers", env)).toMatch(/^(?=.*447,300)(?=.*writer)(?=.*reviewer)(?=.*judge)/s);
  expect(anthropic.requests.map(({ body }) => body.model)).toEqual(["claude-sonnet-4-6", "claude-sonnet-4-6"]);
});

test("jquants", async () => {
  const days = Array.from({ length: 24 }, (_, at) => {
    const date = `2024-${String(1 + Math.floor(at / 2)).padStart(2, "0")}-${at % 2 ? 20 : 10}`;
    return { Date: date, O: 1000, H: 1300, L: 900, C: 1000 + 10 * at };
  });
  const api = await serve(({ url = "", headers }, response) => {
    if (
      headers["x-api-key"] !== "jq-test-key" ||
      !url.startsWith("/indices/bars/daily/topix?from=2024-01-01&to=2024-12-31")
    ) {
      return sendJson(response, 403, { message: "Forbidden" });
    }
    sendJson(
      response,
      200,
      url.includes("pagination_key=next")
        ? { data: days.slice(12) }
        : { data: days.slice(0, 12), pagination_key: "next" },
    );
  });
  const fetching = calling(() => [["topix", { from: "2024-01-01", to: "2024-12-31" }]]);
  const model = await analysisModel({
    planner: () => ({ ...PLAN, kind: "series", searches: ["TOPIX 2024"] }),
    "researcher:tools": fetching,
    writer: () => "The close was 1,225 in December 2024 [E1].",
    analyst: () =>
      work("SELECT date_trunc('month', date) AS month, avg(close) AS close FROM topix GROUP BY 1 ORDER BY 1", {
        title: "TOPIX",
      }),
  });
  const out = await example("jquants", { ...model.env, JQUANTS_BASE_URL: api, JQUANTS_API_KEY: "jq-test-key" });
  expect(out).toMatch(/1,225 in December 2024.*\.png$/ms);
  expect(
    readFileSync(/^\/.*\/data\/.*\.csv$/m.exec(out)![0], "utf8")
      .trim()
      .split("\n"),
  ).toHaveLength(13);
});

test("in-a-graph", async () => {
  const asking = calling(() => [["uratori_ask", { input: "How many passengers did the Shiomi ferry carry in 2024?" }]]);
  const env = await envFor({ ...ASK_ROLES, other: (request) => request.toolResults[0] ?? asking(request) });
  expect(await example("in-a-graph", env)).toMatch(/447,300.*traffic\.csv/s);
});
