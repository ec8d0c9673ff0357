import { inLanguage } from "../../core/language.ts";
import type { Citation, Claim, Result } from "../../core/result.ts";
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

  const count = (claims: readonly Claim[], status: Claim["status"]): number =>
    claims.filter((claim) => claim.status === status).length;
  const [supported, unsupported, unconfirmed] = [
    count(result.claims, "supported"),
    count(problems, "unsupported"),
    count(problems, "unchecked"),
  ];
  const opinions = result.claims.length - supported - problems.length;
  const summary = inLanguage(result.lang, {
    en: `${supported} supported, ${unsupported} unsupported, ${unconfirmed} unconfirmed, ${opinions} ${opinions === 1 ? "opinion" : "opinions"}`,
    ja: `裏付けあり ${supported}、裏付けなし ${unsupported}、未確認 ${unconfirmed}、見解 ${opinions}`,
  });
  return [...entries, summary].join("\n\n");
}
