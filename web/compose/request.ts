// What a draft comes to: the run that it would start, or why it cannot start yet.
import { READS_TABLES, type WorkflowName } from "../../src/core/choices.ts";
import type { RequestOptions, ServerSetup, Turn } from "../../src/server/routes/schemas.ts";
import type { Labels } from "../labels/en.ts";
import type { Attachment, Draft, Kind } from "./draft.ts";
import { propose } from "./propose.ts";
import { type Reading, readingKeyOf, type Transfer } from "./uploads.ts";

export const HAS_PLAN: readonly WorkflowName[] = ["research", "analyze", "solve", "write"];
const KINDS: readonly Kind[] = ["revise", "research", "analyze", "ask", "check", "write", "solve"];

interface Circumstances {
  setup: ServerSetup;
  earlier: Turn | undefined;
  readings: Record<string, Reading>;
  transfers: Transfer[];
}

export interface Outlook {
  kinds: Kind[];
  kind: Kind;
  workflow: WorkflowName;
  options: RequestOptions;
  need: keyof Labels["needs"] | undefined;
}

/** Whether a file has prose, and whether it has tables. Unknown until it has been read. */
function contentOf(file: Attachment, readings: Circumstances["readings"]): Attachment["carried"] {
  const { preview } = readings[readingKeyOf(file)] ?? {};
  return file.carried ?? (preview && { isDoc: preview.kind === "document", isData: preview.tables.length > 0 });
}

function optionsOf(
  draft: Draft,
  kind: Kind,
  workflow: WorkflowName,
  { earlier, readings }: Circumstances,
): RequestOptions {
  const { files, approve, strict, lang, instructions, sql, depth, rounds, engine, read } = draft;
  // Work that does not compute reads tables as it reads prose. Parquet has no such reading.
  const isSource = (file: Attachment): boolean =>
    contentOf(file, readings)?.isDoc || !(READS_TABLES.includes(workflow) || /\.parquet$/i.test(file.name));
  const settled = files.flatMap(({ name, read }) => (read ? [[name, read]] : []));
  return {
    ...{ strict, rounds, engine, read, after: earlier?.id },
    docs: files.filter(isSource).map(({ id }) => id),
    data: files.filter((file) => contentOf(file, readings)?.isData).map(({ id }) => id),
    readFor: settled.length > 0 ? Object.fromEntries(settled) : undefined,
    revise: kind === "revise" || undefined,
    depth: kind === "research" ? depth : undefined,
    approve: HAS_PLAN.includes(workflow) ? approve : undefined,
    lang: lang || undefined,
    instructions: instructions?.trim() || undefined,
    sql: (kind === "analyze" && sql?.trim()) || undefined,
  };
}

function needOf({ files, input }: Draft, workflow: WorkflowName, circumstances: Circumstances): Outlook["need"] {
  const { setup, earlier, readings, transfers } = circumstances;
  const { lacks, searchWithFiles = [] } = setup.workflows.find(({ name }) => name === workflow) ?? {};
  const states = [...transfers, ...files.map((file) => readings[readingKeyOf(file)])];
  if (lacks === "model") return "model";
  // Going on without a file would send the question to other sources than the user meant.
  if (states.some((state) => state?.error)) return "readableFiles";
  if (transfers.length > 0 || files.some((file) => !contentOf(file, readings))) return "time";
  // Only a model can draw data out of prose.
  const hasOtherData = setup.data.length + setup.docs.length + searchWithFiles.length > 0 || earlier;
  const hasTables = hasOtherData || files.some((file) => contentOf(file, readings)?.isData);
  if (workflow === "analyze" && files.length > 0 && !hasTables && !setup.models.researcher) return "tables";
  const citesPages = workflow === "check" && /https?:\/\//i.test(input);
  return lacks === "sources" && files.length === 0 && !earlier && !citesPages ? "sources" : undefined;
}

export function outlookOf(draft: Draft, circumstances: Circumstances): Outlook {
  const { setup, earlier, readings } = circumstances;
  const revised = setup.revisable.find((name) => name === earlier?.workflow && earlier.status !== "no_evidence");
  const kinds = KINDS.filter((kind) => kind !== "revise" || revised);
  const uses = draft.files.map((file) => contentOf(file, readings));
  // The user's own files say more about what is wanted than the server's do.
  const [hasDocuments, hasTables] =
    uses.length > 0
      ? [uses.some((use) => use?.isDoc), uses.some((use) => use?.isData)]
      : [setup.docs.length > 0, setup.data.length > 0];
  const offered = kinds.filter((kind) => setup.workflows.find(({ name }) => name === kind)?.lacks !== "model");

  const chosen = kinds.find((kind) => kind === draft.chosen);
  const kind = chosen ?? propose(draft.input, { hasDocuments, hasTables, earlier: earlier?.workflow, offered });
  const workflow = kind === "revise" ? (revised ?? "research") : kind;
  const options = optionsOf(draft, kind, workflow, circumstances);
  return { kinds, kind, workflow, options, need: needOf(draft, workflow, circumstances) };
}
