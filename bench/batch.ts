// A batch of `ask` questions, all at once, against one of them: a model at 2 s a call.
//   npx tsx bench/batch.ts [questions…]
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { QUESTION, Simulation } from "./support/simulation.ts";
import { indexedDocs, median, scratch, TURNS, timeCommand } from "./support/timing.ts";

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [50, 500];
const simulation = new Simulation();
const env = await simulation.model(2000);
const ask = ["ask", "--docs", await indexedDocs(20)];

for (const size of sizes) {
  const file = join(scratch, "questions.txt");
  writeFileSync(file, Array.from({ length: size }, (_, index) => `${QUESTION} See line ${index % 20}.\n`).join(""));
  const turns: { ms: number; ratio: number }[] = [];
  while (turns.length < TURNS) {
    const one = await timeCommand([...ask, QUESTION], env);
    const ms = await timeCommand([...ask, "--batch", file, "--concurrency", String(size)], env);
    turns.push({ ms, ratio: ms / one });
  }
  const [ms, ratio] = [median(turns.map((turn) => turn.ms)), median(turns.map((turn) => turn.ratio))];
  console.log(
    `${size} questions: ${ms.toFixed(0)} ms, ×${ratio.toFixed(2)} of one${size === 50 ? " (target ×1.5)" : ""}`,
  );
}
simulation.close();
