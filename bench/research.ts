// Research on a simulated web, against its critical path: a model at 2 s a call, search at 0.5 s.
import { QUESTION, Simulation } from "./support/simulation.ts";
import { median, TURNS, timeCommand } from "./support/timing.ts";

for (const depth of ["standard", "deep"]) {
  for (const paragraphs of [20, 200]) {
    const simulation = new Simulation();
    const env = { ...(await simulation.model(2000)), ...(await simulation.web(500, paragraphs)) };
    const command = ["research", QUESTION, "--search", "searxng", "--depth", depth];
    const times: number[] = [];
    while (times.length < TURNS) times.push(await timeCommand(command, env));
    simulation.close();

    const [ms, least] = [median(times), simulation.criticalPathMs];
    console.log(
      `${depth}, pages of ${paragraphs} paragraphs: the whole command ${ms.toFixed(0)} ms, ${simulation.stages.size} waits in series ${least} ms, ×${(ms / least).toFixed(2)} (target ×1.1)`,
    );
  }
}
