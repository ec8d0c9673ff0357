// A search's result as a document: the page itself, or what the service gave of it.
import type { SourceError } from "../../core/errors.ts";
import { reword } from "../../core/messages.ts";
import type { Passage, SourceDocument, SourceRef } from "../../core/passage.ts";
import type { RunContext } from "../../core/run-context.ts";
import { documentFromText } from "../../readers/document.ts";
import { pageUnread } from "./messages.ts";
import type { SearchResult } from "./search.ts";

/** A page with less text than this is probably a shell that a script fills. */
const THIN_PAGE = 400;

/** A document as it is journalled: without the source that each of its passages repeats. */
export type Packed = Omit<SourceDocument, "passages"> & { passages: Omit<Passage, "source">[] };

export function withSource(document: Packed, source: SourceRef): SourceDocument {
  return { ...document, source, passages: document.passages.map((passage) => ({ ...passage, source })) };
}

/** A paper that is not open has none: its own address leads to a paywall. */
export function addressToRead({ url, paper }: SearchResult): string | undefined {
  return paper ? paper.fullText : url;
}

function sourceOf({ url, title, publishedAt, paper }: SearchResult): SourceRef {
  const { fullText: _, ...citation } = paper ?? {};
  return { uri: url, title, ...(publishedAt && { publishedAt }), ...citation };
}

export function copyOf(result: SearchResult): SourceDocument {
  const { url: uri, title, copy, paper } = result;
  const text = paper && copy ? `## Abstract\n\n${copy}` : copy;
  return withSource(documentFromText({ title, text, uri }), sourceOf(result));
}

/**
 * A paper is cited by its DOI, wherever its text was read. Any other page stands for itself, unless it is a shell and
 * the service, which runs scripts, saw much more of it.
 */
export function documentOf(result: SearchResult, page: SourceDocument): SourceDocument {
  const isShell = page.passages.reduce((sum, { text }) => sum + text.length, 0) < THIN_PAGE;
  if (!result.paper) return isShell && result.copy.length > 3 * THIN_PAGE ? copyOf(result) : page;
  const abstract = copyOf(result);
  return withSource({ ...page, passages: [...abstract.passages, ...page.passages] }, abstract.source);
}

/** Names a page that could not be read as a gap, and gives the service's text of it if there is any. */
export function withoutPage(run: RunContext, result: SearchResult, error: SourceError): SourceDocument[] {
  const copy = copyOf(result);
  const hasCopy = copy.passages.length > 0;
  const instead = result.paper ? "abstract" : "copy";
  const values = { url: result.url, cause: reword(error, "en"), ...(hasCopy && ({ instead } as const)) };
  run.gap(pageUnread.notice(run.request.lang, values));
  return hasCopy ? [copy] : [];
}
