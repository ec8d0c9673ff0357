// A chart is drawn from a table of the report, so every figure in it has been proved with its row.
import type { Table } from "mdast";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Column } from "../../core/table.ts";
import { plainText } from "../../report/content/manuscript.ts";
import { unitIn } from "../../tables/units.ts";
import { escapeMarkdown, parseMarkdown } from "../../text/markdown.ts";
import { stripCitations } from "../../verify/statements/citations.ts";
import type { Quantity } from "../../verify/values/figure.ts";
import { plain, scanFigures } from "../../verify/values/scan.ts";
import { type ClaimPart, isClaim, markdownOf, type TextPart } from "../grounding/assemble.ts";
import { groundsOf } from "../grounding/ground.ts";
import { printable } from "../grounding/rules.ts";
import type { Job, Outcome } from "../kit/workflow.ts";

/** A writer's wish for a chart of the table that has this header. */
export interface ChartRequest {
  title: string;
  header: string[];
}

const LEAST_ROWS = 3;
const NO_VALUE = /^[-–—―]?$/;

function cellsOf(table: Table): string[][] {
  return table.children.map((row) => row.children.map((cell) => stripCitations(plainText(cell)).trim()));
}

/** Takes the images out of a draft. One that stands under a table asks for its chart. */
export function takeCharts(written: string): { draft: string; charts: ChartRequest[] } {
  // Directly under a table, the line would be read as one of its rows.
  const spaced = written.replace(/\|\n(?=!\[)/g, "|\n\n");
  const charts: ChartRequest[] = [];
  let [draft, reached] = ["", 0];
  let table: Table | undefined;
  for (const block of parseMarkdown(spaced).children) {
    if (block.type === "table") table = block;
    const [image] = block.type === "paragraph" ? block.children : [];
    if (image?.type !== "image") continue;
    if (table) charts.push({ title: image.alt ?? "", header: cellsOf(table)[0] ?? [] });
    table = undefined;
    draft += spaced.slice(reached, image.position?.start.offset);
    reached = image.position?.end.offset ?? reached;
  }
  return { draft: draft + spaced.slice(reached), charts };
}

/** A cell's one exact figure; null for an empty cell, and undefined for anything else, such as a range or a bound. */
function figureIn(cell: string): Quantity | null | undefined {
  if (NO_VALUE.test(cell)) return null;
  const [figure, ...others] = scanFigures(plain(cell));
  const isPoint = figure?.kind === "quantity" && (figure.bound === "exact" || figure.bound === "about");
  return isPoint && others.length === 0 ? figure : undefined;
}

/** A column of figures in one unit. */
function measureOf(name: string, cells: readonly string[]): { column: Column; values: (number | null)[] } | undefined {
  const figures = cells.map(figureIn);
  const written = cells.filter((_, row) => figures[row]);
  if (figures.includes(undefined) || written.length < LEAST_ROWS) return undefined;
  const [declared, [unit = null, ...others]] = [unitIn(name), new Set(written.map(unitOf))];
  // "2.5 billion" under "Sales (billions)" would be scaled twice.
  if (others.length > 0 || (declared && figures.some((figure) => figure?.scale))) return undefined;
  return {
    column: { name, type: "number", unit: declared ?? unit },
    values: figures.map((figure) => (figure ? figure.value * (figure.negative ? -1 : 1) : null)),
  };
}

/** What a cell has besides its number and scale: ¥ of "¥96 million", 人 of 「41万2,300人」. */
function unitOf(cell: string): string | null {
  const number = /[-−+▲△]|about|around|約|[\d.,]+ ?(?:thousand|million|billion|trillion|[千百万億兆]+)?/gi;
  return plain(cell).replace(number, "").trim() || null;
}

interface ProvedTable {
  header: string[];
  rows: string[][];
  /** The labels of its evidence. */
  cites: string[];
  /** The place of its last row among the parts. */
  end: number;
}

/** The report's tables whose rows have all been proved. */
function provedTables(parts: readonly TextPart[]): ProvedTable[] {
  const claimAt = new Map<number, ClaimPart>();
  let text = "";
  for (const part of parts) {
    if (isClaim(part) && part.markdown !== null) claimAt.set(text.length, part);
    text += markdownOf(part);
  }
  return parseMarkdown(text).children.flatMap((block) => {
    if (block.type !== "table") return [];
    const claims = block.children.slice(1).flatMap(({ position }) => claimAt.get(position?.start.offset ?? -1) ?? []);
    const [header = [], ...rows] = cellsOf(block);
    const last = claims.at(-1);
    if (!last || claims.length < rows.length || claims.some(({ status }) => status !== "supported")) return [];
    const cites = claims.flatMap(({ quotes }) => quotes.map(({ label }) => label));
    return { header, rows, cites, end: parts.indexOf(last) };
  });
}

async function draw(
  { run }: Job,
  { header, rows, cites }: ProvedTable,
  wish: string,
  evidence: readonly LabelledEvidence[],
): Promise<{ title: string; svg: string; png: Uint8Array } | undefined> {
  const [x = "", ...names] = header;
  const measures = names.flatMap(
    (name, at) =>
      measureOf(
        name,
        rows.map((row) => row[at + 1] ?? ""),
      ) ?? [],
  );
  if (measures.length === 0) return undefined;
  const y = measures.map(({ column }) => column.name);
  const [title = y.join(", ")] = printable(wish ? [wish] : [], groundsOf(run, { evidence }));
  const sources = new Set(evidence.filter(({ label }) => cites.includes(label)).map(({ source }) => source.title));
  const data = {
    columns: [{ name: x, type: "text", unit: null } as const, ...measures.map(({ column }) => column)],
    rows: rows.map(([label = ""], row) => [label, ...measures.map(({ values }) => values[row] ?? null)]),
  };
  const [{ drawChart }, { describeChart }] = await Promise.all([
    import("../../analysis/charts/draw.ts"),
    import("../../analysis/charts/description.ts"),
  ]);
  const setting = { source: [...sources].join("; "), lang: run.request.lang };
  const chart = await drawChart(data, describeChart({ title, x, y, order: "given" }), setting);
  return "png" in chart ? { ...chart, title } : undefined;
}

/** The parts with a chart under each table that asked for one and can have one. The table says it all in any case. */
export async function withCharts(
  job: Job,
  parts: readonly TextPart[],
  requests: readonly ChartRequest[],
  evidence: readonly LabelledEvidence[],
): Promise<{ parts: TextPart[]; files: NonNullable<Outcome["files"]> }> {
  const files: NonNullable<Outcome["files"]> = [];
  const images = new Map<number, TextPart[]>();
  const waiting = [...requests];
  for (const table of requests.length > 0 ? provedTables(parts) : []) {
    const at = waiting.findIndex(({ header }) => header.join("|") === table.header.join("|"));
    const [request] = at < 0 ? [] : waiting.splice(at, 1);
    const chart = request && (await draw(job, table, request.title, evidence));
    if (!chart) continue;
    const stem = `charts/figure-${images.size + 1}`;
    for (const kind of ["png", "svg"] as const) {
      await job.run.files.put(`${stem}.${kind}`, chart[kind]);
      files.push({ name: `${stem}.${kind}`, kind });
    }
    images.set(table.end, ["\n\n", { computed: `![${escapeMarkdown(chart.title)}](${stem}.png)` }]);
  }
  return { parts: parts.flatMap((part, index) => [part, ...(images.get(index) ?? [])]), files };
}
