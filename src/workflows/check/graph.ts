import { END, START, StateGraph } from "@langchain/langgraph";
import { node } from "../kit/node.ts";
import { find, split, verify } from "./nodes.ts";
import { CheckState } from "./state.ts";

export const graph = new StateGraph(CheckState)
  .addNode("split", node(split))
  .addNode("find", node(find))
  .addNode("verify", node(verify))
  .addEdge(START, "split")
  .addEdge("split", "find")
  .addEdge("find", "verify")
  .addEdge("verify", END);
