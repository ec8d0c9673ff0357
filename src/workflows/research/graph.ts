import { END, type LangGraphRunnableConfig, Send, START, StateGraph } from "@langchain/langgraph";
import { jobOf, node } from "../kit/node.ts";
import { approve, plan } from "./planner.ts";
import { research } from "./researcher.ts";
import { review } from "./reviewer.ts";
import { revise } from "./revision.ts";
import { sectionsToWrite, writeSections } from "./sections.ts";
import { type Assignment, ResearchState } from "./state.ts";
import { summarize } from "./summary.ts";
import { deliver, write } from "./whole-report.ts";

type Route = Send[] | "write" | "write_sections" | "revise";

function researchOrWrite(state: ResearchState, config: LangGraphRunnableConfig): Route {
  const { run, models } = jobOf(config);
  const { pending, round, lastTry, evidence, understanding } = state;
  const isRevision = run.request.options.revise;
  if (pending.length === 0) {
    if (isRevision) return "revise";
    return models.writer && sectionsToWrite(state).length > 1 ? "write_sections" : "write";
  }
  // A revision's writer is shown only what is found for it, so the earlier run's passages may be found again.
  const shared = { round, lastTry, understanding, known: isRevision ? [] : evidence };
  return pending.map((subtopic) => {
    const others = pending.filter((other) => other !== subtopic).map(({ title }) => title);
    return new Send("research", { ...subtopic, ...shared, others } satisfies Assignment);
  });
}

function afterApproval(state: ResearchState, config: LangGraphRunnableConfig): Route | "make_plan" {
  return state.comment ? "make_plan" : researchOrWrite(state, config);
}

export const graph = new StateGraph(ResearchState)
  .addNode("make_plan", node(plan))
  .addNode("approve", node(approve))
  .addNode("research", node(research))
  .addNode("review", node(review))
  .addNode("write", node(write))
  .addNode("revise", node(revise))
  .addNode("ground", node(deliver))
  .addNode("write_sections", node(writeSections))
  .addNode("summarize", node(summarize))
  .addEdge(START, "make_plan")
  .addEdge("make_plan", "approve")
  .addConditionalEdges("approve", afterApproval, ["make_plan", "research", "write", "revise"])
  .addEdge("research", "review")
  .addConditionalEdges("review", researchOrWrite, ["research", "write", "revise", "write_sections"])
  .addEdge("write", "ground")
  .addEdge("revise", "ground")
  .addEdge("ground", END)
  .addEdge("write_sections", "summarize")
  .addEdge("summarize", END);
