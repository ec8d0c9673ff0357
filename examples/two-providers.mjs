// One provider's model writes, and another's reviews and judges what it wrote.
import { fileURLToPath } from "node:url";
import { Uratori } from "uratori";

const agent = new Uratori({
  docs: [fileURLToPath(new URL("docs/en", import.meta.url))],
  model: "openai/gpt-5-mini",
  roles: { reviewer: "anthropic/claude-sonnet-4-6", judge: "anthropic/claude-sonnet-4-6" },
});
const { text, usage, error } = await agent.ask("How many passengers did the Shiomi ferry carry in 2024?").result;
await agent.close();

console.log(error?.message ?? text);
console.table(usage.byRole);
