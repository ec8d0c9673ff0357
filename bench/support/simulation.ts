// A model, a search service and sites on loopback, which take a fixed time to answer.
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const FACT = "The Tomari funicular carried 238,400 passengers in 2022";
/** Worded so that the rules cannot confirm it, and the judge is asked. */
const PARAPHRASE = "Ridership on the hillside railway reached 238,400 in 2022";
const TOPICS = { first: ["passengers", "history", "fares", "safety"], further: ["weather", "staff"] };
const SITES = 5;

export const QUESTION = "How many passengers did the Tomari funicular carry?";

export function article(topic: string, paragraphs: number): string[] {
  const filler = (index: number): string =>
    `Note ${index} on ${topic} records that the cars kept to their timetable through the season. `.repeat(5);
  return [`${FACT}, says the report on ${topic}.`, ...Array.from({ length: paragraphs }, (_, index) => filler(index))];
}

const NOTE = "Noted.";
const LACK = "Newer figures are lacking.";
const IN_SUM = "In sum";

/** What tells a request from those of its kind that must come before it: the round, the turn, or the summary. */
function stageOf(prompt: string): string {
  const subject = prompt.trim().split("\n").at(-1) ?? "";
  if (!prompt.includes("Your subtopic:")) return prompt.includes(IN_SUM) ? "summary" : "";
  const round = prompt.includes(LACK) || TOPICS.further.includes(subject) ? 2 : 1;
  return `${round}.${prompt.split(NOTE).length}`;
}

/** A query ends in the stage that asked for it, which tells its search from those that must come before it. */
function replyTo(field: string, prompt: string): string | object {
  const planned = (topics: string[], stage: string): { topic: string; queries: string[] }[] =>
    topics.map((topic) => ({ topic, queries: [`Tomari funicular ${topic} after ${stage}`] }));
  const labels = [...prompt.matchAll(/<evidence id="(E\d+)">[^<]*238,400/g)].map(([, label]) => label);
  const label = labels[0] ?? /\[(E\d+)\]/.exec(prompt)?.[1];
  const subject = prompt.trim().split("\n").at(-1) ?? "";
  const sections = planned(TOPICS.first, "review").map((section) => ({
    ...section,
    brief: "",
    evidence: labels.slice(0, 20),
    lacks: LACK,
  }));
  const replies: Record<string, object> = {
    subtopics: { subtopics: planned(TOPICS.first, "plan") },
    perspectives: { subtopics: planned(TOPICS.first, "plan") },
    notes: { notes: NOTE, evidence: ["E1", "E2", "E3"], queries: planned([subject], stageOf(prompt))[0]?.queries },
    reason: { reason: "Two things are missing.", enough: false, subtopics: planned(TOPICS.further, "review") },
    thesis: { thesis: "It is busy.", sections },
    repeats: {
      repeats: [],
      title: "Tomari",
      summary: `${IN_SUM}: ${PARAPHRASE} [${label}].`,
      conclusion: "",
      open: [],
    },
    verdicts: { verdicts: [{ claim: 1, quote: FACT, verdict: "supported" }] },
    answer: { answer: `${FACT} [${label}].`, found: true },
    advice: { advice: "", complete: true, queries: [] },
  };
  return replies[field] ?? `## Summary\n\n${FACT} [${label}]. ${PARAPHRASE} [${label}].`;
}

export class Simulation {
  /** Each kind of wait that has been served, with its length. Those of one kind could all happen at once. */
  readonly stages = new Map<string, number>();
  readonly #servers: Server[] = [];

  /** The least time that the requests served so far could take. */
  get criticalPathMs(): number {
    return [...this.stages.values()].reduce((sum, ms) => sum + ms, 0);
  }

  /** A chat-completions server. Gives the environment that points at it. */
  async model(latencyMs: number): Promise<Record<string, string>> {
    const origin = await this.#serve("application/json", async (_, body) => {
      const request = JSON.parse(body);
      const [field = "text"] = Object.keys(request.response_format?.json_schema?.schema?.properties ?? {});
      const prompt: string = request.messages.at(-1).content;
      await this.#wait(`${field} ${stageOf(prompt)}`, latencyMs);
      const reply = replyTo(field, prompt);
      const message = { role: "assistant", content: typeof reply === "string" ? reply : JSON.stringify(reply) };
      return JSON.stringify({ choices: [{ index: 0, message, finish_reason: "stop" }] });
    });
    return { OPENAI_BASE_URL: `${origin}/v1`, OPENAI_API_KEY: "none", URATORI_MODEL: "openai/simulated" };
  }

  /** SearXNG, and sites that answer at once with a new page for every query. */
  async web(latencyMs: number, paragraphs: number): Promise<Record<string, string>> {
    const page = ({ pathname, port }: URL): string => {
      if (pathname === "/robots.txt") return "";
      const body = article(`${pathname.slice(1)} ${port}`, paragraphs).map((paragraph) => `<p>${paragraph}</p>`);
      return `<!doctype html><html><head><title>Tomari funicular</title></head><body><nav><a href="/">Home</a></nav><article>${body.join("")}</article></body></html>`;
    };
    const sites = await Promise.all(Array.from({ length: SITES }, () => this.#serve("text/html", page)));
    const searxng = await this.#serve("application/json", async ({ searchParams }) => {
      const query = searchParams.get("q") ?? "";
      await this.#wait(`search ${query.split(" after ")[1] ?? "plan"}`, latencyMs);
      const path = query.replace(/\W+/g, "-");
      return JSON.stringify({ results: sites.map((site) => ({ url: `${site}/${path}`, title: query, content: "" })) });
    });
    return { SEARXNG_URL: searxng, URATORI_ALLOW_HOSTS: sites.map((site) => new URL(site).host).join() };
  }

  close(): void {
    for (const server of this.#servers) server.close().closeAllConnections();
  }

  #wait(stage: string, ms: number): Promise<void> {
    this.stages.set(stage, ms);
    return sleep(ms);
  }

  async #serve(type: string, reply: (url: URL, body: string) => string | Promise<string>): Promise<string> {
    const server = createServer(async (request, response) => {
      const body = await reply(new URL(request.url ?? "", `http://${request.headers.host}`), await text(request));
      response.setHeader("content-type", type).end(body);
    });
    this.#servers.push(server);
    await once(server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }
}
