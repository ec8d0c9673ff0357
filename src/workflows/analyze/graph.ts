import { END, START, StateGraph } from "@langchain/langgraph";
import { node } from "../kit/node.ts";
import { type TableJob, withTableSession } from "../kit/table-session.ts";
import { analyse } from "./analyst.ts";
import { research } from "./gathering/researcher.ts";
import { readData } from "./inputs.ts";
import { approve, plan } from "./planner.ts";
import { present } from "./presenter.ts";
import { review } from "./reviewer.ts";
import { AnalyzeState } from "./state.ts";

/** A node with the run's tables at hand, also when it is the first of a resumed run. */
function withTables<Output extends object>(
  work: (state: AnalyzeState, job: TableJob) => Promise<Output>,
): ReturnType<typeof node<AnalyzeState, Output>> {
  return node(async (state: AnalyzeState, job) => {
    await (job as TableJob).session.load(job, state.inputs);
    return work(state, job as TableJob);
  });
}

const wiring = new StateGraph(AnalyzeState)
  .addNode("read_data", withTables(readData))
  .addNode("make_plan", withTables(plan))
  .addNode("approve", node(approve))
  .addNode("reviewer", withTables(review), { ends: ["researcher", "analyst", "presenter", "make_plan", END] })
  .addNode("researcher", withTables(research))
  .addNode("analyst", withTables(analyse))
  .addNode("presenter", withTables(present))
  .addEdge(START, "read_data")
  .addEdge("read_data", "make_plan")
  .addEdge("make_plan", "approve")
  .addConditionalEdges("approve", ({ comment }) => (comment ? "make_plan" : "reviewer"), ["make_plan", "reviewer"])
  .addEdge("researcher", "reviewer")
  .addEdge("analyst", "reviewer")
  .addEdge("presenter", "reviewer");

export const graph = withTableSession(wiring);
