// Throughput and takeover of workers on PostgreSQL, all on loopback:
//   npm run build && scripts/with-postgres.sh npx tsx bench/load.ts [runs] [latency in ms]
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { builtFile } from "../src/core/built-file.ts";
import { type RunEvent, Uratori } from "../src/index.ts";
import { createDatabase } from "../test/support/postgres.ts";

const [RUNS = 200, LATENCY_MS = 500] = process.argv.slice(2).map(Number);
const CONCURRENCY = 8;
const GIVE_UP_MS = 600_000;
const FACT = "The Tomari funicular carried 238,400 passengers in 2022";
const TOPICS = ["passengers", "history", "fares"];
const DOCS = [
  { title: "Passengers", text: `${FACT}.` },
  { title: "History", text: "The history of the Tomari funicular begins in 1929." },
  { title: "Fares", text: "Fares on the Tomari funicular are 650 yen." },
];

/** By the first field that the reply must have. */
const REPLIES: Record<string, object> = {
  subtopics: { subtopics: TOPICS.map((topic) => ({ topic, queries: [`Tomari funicular ${topic}`] })) },
  notes: { notes: "Useful.", evidence: ["E1", "E2"] },
  reason: { reason: "It is covered.", enough: true, subtopics: [] },
  verdicts: { verdicts: [] },
};

let requests = 0;
const model = createServer(async (request, response) => {
  const body = await text(request).catch(() => "");
  if (!body) return;
  requests += 1;
  const [field] = Object.keys(JSON.parse(body).response_format?.json_schema?.schema?.properties ?? {});
  const message = { role: "assistant", content: field ? JSON.stringify(REPLIES[field]) : `${FACT} [E1].` };
  await sleep(LATENCY_MS);
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: "stop" }] }));
});
await once(model.listen(0, "127.0.0.1"), "listening");
const OPENAI_BASE_URL = `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`;

async function ready(worker: ChildProcess): Promise<void> {
  let log = "";
  worker.stderr?.on("data", (chunk) => {
    log += chunk;
  });
  while (!log.includes("ready")) {
    if (worker.exitCode !== null) throw new Error(`A worker did not start: ${log}`);
    await sleep(50);
  }
}

async function untilFinished({ runs }: Uratori, count: number): Promise<void> {
  for (const end = Date.now() + GIVE_UP_MS; Date.now() < end; await sleep(500)) {
    const finished = (await runs.list()).filter(({ status }) => status !== "queued" && status !== "running");
    if (finished.length >= count) return;
  }
  throw new Error(`Fewer than ${count} runs finished`);
}

async function load(agent: Uratori, victim: ChildProcess | undefined): Promise<object> {
  const [began, requestsBefore] = [Date.now(), requests];
  const ids: string[] = [];
  while (ids.length < RUNS) ids.push(await agent.queue.submit("research", "How many passengers rode the funicular?"));
  if (victim) await untilFinished(agent, RUNS / 3);
  const killedAt = Date.now();
  victim?.kill("SIGKILL");
  await untilFinished(agent, RUNS);

  const events: RunEvent[] = [];
  for (const id of ids) for await (const event of agent.runs.events(id)) events.push(event);
  const ends = events.filter((event) => event.type === "run.finished");
  const completed = new Set(ends.filter(({ status }) => status === "complete").map(({ runId }) => runId));
  if (ends.length !== RUNS || completed.size !== RUNS)
    throw new Error(`${ends.length} ends, ${completed.size} complete`);

  const seconds = (Math.max(...ends.map(({ at }) => Date.parse(at))) - began) / 1000;
  const takeovers = events.flatMap((event) =>
    event.type === "run.started" && event.resumed ? Date.parse(event.at) - killedAt : [],
  );
  return {
    "finished once": completed.size,
    "runs a second": Number((RUNS / seconds).toFixed(2)),
    "model requests": requests - requestsBefore,
    "taken over": takeovers.length,
    "slowest takeover, s": takeovers.length > 0 ? Math.max(...takeovers) / 1000 : "",
  };
}

async function measure(count: number, kill: boolean): Promise<object> {
  const database = await createDatabase();
  const scratch = mkdtempSync(join(tmpdir(), "uratori-load-"));
  const env = { OPENAI_BASE_URL, OPENAI_API_KEY: "none", URATORI_DATABASE_URL: database.url };
  const agent = new Uratori({ home: scratch, env, model: "openai/simulated", docs: DOCS });
  const workers = Array.from({ length: count }, (_, index) =>
    spawn(process.execPath, [builtFile("cli.js"), "worker", "--concurrency", String(CONCURRENCY)], {
      cwd: scratch,
      env: { ...env, URATORI_HOME: join(scratch, `worker-${index}`) },
    }),
  );
  const exits = workers.map((worker) => once(worker, "close"));
  try {
    await Promise.all(workers.map(ready));
    return { workers: count, killed: Number(kill), ...(await load(agent, kill ? workers[0] : undefined)) };
  } finally {
    for (const worker of workers) worker.kill();
    await Promise.all([...exits, agent.close()]);
    await database.drop();
    rmSync(scratch, { recursive: true });
  }
}

console.log(`${RUNS} research runs, ${CONCURRENCY} at once on each worker, ${LATENCY_MS} ms for each model reply`);
console.table([await measure(1, false), await measure(3, false), await measure(3, true)]);
model.close().closeAllConnections();
