import { END, type LangGraphRunnableConfig, START, StateGraph } from "@langchain/langgraph";
import { jobOf, node } from "../kit/node.ts";
import { approve, setCriteria } from "./criteria.ts";
import { deliver } from "./deliver.ts";
import { critique, draft, search } from "./drafts.ts";
import { isAccepted, WriteState } from "./state.ts";

const DEFAULT_DRAFTS = 3;

function reviseOrDeliver({ attempts }: WriteState, config: LangGraphRunnableConfig): "draft" | "ground" {
  const most = jobOf(config).run.request.options.rounds ?? DEFAULT_DRAFTS;
  return attempts.some(isAccepted) || attempts.length >= most ? "ground" : "draft";
}

export const graph = new StateGraph(WriteState)
  .addNode("set_criteria", node(setCriteria))
  .addNode("approve", node(approve))
  .addNode("retrieve", node(search))
  .addNode("draft", node(draft))
  .addNode("critique", node(critique))
  .addNode("ground", node(deliver))
  .addEdge(START, "set_criteria")
  .addEdge("set_criteria", "approve")
  .addConditionalEdges("approve", ({ comment }) => (comment ? "set_criteria" : "retrieve"), [
    "set_criteria",
    "retrieve",
  ])
  .addEdge("retrieve", "draft")
  .addConditionalEdges("draft", ({ current }) => (current ? "critique" : "ground"), ["critique", "ground"])
  .addConditionalEdges("critique", reviseOrDeliver, ["draft", "ground"])
  .addEdge("ground", END);
