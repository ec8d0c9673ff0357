import { fileURLToPath } from "node:url";
import type { SearchHit } from "../agent/search.ts";
import { isTableRule } from "../text/lines.ts";
import { splitSentences } from "../text/sentences.ts";
import { queryTerms, termsOf } from "../text/terms.ts";
import { EXIT } from "./exit.ts";
import type { Flags } from "./flags.ts";
import { readText } from "./input.ts";
import { nearby } from "./progress/describe.ts";
import { note, print, printJson } from "./terminal.ts";
import { withAgent } from "./with-agent.ts";

export interface SearchFlags extends Flags {
  top?: number;
  full?: boolean;
}

const LINES_SHOWN = 2;
const LONGEST_LINE = 400;

function placeOf({ uri, locator }: SearchHit): string {
  const path = uri.startsWith("file:") ? fileURLToPath(uri) : uri;
  return [nearby(path), locator].filter(Boolean).join(", ");
}

/** The sentences or rows that hold most of the query, in their own order, under a table's header if there is one. */
function bestLines(text: string, query: ReadonlyMap<string, number>): string[] {
  const rows = text.split("\n");
  const header = rows[rows.findIndex(isTableRule) - 1];
  const lines = header ? rows : splitSentences(text).map((sentence) => sentence.text);
  const best = lines
    .filter((line) => line !== header && /[\p{L}\d]/u.test(line))
    .map((line, at) => ({
      line,
      at,
      say: [...new Set(termsOf(line))].reduce((sum, term) => sum + (query.get(term) ?? 0), 0),
    }))
    .sort((a, b) => b.say - a.say)
    .filter(({ say }, place) => place === 0 || (place < LINES_SHOWN && say > 0))
    .sort((a, b) => a.at - b.at)
    .map(({ line }) => line);
  return (header ? [header, ...best] : best).map((line) =>
    line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line,
  );
}

function describe(hit: SearchHit, place: number, lines: readonly string[]): string {
  const heading = hit.heading?.startsWith(hit.title)
    ? hit.heading
    : [hit.title, hit.heading].filter(Boolean).join(" > ");
  const details = [`${placeOf(hit)} (score ${hit.score.toFixed(2)})`, ...lines];
  return [`${place + 1}. ${heading}`, ...details.map((line) => `   ${line}`.trimEnd())].join("\n");
}

export async function runSearch(words: readonly string[], { top, full, ...flags }: SearchFlags): Promise<void> {
  const query = words.join(" ") === "-" ? await readText("-") : words.join(" ");
  await withAgent(flags, async (agent, { signal }) => {
    const onNotice = ({ message }: { message: string }): void => note(`warning: ${message}`);
    const hits = await agent.search(query, { top, onNotice }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    if (!hits) return EXIT.interrupted;

    const terms = queryTerms(query);
    const linesOf = ({ text }: SearchHit): string[] => (full ? text.split("\n") : bestLines(text, terms));
    if (flags.json) printJson(hits);
    else if (hits.length > 0) print(hits.map((hit, place) => describe(hit, place, linesOf(hit))).join("\n\n"));
    else note("No passage holds any of these words.");
    return EXIT.ok;
  });
}
