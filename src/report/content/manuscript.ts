import type { FootnoteDefinition, Heading, Nodes, Root, RootContent } from "mdast";
import type { Claim, Result } from "../../core/result.ts";
import { parseMarkdown } from "../../text/markdown.ts";
import { type Labels, labelsFor } from "./labels.ts";

export type PlacedClaim = Claim & { span: [number, number] };

/** A result's text, parsed once for whichever format shows it. */
export interface Manuscript {
  result: Result;
  labels: Labels;
  /** The text's own title, when it opens with one. */
  heading: Heading | undefined;
  /** The title as plain text: the heading, or else the request. */
  title: string;
  /** The request, where the title does not already say it. */
  request: string | undefined;
  /** The workflow and the day of the run. */
  dateline: string[];
  /** All that follows the title. */
  blocks: RootContent[];
  /** The claims that stand in the text, in its order. */
  claims: PlacedClaim[];
  notes: Map<string, FootnoteDefinition>;
  /** Whether code has listed the sources, so that the notes need only say the place in each. */
  listsSources: boolean;
  /** The addresses of reference-style links. */
  addresses: Map<string, string>;
}

export function* descendants(node: Nodes): Generator<Nodes> {
  yield node;
  if ("children" in node) for (const child of node.children) yield* descendants(child);
}

export function plainText(node: Nodes): string {
  return [...descendants(node)].map((part) => ("value" in part ? part.value : "")).join("");
}

function shorten(text: string, length: number): string {
  const characters = [...text.replace(/\s+/g, " ").trim()];
  return characters.slice(0, length).join("") + (characters.length > length ? "…" : "");
}

function datelineOf({ workflow, createdAt }: Result, labels: Labels): string[] {
  const day = new Date(createdAt);
  return [labels.workflows[workflow] ?? workflow, labels.date(day.getFullYear(), day.getMonth() + 1, day.getDate())];
}

function listsSources({ computed = [] }: Result, blocks: readonly RootContent[]): boolean {
  const before = blocks[blocks.findIndex(({ type }) => type === "footnoteDefinition") - 1];
  return before?.type === "list" && computed.some(({ span }) => span[0] === before.position?.start.offset);
}

/** `lang` is that of the labels around the text. */
export function readManuscript(
  result: Result,
  root: Root = parseMarkdown(result.text),
  lang = result.lang,
): Manuscript {
  const labels = labelsFor(lang);
  const [first] = root.children;
  const heading = first?.type === "heading" && first.depth === 1 ? first : undefined;

  const notes = new Map<string, FootnoteDefinition>();
  const addresses = new Map<string, string>();
  for (const node of descendants(root)) {
    if (node.type === "footnoteDefinition" && !notes.has(node.identifier)) notes.set(node.identifier, node);
    if (node.type === "definition" && !addresses.has(node.identifier)) addresses.set(node.identifier, node.url);
  }

  // The input of a check is the text itself.
  const request = result.workflow === "check" ? undefined : shorten(result.input, 400);
  const title = heading ? plainText(heading) : shorten(request ?? labels.checkTitle, 120);
  return {
    result,
    labels,
    heading,
    title,
    request: request === title ? undefined : request,
    dateline: datelineOf(result, labels),
    blocks: root.children.slice(heading ? 1 : 0),
    claims: result.claims
      .filter((claim): claim is PlacedClaim => claim.span !== null)
      .sort((a, b) => a.span[0] - b.span[0]),
    notes,
    listsSources: listsSources(result, root.children),
    addresses,
  };
}

/** The first claim that overlaps the text from `start` to `end`. */
export function claimBetween({ claims }: Manuscript, start: number, end: number): PlacedClaim | undefined {
  let [low, high] = [0, claims.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((claims[middle]?.span[1] ?? 0) <= start) low = middle + 1;
    else high = middle;
  }
  const claim = claims[low];
  return claim && claim.span[0] < end ? claim : undefined;
}

/** The claim of a node that is checked as a whole: a table's row, or a block of code. */
export function claimOf(manuscript: Manuscript, { position }: Nodes): PlacedClaim | undefined {
  return claimBetween(manuscript, position?.start.offset ?? 0, position?.end.offset ?? 0);
}

/** Whether a table's cell holds a figure and little else, so that its column reads best aligned to the right. */
export function isFigure(cell: string): boolean {
  return /^[-−+▲△約$¥€£]{0,2}\d[\d,.]*\s?[^\s\d]{0,4}$/.test(cell.trim());
}

/** Each column's alignment: the one that the text asks for, or else to the right for figures, but for the labels. */
export function alignmentsOf(table: Extract<Nodes, { type: "table" }>): ("left" | "center" | "right")[] {
  const [header, ...rows] = table.children;
  return (header?.children ?? []).map((_, column) => {
    const cells = rows.flatMap((row) => row.children[column] ?? []).map(plainText);
    return table.align?.[column] ?? (column > 0 && cells.filter(isFigure).length * 2 > cells.length ? "right" : "left");
  });
}
