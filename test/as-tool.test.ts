import { AIMessage } from "@langchain/core/messages";
import {
  Annotation,
  Command,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { expect, test } from "vitest";
import { agentWith, FUNICULAR, QUESTION, scriptedAgent } from "./support/agent.ts";
import { httpReply } from "./support/model-server.ts";
import { CITIES, CITY_ROLES, population } from "./support/solve.ts";

const thread = { configurable: { thread_id: "theirs" } };

test("works in a checkpointed graph that pauses, shows in its callbacks, and leaves its checkpoints alone", async () => {
  const { agent } = await scriptedAgent(CITY_ROLES, { tools: [population], approve: true });
  const checkpointer = new MemorySaver();
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("tools", new ToolNode([agent.asTool("solve")]))
    .addNode("confirm", () => ({ messages: [interrupt("Send it?")] }))
    .addEdge(START, "tools")
    .addEdge("tools", "confirm")
    .compile({ checkpointer });
  const started: string[] = [];
  const note = (...args: unknown[]) => void started.push(String(args[6]));
  const callbacks = [{ handleToolStart: note, handleChatModelStart: () => void started.push("model") }];

  const tool_calls = ["a", "b"].map((id) => ({ id, name: "uratori_solve", args: { input: CITIES } }));
  await graph.invoke({ messages: [new AIMessage({ content: "", tool_calls })] }, { ...thread, callbacks });
  const { messages } = await graph.invoke(new Command({ resume: "Yes" }), thread);

  const answer = { content: expect.stringContaining("約2,230万人"), artifact: { status: "complete" } };
  expect(messages.slice(1)).toMatchObject([answer, answer, { content: "Yes" }]);
  expect(await agent.runs.list()).toHaveLength(2);
  expect(new Set(started)).toEqual(new Set(["uratori_solve", "model", "population", "calculator"]));
  expect(Object.entries(checkpointer.storage).map(([id, spaces]) => [id, Object.keys(spaces)])).toEqual([
    ["theirs", [""]],
  ]);
});

test("a run that pauses inside the user's node does not pause their graph, or take their answer", async () => {
  const { agent } = await scriptedAgent(CITY_ROLES, { tools: [population] });
  const graph = new StateGraph(Annotation.Root({ status: Annotation<string> }))
    .addNode("work", async () => {
      interrupt("Start?");
      return { status: (await agent.solve(CITIES, { approve: true }).result).status };
    })
    .addEdge(START, "work")
    .compile({ checkpointer: new MemorySaver() });
  await graph.invoke({}, thread);
  expect(await graph.invoke(new Command({ resume: { approval: {} } }), thread)).toEqual({ status: "paused" });
});

test("the caller's signal cancels the run", async () => {
  const control = new AbortController();
  const { agent } = await scriptedAgent({ planner: () => new Promise(() => control.abort()) });
  await expect(agent.asTool("solve").invoke({ input: CITIES }, { signal: control.signal })).rejects.toThrow();
  await expect.poll(() => agent.runs.list()).toMatchObject([{ status: "cancelled" }]);
});

test("the caller learns of a gap in words, and of a failure by an error", async () => {
  const tool = agentWith({ docs: FUNICULAR }).asTool("ask", { name: "funicular" });
  expect(tool.name).toBe("funicular");
  expect(await tool.invoke({ input: QUESTION })).toContain("238,400");
  expect(await tool.invoke({ input: "Who invented zippers?" })).toContain("Status: no_evidence");

  const { agent } = await scriptedAgent({ planner: () => httpReply(401) });
  await expect(agent.asTool("solve").invoke({ input: CITIES })).rejects.toMatchObject({ code: "bad_key" });
  expect(() => agent.asTool("dance" as never)).toThrow(/no workflow/);
});
