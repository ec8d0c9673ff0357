// A finance API in place of web search. Its rows become a table, so no model copies a price.
import { Uratori } from "uratori";
import { z } from "zod";

const { JQUANTS_API_KEY, JQUANTS_BASE_URL = "https://api.jquants.com/v2" } = process.env;
if (!JQUANTS_API_KEY) throw new Error("Set JQUANTS_API_KEY.");

const topix = {
  name: "topix",
  description: "Daily prices of the TOPIX index, from J-Quants.",
  schema: z.object({ from: z.iso.date(), to: z.iso.date() }),
  async run(period, { signal }) {
    const query = new URLSearchParams(period);
    const days = [];
    do {
      const url = `${JQUANTS_BASE_URL}/indices/bars/daily/topix?${query}`;
      const response = await fetch(url, { headers: { "x-api-key": JQUANTS_API_KEY }, signal });
      if (!response.ok) throw new Error(`J-Quants answered ${response.status}: ${await response.text()}`);
      const { data, pagination_key } = await response.json();
      days.push(...data);
      query.set("pagination_key", pagination_key ?? "");
    } while (query.get("pagination_key"));
    return days.map(({ Date: date, O, H, L, C }) => ({ date, open: O, high: H, low: L, close: C }));
  },
};

const agent = new Uratori({ tools: [topix], out: "output" });
const { text, files, error } = await agent.analyze("Chart the monthly average close of TOPIX in 2024").result;
await agent.close();

console.log(error?.message ?? text);
for (const { path } of files) console.log(path);
