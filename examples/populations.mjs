// A tool of your own. Each figure in the answer is traced to one of its replies, and the sums are redone by code.
import { Uratori } from "uratori";
import { z } from "zod";

const POPULATIONS = new Map([
  ["東京", "約1,400万人"],
  ["ニューヨーク", "約830万人"],
]);

const population = {
  name: "population",
  description: "都市の人口を調べます。",
  schema: z.object({ city: z.string() }),
  run: ({ city }) => (POPULATIONS.has(city) ? `${city}の人口は${POPULATIONS.get(city)}です。` : null),
};

const agent = new Uratori({ tools: [population] });
const { text, claims, error } = await agent.solve("東京とニューヨークの人口の合計と差を求めて").result;
await agent.close();

console.log(error?.message ?? text);
for (const { calculation } of claims) if (calculation) console.log(`検算: ${calculation}`);
