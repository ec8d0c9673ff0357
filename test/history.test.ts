import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { sha256 } from "../src/runs/folder.ts";
import { agentWith, FUNICULAR, QUESTION, RESEARCH_ROLES, scriptedAgent } from "./support/agent.ts";
import { dataFile } from "./support/analysis.ts";
import { uratori } from "./support/command.ts";
import { folder } from "./support/files.ts";
import { heldAt, until } from "./support/runs.ts";

async function writtenRun(question = QUESTION) {
  const [cwd, out] = [folder(), folder()];
  const { agent } = await scriptedAgent(RESEARCH_ROLES, { docs: FUNICULAR, home: join(cwd, ".home"), out });
  const { id } = await agent.research(question).result;
  const path = (name = "") => join(out, id, name);
  const edit = (name: string, from: string, to: string) =>
    writeFileSync(path(name), readFileSync(path(name), "utf8").replaceAll(from, to));
  const findings = async () =>
    (await agentWith({}).runs.verifyFolder(path())).findings.map(({ code, file }) => `${file} ${code}`);
  return { agent, id, cwd, out, path, edit, findings };
}

describe("verifying a folder that was sent", () => {
  test("passes one that is untouched", async () => {
    expect(await (await writtenRun()).findings()).toEqual([]);
  });

  test.for([
    ["report.md", "238,400", "238,900", "report.md unsupported"],
    ["report.md", "## Summary", "## Summary\n\nWeekend cars were often empty.", "report.md text_edited"],
    [
      "result.json",
      "In 2022 the Tomari funicular carried 238,400",
      "In 2022 the Tomari funicular carried 238,900",
      "result.json unsupported",
    ],
    ["evidence.json", "238,400", "238,900", "evidence.json evidence_altered"],
    ["evidence.json", "238,400", "238,900", "evidence.json misquoted"],
    ["evidence.json", "[", "", "evidence.json file_unreadable"],
  ] as const)("finds in %s that %j became %j", async ([name, from, to, finding]) => {
    const { edit, findings } = await writtenRun();
    edit(name, from, to);
    expect(await findings()).toEqual(expect.arrayContaining([`${name} file_changed`, finding]));
  });

  test.for([
    ["report.md", "1929?", "1930?", "report.md unsupported"],
    ["report.md", "Why did the Tomari funicular carry 238,400 passengers in 1929?", "Tomari", "report.md text_edited"],
    [
      "result.json",
      "# Why did the Tomari funicular carry 238,400",
      "# Why did it carry 238,900",
      "result.json unsupported",
    ],
    ["result.json", "1929?\\n", "19\\n", "result.json unsupported"],
    ["result.json", "# Why", "# [Why](https://example.com/)", "result.json unsupported"],
  ] as const)(
    "passes a title with the user's false premise, until in %s %j becomes %j",
    async ([name, from, to, finding]) => {
      const { edit, findings } = await writtenRun("Why did the Tomari funicular carry 238,400 passengers in 1929?");
      expect(await findings()).toEqual([]);
      edit(name, from, to);
      expect(await findings()).toContain(finding);
    },
  );

  test("notices a missing file, and reads nothing outside the folder", async () => {
    const { path, edit, findings } = await writtenRun();
    rmSync(path("report.html"));
    expect(await findings()).toEqual(["report.html file_missing"]);
    edit("manifest.json", "report.html", "../report.html");
    await expect(findings()).rejects.toMatchObject({ code: "not_a_run_folder" });
  });

  test("refuses a newer format, and neither overwrites nor prunes it", async () => {
    const { agent, id, path, edit, findings } = await writtenRun();
    edit("manifest.json", '"formatVersion": 1', '"formatVersion": 2');
    await expect(findings()).rejects.toMatchObject({ code: "newer_folder" });
    await expect(agent.runs.exportFolder(id, path())).rejects.toMatchObject({ code: "newer_folder" });
    await agent.runs.prune({ runs: 0 });
    expect(readdirSync(path())).toHaveLength(5);
  });

  test("raises no false alarm over unconfirmed sentences, or figures from the instructions", async () => {
    const text = async (request) =>
      `${await RESEARCH_ROLES.writer!(request)} Riders adore the view [E1].\n\n## The 2040 plan\n\nIt should be kept.`;
    const out = folder();
    const { agent } = await scriptedAgent({ ...RESEARCH_ROLES, writer: text }, { docs: FUNICULAR, out });
    const result = await agent.research(QUESTION, { instructions: "End with a section on the 2040 plan." }).result;
    expect(result.text).toMatch(/\(unconfirmed\).*2040/s);
    expect((await agent.runs.verifyFolder(join(out, result.id))).findings).toEqual([]);
  });
});

test.for([
  ["the figures of a short result", 3, "0,0.142857142857143", "0,0.152857142857143"],
  ["the length of a short result", 3, "\r\n2,", "\r\n9,9\r\n2,"],
  ["the excerpt of a long result", 500, "499,71.4285714285714", "499,72.4285714285714"],
] as const)("a CSV file is held to %s, even when the manifest was made to agree", async ([, length, from, to]) => {
  const out = folder();
  const data = [dataFile(`item,amount\n${Array.from({ length }, (_, n) => `${n},${n + 1}\n`).join("")}`)];
  const agent = agentWith({ data, out });
  const run = agent.analyze("Amounts", { sql: "SELECT item, amount / 7 AS share FROM sales" });
  const { path = "" } = (await run.result).files.find(({ name }) => name.startsWith("data/"))!;
  const findings = async () => (await agent.runs.verifyFolder(join(out, run.id))).findings.map(({ code }) => code);
  expect(await findings()).toEqual([]);

  const [before, manifest] = [readFileSync(path), join(out, run.id, "manifest.json")];
  writeFileSync(path, before.toString().replace(from, to));
  writeFileSync(manifest, readFileSync(manifest, "utf8").replace(sha256(before), sha256(readFileSync(path))));
  expect(await findings()).toEqual(["table_differs"]);
});

test("a check verifies again to the same verdicts, leaving out its list of references", async () => {
  const agent = agentWith({ docs: FUNICULAR });
  const findings = async (figure: string) => {
    const text = `The Tomari funicular carried ${figure} passengers in 2022.\n\n## References\n\n1. Annual report 1998\n`;
    return (await agent.runs.verify((await agent.check(text).result).id)).findings.map(({ code }) => code);
  };
  expect([await findings("238,400"), await findings("283,400")]).toEqual([[], ["unsupported"]]);
});

describe("pruning", () => {
  test("has a dry run, and leaves what the user added or edited", async () => {
    const { agent, id, path, edit } = await writtenRun();
    writeFileSync(path("notes.txt"), "mine");
    edit("report.md", "Summary", "My summary");
    const planned = await agent.runs.prune({ runs: 0 }, { dryRun: true });
    expect([(await agent.runs.list()).length, readdirSync(path()).length]).toEqual([1, 6]);

    expect(await agent.runs.prune({ runs: 0 })).toEqual(planned);
    expect(readdirSync(path())).toEqual(["notes.txt", "report.md"]);
    await expect(agent.runs.get(id)).rejects.toMatchObject({ code: "unknown_run" });
  });

  test("goes by age, and spares a run underway and the one that it follows up", async () => {
    const { script, held } = heldAt("writer");
    const out = folder();
    const { agent } = await scriptedAgent(script, { docs: FUNICULAR, out });
    const [old, followed] = await Promise.all([1, 2].map(() => agent.research(QUESTION, { model: "none" }).result));
    agent.research(QUESTION, { after: followed!.id });
    await until(() => held.length);
    expect(await agent.runs.prune({ days: 1 })).toEqual([]);

    const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 2 * 86_400_000);
    onTestFinished(() => later.mockRestore());
    expect(await agent.runs.prune({ days: 1 })).toMatchObject([{ id: old!.id }]);
    expect(readdirSync(out)).toEqual([followed!.id]);
    await expect(agent.runs.prune({})).rejects.toMatchObject({ code: "bad_option" });
  });

  test("happens by itself with the keep setting", async () => {
    const home = folder();
    const agent = agentWith({ home, docs: FUNICULAR, keep: { runs: 2 } });
    const results = await Promise.all([1, 2, 3].map(() => agent.research(QUESTION).result));
    await agent.close();
    expect((await agentWith({ home }).runs.list()).map(({ id }) => id)).toEqual([results[2]!.id, results[1]!.id]);
  });
});

test("a diff pairs a claim whose figure changed, and names the sources that came and went", async () => {
  const agent = agentWith({});
  const revised = { title: "Revised traffic", text: FUNICULAR[0]!.text.replace("238,400", "240,100") };
  const before = await agent.research(QUESTION, { docs: [FUNICULAR[0]!] }).result;
  const after = await agent.research(QUESTION, { docs: [revised] }).result;
  const { claims, sources } = await agent.runs.diff(before.id, after.id);
  expect(claims.changed.map((pair) => `${pair.before.text} ${pair.after.text}`)).toEqual([
    expect.stringMatching(/238,400.*240,100/),
  ]);
  expect(sources).toMatchObject({ added: [{ title: "Revised traffic" }], removed: [{ title: FUNICULAR[0]!.title }] });
  await expect(agent.runs.get("0")).rejects.toMatchObject({ code: "ambiguous_run" });
});

test("a run gives its own files and no others", async () => {
  const { agent, id, path } = await writtenRun();
  for (const { name } of (await agent.runs.get(id)).files)
    expect(await agent.runs.file(id, name)).toEqual(readFileSync(path(name)));
  expect(readFileSync(path("result.json"), "utf8")).not.toContain(path());
  for (const name of ["../uratori.db", "constructor", ""]) expect(await agent.runs.file(id, name)).toBeUndefined();
});

test("the commands list, show, export and verify a run", async () => {
  const { id, cwd, path, edit } = await writtenRun();
  const runs = (...args: string[]) => uratori(["runs", ...args], { cwd });
  expect((await runs("list")).out).toMatch(new RegExp(`${id} .* research +complete +How many`));
  const key = /(\S+#\d+) +model: writer/.exec((await runs("show", id)).out)![1]!;
  expect((await runs("show", id, "--call", key)).out).toMatch(/Request.*<evidence.*Reply.*238,400/s);

  expect((await runs("export", id)).out).toBe(readFileSync(path("report.md"), "utf8"));
  await runs("export", id, "--out", "for manager.docx");
  expect(readFileSync(join(cwd, "for manager.docx"), "latin1")).toMatch(/^PK/);
  expect((await runs("export", id, "--out", "for manager.docx")).err).toMatch(/exists already[\s\S]*--force/);
  expect((await runs("export", id, "--out", "for manager.docx", "--force")).code).toBe(0);
  await runs("export", id, "--format", "folder");
  expect(existsSync(join(cwd, id, "report.html"))).toBe(true);

  edit("report.md", "238,400", "1");
  expect([
    (await runs("verify", id)).code,
    (await runs("verify", path())).code,
    (await runs("show", "ZZ")).code,
  ]).toEqual([0, 3, 2]);
});
