import { isAbsolute, parse, resolve } from "node:path";

/** The folders of an absolute path, POSIX or Windows, but not the path of a web address or of a route. */
const FOLDERS = /(?<![\p{L}\p{N}:/\\.~%_=-])(?!\/api\/)(?:file:\/\/)?(?:[A-Za-z]:)?[/\\](?:[^\s/\\"'`]+[/\\])+/gu;

/** Fields that our own code words. Sources', users' and models' text is never altered: spans and quotes rest on it. */
const MESSAGES = new Set(["message", "hint", "error", "label"]);
/** Fields that list places. */
const PLACES = new Set(["sources", "docs", "data"]);

/** Gives a copy of a result, an event or any other reply in which files have their names but not their folders. */
export type Conceal = <T>(value: T) => T;

function lastPart(path: string): string {
  return path.split(/[/\\]/).findLast(Boolean) ?? path;
}

function placeName(place: string): string {
  if (!/^https?:\/\//i.test(place)) return lastPart(isAbsolute(place) || place.includes(":") ? place : resolve(place));
  return place.replace(/(?<=\/\/)[^/]*@/, "");
}

/** `folders` are those that the server is known to use. They are found in a message even when they hold spaces. */
export function concealer(folders: readonly string[]): Conceal {
  const known = folders.filter((folder) => folder !== parse(folder).root).sort((a, b) => b.length - a.length);
  const withoutSpaces = (message: string): string =>
    known.reduce((text, folder) => text.replaceAll(folder, folder.replace(/[\s"'`]/g, "_")), message);

  function concealText(text: string, field: string): string {
    if (field === "uri") return /^file:/i.test(text) ? `local:/${lastPart(text)}` : text;
    if (PLACES.has(field)) return placeName(text);
    return MESSAGES.has(field) ? withoutSpaces(text).replace(FOLDERS, "") : text;
  }

  function walk(value: unknown, field: string): unknown {
    if (typeof value === "string") return concealText(value, field);
    if (Array.isArray(value)) return value.map((item) => walk(item, field));
    if (value === null || typeof value !== "object" || value instanceof Map) return value;
    const entries = Object.entries(value).filter(([name]) => name !== "path");
    return Object.fromEntries(entries.map(([name, item]) => [name, walk(item, name)]));
  }

  return <T>(value: T): T => walk(value, "") as T;
}
