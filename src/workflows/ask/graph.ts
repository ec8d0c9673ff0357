import { END, START, StateGraph } from "@langchain/langgraph";
import { node } from "../kit/node.ts";
import { answer, deliver, review, search } from "./nodes.ts";
import { AskState } from "./state.ts";

export const graph = new StateGraph(AskState)
  .addNode("retrieve", node(search))
  .addNode("answer", node(answer))
  .addNode("review", node(review))
  .addNode("ground", node(deliver))
  .addEdge(START, "retrieve")
  .addEdge("retrieve", "answer")
  .addEdge("answer", "review")
  .addConditionalEdges("review", ({ advice }) => (advice ? "retrieve" : "ground"), ["retrieve", "ground"])
  .addEdge("ground", END);
