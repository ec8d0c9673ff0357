import { END, START, StateGraph } from "@langchain/langgraph";
import { node } from "../kit/node.ts";
import { analyse } from "./analyst.ts";
import { type AnalyzeJob, withDesk } from "./desk.ts";
import { research } from "./gathering/researcher.ts";
import { readData } from "./inputs.ts";
import { approve, plan } from "./planner.ts";
import { present } from "./presenter.ts";
import { review } from "./reviewer.ts";
import { AnalyzeState } from "./state.ts";

/** A node with the run's tables at hand, also when it is the first of a resumed run. */
function atDesk<Output extends object>(
  work: (state: AnalyzeState, job: AnalyzeJob) => Promise<Output>,
): ReturnType<typeof node<AnalyzeState, Output>> {
  return node(async (state: AnalyzeState, job) => {
    await (job as AnalyzeJob).desk.load(job, state.inputs);
    return work(state, job as AnalyzeJob);
  });
}

const wiring = new StateGraph(AnalyzeState)
  .addNode("read_data", atDesk(readData))
  .addNode("make_plan", atDesk(plan))
  .addNode("approve", node(approve))
  .addNode("reviewer", atDesk(review), { ends: ["researcher", "analyst", "presenter", "make_plan", END] })
  .addNode("researcher", atDesk(research))
  .addNode("analyst", atDesk(analyse))
  .addNode("presenter", atDesk(present))
  .addEdge(START, "read_data")
  .addEdge("read_data", "make_plan")
  .addEdge("make_plan", "approve")
  .addConditionalEdges("approve", ({ comment }) => (comment ? "make_plan" : "reviewer"), ["make_plan", "reviewer"])
  .addEdge("researcher", "reviewer")
  .addEdge("analyst", "reviewer")
  .addEdge("presenter", "reviewer");

export const graph = withDesk(wiring);
