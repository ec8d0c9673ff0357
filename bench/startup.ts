// Start-up: --help against an empty Node process, and a run whose model answers at once against importing LangGraph.
import { QUESTION, Simulation } from "./support/simulation.ts";
import { indexedDocs, median, TURNS, timeCommand, timeNode } from "./support/timing.ts";

async function compare(name: string, ours: () => Promise<number>, script: string, target: number): Promise<void> {
  const turns: { ms: number; ratio: number }[] = [];
  while (turns.length < 2 * TURNS + 1) {
    const ms = await ours();
    const bare = await timeNode(["--input-type=module", "-e", script], {}, import.meta.dirname);
    turns.push({ ms, ratio: ms / bare });
  }
  const [ms, ratio] = [median(turns.map((turn) => turn.ms)), median(turns.map((turn) => turn.ratio))];
  console.log(
    `${name}: ${ms.toFixed(0)} ms, ×${ratio.toFixed(2)} of ${script || "an empty process"} (target ×${target})`,
  );
}

await compare("--help", () => timeCommand(["--help"]), "", 3);
const simulation = new Simulation();
const env = await simulation.model(0);
for (const count of [20, 200]) {
  const args = ["research", QUESTION, "--docs", await indexedDocs(count)];
  await compare(`research, ${count} documents`, () => timeCommand(args, env), "import '@langchain/langgraph'", 2.5);
}
simulation.close();
