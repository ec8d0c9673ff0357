import { END, Send, START, StateGraph } from "@langchain/langgraph";
import { node } from "../kit/node.ts";
import { deliver } from "./deliver.ts";
import { approve, plan } from "./planner.ts";
import { research } from "./researcher.ts";
import { review } from "./reviewer.ts";
import { type Assignment, ResearchState } from "./state.ts";
import { write } from "./writer.ts";

function researchOrWrite({ plan, pending, round, lastTry, evidence }: ResearchState): Send[] | "write" {
  if (pending.length === 0) return "write";
  const shared = { round, lastTry, known: evidence, alone: plan.length === 1 };
  return pending.map((subtopic) => new Send("research", { ...subtopic, ...shared } satisfies Assignment));
}

function afterApproval(state: ResearchState): Send[] | "write" | "make_plan" {
  return state.comment ? "make_plan" : researchOrWrite(state);
}

export const graph = new StateGraph(ResearchState)
  .addNode("make_plan", node(plan))
  .addNode("approve", node(approve))
  .addNode("research", node(research))
  .addNode("review", node(review))
  .addNode("write", node(write))
  .addNode("ground", node(deliver))
  .addEdge(START, "make_plan")
  .addEdge("make_plan", "approve")
  .addConditionalEdges("approve", afterApproval, ["make_plan", "research", "write"])
  .addEdge("research", "review")
  .addConditionalEdges("review", researchOrWrite, ["research", "write"])
  .addEdge("write", "ground")
  .addEdge("ground", END);
