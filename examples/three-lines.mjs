// Write and revise. Code counts the lines, and a critic judges the rest.
import { Uratori } from "uratori";

const agent = new Uratori();
const run = agent.write("RAGとは何かを、非エンジニア向けに3行で説明して");

for await (const event of run.events) {
  if (event.type === "verdict") console.error(event.accepted ? "合格" : `書き直し: ${event.reason}`);
}
const { text, error } = await run.result;
await agent.close();

console.log(error?.message ?? text);
