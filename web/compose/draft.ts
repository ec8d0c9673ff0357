import type { RunOptions } from "../../src/core/request.ts";
import type { Result, WorkflowName } from "../../src/core/result.ts";
import { READS_TABLES } from "../../src/runs/tables.ts";
import type { Upload } from "../../src/store/uploads.ts";
import { startRun } from "../api.ts";
import { go, LINKS } from "../route.ts";
import { recall, remember, useStored } from "../stored.ts";

/** A request as far as it has been written. Files are uploaded as they are added, so their ids are enough. */
export interface Draft extends Pick<RunOptions, "approve" | "strict" | "lang" | "instructions" | "sql"> {
  workflow: WorkflowName;
  input: string;
  files: Upload[];
}

const BLANK: Draft = { workflow: "research", input: "", files: [] };
const TABLE = /\.([ct]sv|xls[xm]?|ods|json|jsonl|ndjson|parquet)$/i;

export const HAS_PLAN: readonly WorkflowName[] = ["research", "analyze", "solve", "write"];

export function useDraft(): Draft {
  return { ...BLANK, ...useStored<Draft>("draft")[0] };
}

export function currentDraft(): Draft {
  return { ...BLANK, ...recall<Draft>("draft") };
}

export function changeDraft(changes: Partial<Draft>): void {
  remember("draft", { ...currentDraft(), ...changes });
}

function optionsOf({ workflow, files, approve, strict, lang, instructions, sql }: Draft): RunOptions {
  const tables = READS_TABLES.includes(workflow) ? files.filter(({ name }) => TABLE.test(name)) : [];
  return {
    docs: files.filter((file) => !tables.includes(file)).map(({ id }) => id),
    data: tables.map(({ id }) => id),
    approve: HAS_PLAN.includes(workflow) ? approve : undefined,
    strict,
    lang: lang || undefined,
    instructions: instructions?.trim() || undefined,
    sql: (workflow === "analyze" && sql?.trim()) || undefined,
  };
}

export async function sendDraft(): Promise<void> {
  const draft = currentDraft();
  const { workflow, input, approve, strict, lang } = draft;
  const id = await startRun(workflow, input, optionsOf(draft));
  remember("sent", { id, draft });
  remember("draft", { ...BLANK, workflow, approve, strict, lang });
  go(LINKS.run(id));
}

/** Opens a run's request for editing. That of the run last sent from here has its files and options too. */
export function editRequest({ id, workflow, input }: Result): void {
  const sent = recall<{ id: string; draft: Draft }>("sent");
  remember("draft", sent?.id === id ? sent.draft : { ...BLANK, workflow, input });
  go(LINKS.compose);
}
