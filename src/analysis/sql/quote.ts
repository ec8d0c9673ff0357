import { literally } from "../../text/pattern.ts";

export function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

const NEEDS_NO_QUOTES = /^[\p{L}_][\p{L}\d_]*$/u;
const STRING_OR_COMMENT = String.raw`'[^']*'|"[^"]*"|--[^\n]*|/\*[^]*?\*/`;

/** A query with double quotes around those of `names` that need them and stand bare, in backticks or in brackets. */
export function quoteNames(query: string, names: readonly string[]): string {
  const choices = names
    .filter((name) => /\p{L}/u.test(name) && !NEEDS_NO_QUOTES.test(name))
    .toSorted((a, b) => b.length - a.length)
    .map(literally)
    .join("|");
  if (!choices) return query;
  const written = `\`(${choices})\`|\\[(${choices})\\]|(?<![\\p{L}\\d_])(${choices})(?![\\p{L}\\d_])`;
  return query.replace(new RegExp(`${written}|${STRING_OR_COMMENT}`, "gu"), (text, ticked, bracketed, bare) => {
    const name: string | undefined = ticked ?? bracketed ?? bare;
    return name === undefined ? text : identifier(name);
  });
}
