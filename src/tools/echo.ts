// What a model put into a call, told apart from what the tool added.
import { parseDate } from "../text/dates.ts";
import type { Arguments } from "./tool.ts";

const LONGEST_KEY = 60;
const JOINING_WORD = /^(?:of|the|and|for|in|on|de|la|von|van)$/;

/** Every value among the arguments, at any depth. */
export function valuesOf(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(valuesOf);
  return typeof value === "string" || typeof value === "number" ? [String(value).trim()] : [];
}

/** "Acme bought Globex" could state something. "Bank of Japan" and 東京 only name something. */
function couldState(text: string): boolean {
  const words = text.split(/\s+/);
  const isClause = words.length >= 3 && words.some((word) => /^\p{Ll}/u.test(word) && !JOINING_WORD.test(word));
  return isClause || /[^ぁ-ん][はがを].{3}/.test(text);
}

/** The arguments that say whose figures a reply holds. They go into its title, so none has a figure or an address. */
export function keysOf(args: Arguments): string[] {
  const isKey = (text: string): boolean =>
    text.length <= LONGEST_KEY && /^[\p{L}\p{M} .'&・_-]+$/u.test(text) && !/www\./i.test(text) && !couldState(text);
  return [...new Set(valuesOf(args).filter(isKey))].slice(0, 3);
}

/** The rules know echoed figures and links by the evidence's `echo`. An echoed sentence is taken out instead. */
export function withoutEchoedSentences(text: string, args: Arguments): string {
  return valuesOf(args)
    .filter(couldState)
    .reduce((rest, said) => rest.replaceAll(said, "…").replaceAll(JSON.stringify(said).slice(1, -1), "…"), text);
}

/** The dates that a table was asked for are left out: its rows have dates of their own, in the same years. */
export function echoOf(args: Arguments, isTable: boolean): string | undefined {
  const isDate = (text: string): boolean => /^(?:19|20)\d\d(?:[01]\d[0-3]\d)?$/.test(text) || !!parseDate(text);
  const echoed = valuesOf(args).filter((text) => !(isTable && isDate(text)));
  return echoed.join("\n") || undefined;
}
