import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError } from "../core/errors.ts";
import type { Doc } from "../core/request.ts";
import { badDocAddress, noSuchPath } from "./messages.ts";

export interface SortedDocs {
  /** Absolute, in order, each once. */
  paths: string[];
  urls: string[];
  texts: Exclude<Doc, string>[];
}

function pathOf(doc: string): string {
  return /^file:\/\/\//i.test(doc) ? fileURLToPath(doc) : resolve(doc);
}

function isUrl(doc: string): boolean {
  return /^https?:\/\//i.test(doc);
}

/** For people. Names are passed on, so a path is given without its folders and an address without its password. */
export function nameOf(doc: Doc): string {
  if (typeof doc !== "string") return doc.title;
  return isUrl(doc) ? doc.replace(/(?<=\/\/)[^/]*@/, "") : basename(pathOf(doc));
}

export function sortDocs(docs: readonly Doc[]): SortedDocs {
  const named = docs.filter((doc) => typeof doc === "string");
  return {
    paths: [...new Set(named.filter((doc) => !isUrl(doc)).map(pathOf))].sort(),
    urls: [...new Set(named.filter(isUrl))],
    texts: docs.filter((doc) => typeof doc !== "string"),
  };
}

/** Throws a UsageError that names the first path that does not exist, or address that is malformed. */
export function checkDocs(docs: readonly Doc[] = []): void {
  for (const doc of docs) {
    if (typeof doc !== "string" || (isUrl(doc) ? URL.canParse(doc) : existsSync(pathOf(doc)))) continue;
    throw isUrl(doc) ? badDocAddress.error(UsageError, { address: doc }) : noSuchPath.error(UsageError, { path: doc });
  }
}
