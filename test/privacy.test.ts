import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { agentWith, labelOf, QUESTION, RESEARCH_ROLES, scriptedAgent } from "./support/agent.ts";
import { folder } from "./support/files.ts";

function filesHolding(root: string, text: string): string[] {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).map((name) => join(root, name));
  return paths.filter((path) => statSync(path).isFile() && readFileSync(path).includes(text));
}

test("a run's folder holds no uncited passage and no path, tells files of one name apart, and verifies", async () => {
  const docs = folder({
    "2022/traffic.md": "The Tomari funicular carried 238,400 passengers in 2022.",
    "2023/traffic.md": "The Tomari funicular carried 251,900 passengers in 2023.",
    "staff.md": "A Tomari funicular driver was rude to passengers, and was reprimanded.",
    "scan.pdf": "%PDF-1.7 cut short",
  });
  const sentence = (request: Parameters<typeof labelOf>[0], count: string, year: number) =>
    `The Tomari funicular carried ${count} passengers in ${year} [${labelOf(request, count)}].`;
  const { agent } = await scriptedAgent(
    {
      ...RESEARCH_ROLES,
      writer: (request) => `${sentence(request, "238,400", 2022)} ${sentence(request, "251,900", 2023)}`,
    },
    { docs: [docs], out: folder() },
  );
  const { id, files } = await agent.research(QUESTION).result;
  const run = dirname(files[0]!.path!);

  expect(JSON.stringify(await agent.runs.evidence(id))).toContain("reprimanded");
  expect([...filesHolding(run, "reprimanded"), ...filesHolding(run, dirname(docs))]).toEqual([]);
  const { sources } = JSON.parse(readFileSync(join(run, "result.json"), "utf8"));
  expect(sources.map(({ uri }: { uri: string }) => uri)).toEqual(["local:/2022/traffic.md", "local:/2023/traffic.md"]);
  expect(await agent.runs.verifyFolder(run)).toMatchObject({ ok: true, evidence: 2 });
});

test("nor does the folder of an analysis", async () => {
  const data = folder({ "sales.csv": "shop,sales\nPier,30\nSummit,45\n" });
  const agent = agentWith({ data: [join(data, "sales.csv")], out: folder() });
  const run = dirname((await agent.analyze("sales by shop").result).files[0]!.path!);
  expect(filesHolding(run, dirname(data))).toEqual([]);
  expect((await agent.runs.verifyFolder(run)).findings).toEqual([]);
});

test("the database is its owner's alone, even one that was not, and keeps nothing of a pruned run", async () => {
  const home = folder();
  const docs = [{ title: "Minutes", text: "The Tomari funicular will be sold to Northgate." }];
  const first = agentWith({ home, docs });
  await first.ask("Who will buy the Tomari funicular?").result;
  await first.close();
  chmodSync(join(home, "uratori.db"), 0o644);
  expect(filesHolding(home, "Northgate")).not.toEqual([]);

  await agentWith({ home }).runs.prune({ runs: 0 });
  expect(filesHolding(home, "Northgate")).toEqual([]);
  for (const name of ["uratori.db", "uratori.db-wal"]) expect(statSync(join(home, name)).mode & 0o077).toBe(0);
});
