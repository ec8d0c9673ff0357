import type { Citation, Claim, Result } from "../../core/result.ts";
import { countClaims, describeCounts } from "../../core/standing.ts";
import type { Manuscript } from "./manuscript.ts";

const LONGEST_EXCERPT = 240;
const MOST_QUOTES = 2;

function excerpt(text: string): string {
  const characters = [...text.replace(/\s+/g, " ")];
  return characters.slice(0, LONGEST_EXCERPT).join("") + (characters.length > LONGEST_EXCERPT ? "…" : "");
}

/** Refuted claims, and facts that could not be confirmed. */
export function problemsOf({ claims }: Result): Claim[] {
  return claims.filter(({ status, kind }) => status === "unsupported" || (status === "unchecked" && kind === "fact"));
}

function originOf({ source: id, locator }: Citation, { sources }: Result): string {
  const { uri = "", title = "" } = sources.find((source) => source.id === id) ?? {};
  const name = uri.startsWith("file:")
    ? decodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1))
    : /^https?:/.test(uri)
      ? uri
      : title;
  return [name, locator].filter(Boolean).join(" ");
}

/** Each problem with its place in the file and the nearest evidence, then the counts. */
export function lint(result: Result, { locate }: Manuscript): string {
  const problems = problemsOf(result);
  const entries = problems.map(({ span, status, problems: reasons, text, evidence }) => {
    const head = `${locate(span?.[0] ?? 0)}: ${status === "unsupported" ? "error" : "warning"}`;
    return [
      ...reasons.map(({ code, message }) => `${head}: ${excerpt(message)} [${code}]`),
      `    ${excerpt(text)}`,
      ...evidence
        .slice(0, MOST_QUOTES)
        .map((citation) => `    ↳ ${originOf(citation, result)}: ${excerpt(citation.quote)}`),
    ].join("\n");
  });

  return [...entries, describeCounts(countClaims(result.claims), result.lang)].join("\n\n");
}
