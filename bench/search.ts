// Search by meaning: npm run build && npx tsx bench/search.ts [vectors]. Memory is read from /proc, so it needs Linux.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Assembly } from "../src/agent/assembly.ts";
import { IndexFile } from "../src/search/local/index-file.ts";
import { MOST_CANDIDATES } from "../src/search/relevance/relevance.ts";
import { article } from "./support/simulation.ts";
import { median, scratch, TURNS } from "./support/timing.ts";

const VECTORS = Number(process.argv[2] ?? 200_000);
const DIMENSIONS = 384;
const STRETCHES_IN_A_PASSAGE = 2;
const RUNS_AT_ONCE = 4;
const QUESTION = "ケーブルカーの乗客は何人でしたか？";

const docs = join(scratch, "docs");
mkdirSync(docs);
for (let line = 0; line < 20; line++) writeFileSync(join(docs, `${line}.md`), article(`line ${line}`, 10).join("\n\n"));
const agent = new Assembly({ docs: [docs], model: "none", encoders: "auto", home: join(scratch, "home") });

async function timed(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < TURNS) {
    const began = performance.now();
    await work();
    times.push(performance.now() - began);
  }
  return median(times);
}

async function ask(question: string): Promise<void> {
  const { request, supplies } = agent.prepare("ask", question);
  const { error } = await agent.runner.start(request, supplies).result;
  if (error) throw new Error(error.message);
}

/** The peak memory of this process and its encoders, each at its own peak. */
function describeMemory(): string {
  const children = readFileSync(`/proc/${process.pid}/task/${process.pid}/children`, "utf8").split(" ");
  const encoders = children.filter((pid) => pid && readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("encoder"));
  const peaks = [process.pid, ...encoders].map((pid) =>
    /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8")),
  );
  const megabytes = peaks.reduce((sum, peak) => sum + Number(peak?.[1]) / 1024, 0);
  return `${megabytes.toFixed(0)} MB with ${encoders.length} encoder processes`;
}

function randomVector(): Float32Array {
  return Float32Array.from({ length: DIMENSIONS }, () => Math.random() - 0.5);
}

async function indexOfRandomVectors(): Promise<IndexFile> {
  const index = new IndexFile(join(scratch, "vectors.db"));
  await index.prepare();
  const passage = { text: "A passage.", headTerms: "", terms: "" };
  const passages = Array.from({ length: VECTORS / STRETCHES_IN_A_PASSAGE }, () => passage);
  await index.store([{ path: "all", size: 0, stamp: "", passages }]);
  for (const at of passages.keys()) {
    const vectors = Array.from({ length: STRETCHES_IN_A_PASSAGE }, randomVector);
    await index.vectors.store("random", [{ id: at + 1, text: passage.text, vectors }]);
  }
  await index.db.settle();
  return index;
}

try {
  await ask(QUESTION);
  console.log(`one run            ${describeMemory()} (target 1,500 MB)`);
  await Promise.all(Array.from({ length: RUNS_AT_ONCE }, (_, line) => ask(`${line}号線の${QUESTION}`)));
  console.log(`${RUNS_AT_ONCE} runs at once     ${describeMemory()} (target: the same 2)`);

  const index = await indexOfRandomVectors();
  const searchMs = await timed(() => index.vectors.nearest("random", randomVector(), MOST_CANDIDATES));
  index.db.close();
  const hits = article("line 1", MOST_CANDIDATES - 1).map((text) => text.slice(0, 500));
  const rerankMs = await timed(() => agent.encoders({}).rerank(QUESTION, hits));
  console.log(`${VECTORS} vectors     searched in ${searchMs.toFixed(0)} ms`);
  console.log(`${hits.length} hits            reranked in ${rerankMs.toFixed(0)} ms`);
  console.log(`search / rerank    ${(searchMs / rerankMs).toFixed(2)}× (target under 1×)`);
} finally {
  await agent.close();
}
