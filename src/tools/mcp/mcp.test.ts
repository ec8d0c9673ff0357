// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the settings' own syntax for variables
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { agentWith } from "../../../test/support/agent.ts";
import { folder } from "../../../test/support/files.ts";
import { referenceOverHttp, referenceServer, serverWith } from "../../../test/support/mcp.ts";
import { type Call, callOnce, solver } from "../../../test/support/solve.ts";

vi.setConfig({ testTimeout: 30_000 });

const TOKEN = "mcp-token-0123456789";
const WEATHER: Call[] = [["get-structured-content", { location: "Chicago" }]];
const ONLY = ["get-structured-content", "get-sum", "get-env"];

test("a file read through a server on stdio is evidence, and a tool that writes does not run", async () => {
  const root = folder({ "note.txt": "The harbour has 14 berths." });
  const calls: Call[] = [
    ["read_text_file", { path: `${root}/note.txt` }],
    ["read_text_file", { path: `${root}/absent.txt` }],
    ["write_file", { path: `${root}/new.txt`, content: "x" }],
  ];
  const settings = { mcpServers: { files: referenceServer("filesystem", "${ROOT}") }, env: { ROOT: root } };
  const { result, offered, told } = await callOnce(calls, settings, "The harbour has 14 berths [E1].");
  expect(result).toMatchObject({
    status: "complete",
    warnings: [{ message: expect.stringMatching(/write_file.*files\.allow/) }],
  });
  expect(told.slice(1)).toEqual([expect.stringContaining("ENOENT"), expect.stringContaining("no such tool")]);
  expect(offered).not.toContain("write_file");
  expect(existsSync(`${root}/new.txt`)).toBe(false);
});

test("a tool that writes runs when the settings name it, and no other does", async () => {
  const root = folder();
  const files = { ...referenceServer("filesystem", root), allow: ["write_file"] };
  const { offered } = await callOnce([["write_file", { path: `${root}/new.txt`, content: "x" }]], {
    mcpServers: { files },
  });
  expect(readFileSync(`${root}/new.txt`, "utf8")).toBe("x");
  expect(offered).not.toContain("move_file");
});

test("a server gets its own variables and none of ours, and its process ends with the agent", async () => {
  const pidFile = `${folder()}/pid`;
  const { command, args } = referenceServer("everything");
  const notePid = `data:text/javascript,import fs from "fs"; fs.appendFileSync(${JSON.stringify(pidFile)}, process.pid + "")`;
  const everything = {
    command,
    args: ["--import", notePid, ...args],
    env: { MOOD: "${MOOD:-calm}", PASS: "${SECRET}" },
    only: ONLY,
  };
  vi.stubEnv("OUR_OWN", "private");
  const { agent, told, offered } = await callOnce([["get-env", {}]], {
    mcpServers: { everything },
    env: { SECRET: TOKEN },
  });
  vi.unstubAllEnvs();
  expect(offered.toSorted()).toEqual([...ONLY, "calculator"].toSorted());
  expect(told[0]).toMatch(/MOOD: calm\nPASS: \[key\]/);
  expect(told[0]).not.toContain("OUR_OWN");

  const pid = Number(readFileSync(pidFile, "utf8"));
  expect(process.kill(pid, 0)).toBe(true);
  await agent.close();
  expect(() => process.kill(pid, 0)).toThrow();
});

test("over HTTP, one session serves every run, is opened when needed, renewed when lost, and ended", async () => {
  const { url, sessions, requests } = await referenceOverHttp(TOKEN);
  const settings = {
    mcpServers: { remote: { url, headers: { Authorization: "Bearer ${TOKEN}" }, only: ONLY } },
    env: { TOKEN },
  };
  await solver({}, settings);
  expect(requests).toEqual([]);

  const { agent, result } = await callOnce(WEATHER, settings, "The humidity in Chicago is 82 [E1].");
  expect(result).toMatchObject({ status: "complete", sources: [{ title: "get-structured-content (Chicago)" }] });
  await Promise.all([agent.solve("Again").result, agent.solve("And again").result]);
  expect(sessions.size).toBe(1);

  sessions.clear();
  expect((await agent.solve("After a restart").result).status).toBe("complete");
  await agent.close();
  expect(requests.at(-1)?.method).toBe("DELETE");
});

test("a server that cannot be used is a gap that says why, without its key", async () => {
  const { url } = await referenceOverHttp(TOKEN);
  const mcpServers = {
    refusing: { url, headers: { Authorization: "Bearer wrong-token-123" } },
    absent: { command: `${folder()}/absent` },
    crashing: { command: process.execPath, args: ["-e", "throw new Error('no database')"] },
  };
  const { result } = await callOnce(WEATHER, { mcpServers });
  expect(result.gaps.filter(({ code }) => code === "mcp_unreachable").map(({ message }) => message)).toEqual([
    expect.stringMatching(/refusing.*401.*\[key\]/),
    expect.stringMatching(/absent.*ENOENT/),
    expect.stringMatching(/crashing.*no database/),
  ]);
});

test.each([
  ["that says something else is kept beside it", "The count leaves out the north pier.", /north pier[\s\S]*14/, 2],
  ["that only repeats it is not", '{ "berths": 14 }', /14/, 1],
])("beside structured content, text %s", async (_, text, shown, items) => {
  const settings = await serverWith(() => ({ content: [{ type: "text", text }], structuredContent: { berths: 14 } }));
  const { told } = await callOnce([["lookup", {}]], settings);
  expect(told[0]).toMatch(shown);
  expect(told[0].match(/<evidence/g)).toHaveLength(items);
});

test.each([
  ["reports progress is waited for past its time", true, /14 berths/],
  ["is silent is not", false, /no answer within 1 s/],
])("a tool that %s", async (_, reports, outcome) => {
  const settings = await serverWith(async ({ _meta, sendNotification }) => {
    for (let progress = 1; progress <= 15; progress++) {
      const params = { progressToken: _meta!.progressToken!, progress };
      if (reports) await sendNotification({ method: "notifications/progress", params });
      await sleep(100);
    }
    return { content: [{ type: "text", text: "The harbour has 14 berths." }] };
  });
  const { told } = await callOnce([["lookup", {}]], { ...settings, toolTimeoutSeconds: 1 });
  expect(told[0]).toMatch(outcome);
});

test("wrong settings are refused before a run starts", async () => {
  const { agent } = await solver({}, { mcpServers: { db: { command: "db", env: { KEY: "${DB_KEY}" } } } });
  expect(() => agent.solve("Anything")).toThrow('The MCP server "db" needs DB_KEY');
  expect(() => agentWith({ mcpServers: { db: {} } })).toThrow("mcpServers.db: needs either command or url");
});
