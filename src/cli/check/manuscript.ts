import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { SourceError, UsageError } from "../../core/errors.ts";
import type { SourceDocument } from "../../core/passage.ts";
import { readDocument } from "../../readers/document.ts";
import { decodeText, detectEncoding } from "../../readers/encoding.ts";
import { formatOf } from "../../readers/file.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { readBytes } from "../input.ts";

/** The text to check, as Markdown, and the way back from an offset in it to a place in the user's file. */
export interface Manuscript {
  text: string;
  locate(offset: number): string;
}

function fromText(name: string, text: string): Manuscript {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  return {
    text,
    locate(offset): string {
      const line = starts.findLastIndex((start) => start <= offset);
      return `${name}:${line + 1}:${offset - (starts[line] ?? 0) + 1}`;
    },
  };
}

/** A reader lists a document's links apart from its text. Each goes back where its words first stand. */
function withLinks(text: string, links: Map<string, string>): string {
  let linked = text;
  for (const [words, url] of links) {
    if (!words || !text.includes(words) || words.includes("://")) continue;
    linked = linked.replace(words, () => `[${escapeMarkdown(words)}](<${url}>)`);
    links.delete(words);
  }
  return linked;
}

function fromDocument(name: string, { passages, links }: SourceDocument): Manuscript {
  const unplaced = new Map(links.map(({ text, url }) => [text, url]));
  const places: { start: number; locator: string }[] = [];
  let [text, above, count] = ["", "", 0];
  for (const { text: body, heading = "", locator } of passages) {
    if (heading !== above && heading) text += `## ${escapeMarkdown(heading.split(" > ").at(-1) ?? "")}\n\n`;
    above = heading;
    for (const paragraph of body.split("\n\n")) {
      places.push({ start: text.length, locator: locator?.startsWith("p.") ? locator : `¶${++count}` });
      text += `${withLinks(paragraph, unplaced)}\n\n`;
    }
  }
  const placeOf = (offset: number): string =>
    (places.findLast(({ start }) => start <= offset) ?? places[0])?.locator ?? "";
  return { text, locate: (offset) => `${name}:${placeOf(offset)}` };
}

export async function readManuscript(path: string): Promise<Manuscript> {
  const name = path === "-" ? "stdin" : path;
  const file = { bytes: await readBytes(path), name: basename(name), uri: pathToFileURL(name).href };
  try {
    const format = formatOf(file);
    if (format === "markdown" || format === "text") return fromText(name, decodeText(file, detectEncoding(file.bytes)));
    return fromDocument(name, await readDocument(file));
  } catch (error) {
    throw error instanceof SourceError ? new UsageError(error.code, error.message, error.hint) : error;
  }
}
