import { fileURLToPath } from "node:url";
import type { SearchHit } from "../agent/search.ts";
import type { WorkProgress } from "../core/event.ts";
import { isAsGood } from "../search/relevance/reranking.ts";
import { piecesOf } from "../search/relevance/stretches.ts";
import { rankByWords } from "../search/relevance/words.ts";
import { detectLanguage } from "../text/script.ts";
import { EXIT } from "./exit.ts";
import type { Flags } from "./flags.ts";
import { readText } from "./input.ts";
import { ProgressBars } from "./progress/bar.ts";
import { nearby } from "./progress/describe.ts";
import { openDisplay } from "./progress/display.ts";
import { note, print, printJson } from "./terminal.ts";
import { withAgent } from "./with-agent.ts";

export interface SearchFlags extends Flags {
  top?: number;
  full?: boolean;
}

const LINES_SHOWN = 2;
const LONGEST_LINE = 400;
const FITS = { answers: "match", near: "near match", unrelated: "weak match" };

function placeOf({ uri, locator }: SearchHit): string {
  const path = uri.startsWith("file:") ? fileURLToPath(uri) : uri;
  return [nearby(path), locator].filter(Boolean).join(", ");
}

/** The sentences or rows that hold most of the query, in their own order, under a table's header if there is one. */
function bestLines({ uri, title, text }: SearchHit, query: string): string[] {
  const ranked = rankByWords(query, piecesOf({ source: { uri, title }, text }));
  const best = ranked.filter((piece) => isAsGood(piece, ranked[0] ?? piece)).slice(0, LINES_SHOWN);
  const segments = best.map(({ segment }) => segment).sort((a, b) => a.start - b.start);
  const header = segments.find((segment) => segment.kind === "row")?.table.header;
  const lines = [...(header ? [header] : []), ...segments].map((line) => line.text);
  return lines.map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line));
}

function describe(hit: SearchHit, place: number, lines: readonly string[]): string {
  const heading = hit.heading?.startsWith(hit.title)
    ? hit.heading
    : [hit.title, hit.heading].filter(Boolean).join(" > ");
  const details = [`${placeOf(hit)} (${FITS[hit.fit]}, score ${hit.score.toFixed(2)})`, ...lines];
  return [`${place + 1}. ${heading}`, ...details.map((line) => `   ${line}`.trimEnd())].join("\n");
}

export async function runSearch(words: readonly string[], { top, full, ...flags }: SearchFlags): Promise<void> {
  const query = words.join(" ") === "-" ? await readText("-") : words.join(" ");
  await withAgent(flags, async (agent, { signal }) => {
    const display = await openDisplay();
    const bars = new ProgressBars(display);
    const onNotice = ({ message }: { message: string }): void => display.line(`warning: ${message}`);
    const onProgress = (progress: WorkProgress): void => {
      bars.update(progress, detectLanguage(query));
      display.status(bars.lines);
    };
    const hits = await agent
      .search(query, { top, onNotice, onProgress })
      .catch((error: unknown) => {
        if (!signal.aborted) throw error;
      })
      .finally(() => display.close());
    if (!hits) return EXIT.interrupted;

    const linesOf = (hit: SearchHit): string[] => (full ? hit.text.split("\n") : bestLines(hit, query));
    if (flags.json) printJson(hits);
    else if (hits.length > 0) print(hits.map((hit, place) => describe(hit, place, linesOf(hit))).join("\n\n"));
    else note("No passage holds any of these words.");
    return EXIT.ok;
  });
}
