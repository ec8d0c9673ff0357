import type { Format } from "../core/choices.ts";
import type { Evidence, LabelledEvidence } from "../core/passage.ts";
import type { ResultFile } from "../core/result.ts";
import { STORED_RESULTS, type Table } from "../core/table.ts";
import type { ReportInput } from "../report/input.ts";
import type { Ending } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { sendable } from "./sendable.ts";

export const REPORT_FILES = {
  markdown: "report.md",
  html: "report.html",
  docx: "report.docx",
  xlsx: "report.xlsx",
  json: "result.json",
  evidence: "evidence.json",
} as const;

const pretty = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

// These follow from the result, so they are rendered when they are asked for, and never stored a second time.
const RENDERERS = new Map<string, (report: ReportInput) => Promise<string | Uint8Array>>([
  [REPORT_FILES.markdown, async ({ result }) => (await import("../report/markdown.ts")).renderMarkdown(result)],
  [REPORT_FILES.html, async (report) => (await import("../report/html.ts")).renderHtml(report)],
  [REPORT_FILES.docx, async (report) => (await import("../report/docx.ts")).renderDocx(report)],
  [REPORT_FILES.xlsx, async (report) => (await import("../report/xlsx.ts")).renderXlsx(report)],
  [REPORT_FILES.json, async ({ result }) => pretty(result)],
  [REPORT_FILES.evidence, async ({ evidence }) => pretty(evidence)],
]);

export function isRendered(name: string): boolean {
  return RENDERERS.has(name);
}

/** The files of a delivered run, the report first. */
export function listFiles(own: readonly ResultFile[], formats: readonly Format[] = []): ResultFile[] {
  const kinds = [...new Set(["markdown", "html", ...formats, "json"] as const)];
  const rendered = kinds.map((kind) => ({ name: REPORT_FILES[kind], kind }));
  return [...rendered, { name: REPORT_FILES.evidence, kind: "json" }, ...own.filter(({ name }) => !isRendered(name))];
}

export async function renderFile(report: ReportInput, name: string): Promise<Uint8Array | undefined> {
  const content = await RENDERERS.get(name)?.(sendable(report));
  return typeof content === "string" ? Buffer.from(content) : (content ?? report.files.get(name));
}

export function labelled(items: readonly Evidence[], hashes: readonly string[]): LabelledEvidence[] {
  const byHash = new Map(items.map((item) => [item.hash, item]));
  return hashes.flatMap((hash, index) => {
    const item = byHash.get(hash);
    return item ? [{ label: `E${index + 1}`, ...item }] : [];
  });
}

/** All that a run's files are made from. */
export async function loadReport(store: Store, { result, evidence }: Ending): Promise<ReportInput> {
  const files = new Map<string, Uint8Array>();
  for (const { name } of result.files) {
    const content = isRendered(name) ? undefined : await store.file(result.id, name);
    if (content) files.set(name, content);
  }
  const readResult = async (name: string): Promise<Table | undefined> => {
    const bytes = await store.file(result.id, `${STORED_RESULTS}${name}.json`);
    return bytes && JSON.parse(Buffer.from(bytes).toString());
  };
  return { result, readResult, evidence: labelled(await store.evidence(result.id), evidence), files };
}
