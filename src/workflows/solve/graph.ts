import { END, type LangGraphRunnableConfig, Send, START, StateGraph } from "@langchain/langgraph";
import { jobOf, node } from "../kit/node.ts";
import { withTableSession } from "../kit/table-session.ts";
import { answer, deliver } from "./answer.ts";
import { execute } from "./executor.ts";
import { approve, plan, replan } from "./planner.ts";
import { nextWave } from "./schedule.ts";
import { SolveState } from "./state.ts";

function executeOrAnswer(state: SolveState, config: LangGraphRunnableConfig): Send[] | "answer" {
  const wave = nextWave(state, jobOf(config).run.request);
  return wave.length > 0 ? wave.map((assignment) => new Send("execute", assignment)) : "answer";
}

function afterApproval(state: SolveState, config: LangGraphRunnableConfig): Send[] | "answer" | "make_plan" {
  return state.comment ? "make_plan" : executeOrAnswer(state, config);
}

export const graph = withTableSession(
  new StateGraph(SolveState)
    .addNode("make_plan", node(plan))
    .addNode("approve", node(approve))
    .addNode("execute", node(execute))
    .addNode("replan", node(replan))
    .addNode("answer", node(answer))
    .addNode("ground", node(deliver))
    .addEdge(START, "make_plan")
    .addEdge("make_plan", "approve")
    .addConditionalEdges("approve", afterApproval, ["make_plan", "execute", "answer"])
    .addEdge("execute", "replan")
    .addConditionalEdges("replan", executeOrAnswer, ["execute", "answer"])
    .addEdge("answer", "ground")
    .addEdge("ground", END),
);
