// Three questions at once, over one index. With no model set, the answers are extracts.
import { fileURLToPath } from "node:url";
import { Uratori } from "uratori";

const QUESTIONS = [
  "When did the Shiomi ferry start?",
  "When did the Hayate enter service?",
  "How long is the crossing to the island?",
];

const agent = new Uratori({ docs: [fileURLToPath(new URL("docs/en", import.meta.url))] });
const results = await Promise.all(QUESTIONS.map((question) => agent.ask(question).result));
await agent.close();

for (const { input, text, error } of results) console.log(`# ${input}\n\n${error?.message ?? text}`);
