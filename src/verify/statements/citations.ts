const LABELS = "\\^?E\\d{1,4}(?: ?[,、，;；\\-–] ?\\^?E?\\d{1,4}){0,30}";

/**
 * [E1], [E1, E2], [E1-E3], 【E1】, [^E1] and footnote marks. In round brackets a label counts only at the end of a
 * clause, since "the additive (E330) is" cites nothing.
 */
export const CITATION = new RegExp(
  [
    `(?<!\\\\)[[［【] ?${LABELS} ?[\\]］】]`,
    `[(（]${LABELS}[)）](?= ?(?:[.,;:。、|(（[]|$))`,
    `(?<=[.。)）] ?)[(（]${LABELS}[)）]`,
    "(?<!\\\\)\\[\\^[^\\s[\\]]{1,40}\\]",
  ].join("|"),
  "gm",
);
const LONGEST_RANGE = 20;

/** The labels, or the footnote's name, in one mark. */
export function namesIn(mark: string): string[] {
  if (!new RegExp(`^. ?${LABELS} ?.$`).test(mark)) return [mark.slice(2, -1)];
  return [...mark.matchAll(/(\d+)(?: ?[-–] ?E?(\d+))?/g)].flatMap(([, from, to = from]) => {
    const length = Number(to) - Number(from) + 1;
    if (length < 1 || length > LONGEST_RANGE) return [`E${from}`, `E${to}`];
    return Array.from({ length }, (_, index) => `E${Number(from) + index}`);
  });
}

const SPACED_CITATION = new RegExp(`[ \\t]{0,2}(?!^\\[\\^[^\\s\\]]{1,40}\\]:)(?:${CITATION.source})`, "gm");

/** The Markdown without its citation marks and the space before them. A footnote's definition keeps its name. */
export function stripCitations(markdown: string): string {
  return markdown.replace(SPACED_CITATION, "");
}

/** The evidence labels that the Markdown cites, each once, in order. */
export function citedLabels(markdown: string): string[] {
  const names = (markdown.match(CITATION) ?? []).flatMap(namesIn);
  return [...new Set(names.filter((name) => /^E\d+$/.test(name)))];
}

/** A sentence or a table's row that cites these labels. A row does so inside its last cell. */
export function withCitations(markdown: string, labels: readonly string[]): string {
  const marks = [...new Set(labels)].map((label) => `[${label}]`).join("");
  return marks ? markdown.replace(/(?: *\|)?$/, (border) => ` ${marks}${border}`) : markdown;
}
