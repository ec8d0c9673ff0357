import type { Link, Passage, SourceDocument, SourceTable } from "./passage.ts";
import type { RankOptions, Rated } from "./relevance.ts";
import type { Notice } from "./result.ts";
import type { RunContext } from "./run-context.ts";

export type Hit = Rated;

/** What an address gave, before it is read as text or as tables. */
export interface Download {
  /** After redirects. */
  url: string;
  contentType: string;
  bytes: Uint8Array;
}

/** The web, as one run sees it. Every method goes through `run.step`. */
export interface Web {
  /** The search services in the order that they are tried; empty when searching is off. */
  readonly services: readonly string[];
  /** By service, where its requests go when that is not its own address. Without credentials. */
  readonly otherAddresses: Readonly<Record<string, string>>;
  /** Addresses that a search finds. Throws a SourceError when no service answers. */
  find(run: RunContext, query: string): Promise<Link[]>;
  /** Searches, then reads each page in full. A page that cannot be read is named in the gaps. */
  search(run: RunContext, query: string): Promise<SourceDocument[]>;
  /** One page, fetched once a run. Only an address that the user gave may lead to a private network. */
  read(run: RunContext, url: string): Promise<SourceDocument>;
  download(run: RunContext, url: string): Promise<Download>;
}

export interface CollectionSize {
  documents: number;
  passages: number;
  /** Of their text, in UTF-8. A token is about three or four, in Japanese and in English. */
  bytes: number;
}

/** All that a run may search: the user's documents, the web, or both. */
export interface Sources {
  /** For people: the paths and services in use. */
  readonly names: readonly string[];
  /** Brings the index up to date, says how many files were read, and warns of those that could not be, which it gives. */
  open(run: RunContext): Promise<Notice[]>;
  /** The best passages first. One failing source becomes a gap; a SourceError means that all of them failed. */
  search(run: RunContext, query: string, top: number, options?: RankOptions): Promise<Hit[]>;
  /** How much the user's own documents hold. The web is not counted. */
  size(run: RunContext): Promise<CollectionSize>;
  /** Every passage of the user's own documents, in their order. Ask for their size first. */
  readAll(run: RunContext): Promise<Passage[]>;
  /** A passage with up to `reach` of those on either side of it in its document, in order. Empty if it is not there. */
  around(run: RunContext, passage: Passage, reach: number): Promise<Passage[]>;
  /** Those of these tables that the user's files hold now. */
  tables(ids: readonly string[], signal: AbortSignal): Promise<SourceTable[]>;
}
