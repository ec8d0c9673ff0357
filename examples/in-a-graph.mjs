// Uratori as one tool of your own LangGraph agent.
import { fileURLToPath } from "node:url";
import { MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { ChatOpenAICompletions } from "@langchain/openai";
import { Uratori } from "uratori";

const uratori = new Uratori({ docs: [fileURLToPath(new URL("docs/en", import.meta.url))] });
const tools = [uratori.asTool("ask", { description: "Answers a question about the Shiomi ferry, with sources." })];
const model = new ChatOpenAICompletions({ model: "gpt-5-mini" }).bindTools(tools);

const graph = new StateGraph(MessagesAnnotation)
  .addNode("assistant", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
  .addNode("tools", new ToolNode(tools))
  .addEdge(START, "assistant")
  .addConditionalEdges("assistant", toolsCondition)
  .addEdge("tools", "assistant")
  .compile({ checkpointer: new MemorySaver() });

const { messages } = await graph.invoke(
  { messages: [{ role: "user", content: "How busy was the Shiomi ferry in 2024?" }] },
  { configurable: { thread_id: "example" } },
);
await uratori.close();

console.log(messages.at(-1).text);
