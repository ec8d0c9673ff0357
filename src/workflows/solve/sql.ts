import { ENGINE_GUIDES, type TableInfo } from "../../analysis/engine.ts";
import { NO_ROWS, presentTables } from "../../analysis/material.ts";
import { assumedConstant } from "../../analysis/messages.ts";
import { resultEvidence } from "../../analysis/results/evidence.ts";
import type { TableSession } from "../../analysis/session.ts";
import { inLanguage } from "../../core/language.ts";
import { readOptionsOf } from "../../core/request.ts";
import { isOpenChoice, notesOn } from "../../tables/messages.ts";
import { sourceOf } from "../../tools/replies.ts";
import { BUILT_IN, nothing, type Tool, type ToolResult, textOf, textParameters } from "../../tools/tool.ts";
import type { TableJob } from "../kit/table-session.ts";

function sqlTool(session: TableSession, known: readonly TableInfo[]): Tool {
  return {
    name: BUILT_IN.sql,
    description: `Computes on the user's tables. ${ENGINE_GUIDES.sql.replaceAll("\n", " ")}`,
    parameters: textParameters({ sql: "One SELECT" }),
    async call(run, args, seen): Promise<ToolResult> {
      const { input, lang, options } = run.request;
      const code = textOf(args, "sql");
      const sourced = seen.filter(({ echo }) => !/\d/.test(echo ?? "")).map(({ text }) => text);
      const { outcome } = await session.run(run, { engine: "sql", code }, [
        input,
        options.instructions ?? "",
        ...sourced,
      ]);
      if (!outcome.ok) return nothing(outcome.message);
      const { tables, lineage } = outcome;
      const [table] = tables;
      if (!table || table.rows.flat().every((cell) => cell === null)) {
        return nothing(NO_ROWS);
      }
      for (const { value } of lineage.assumptions) run.warn(assumedConstant.notice(lang, { value }));
      const read = known.filter(({ name }) => lineage.tables.some((used) => used.name === name));
      const used = [code, ...table.columns.map(({ name }) => name)].join("\n");
      for (const notice of read.flatMap(({ notes }) => notesOn(notes, used).filter(isOpenChoice))) run.gap(notice);

      const origin = [...new Set(lineage.tables.map(({ source }) => source.title))].join(", ");
      const source = {
        uri: sourceOf(BUILT_IN.sql, args).uri,
        title: inLanguage(lang, { en: `Computed from ${origin}`, ja: `${origin} から計算` }),
      };
      return { evidence: [await resultEvidence(run, table, { lineage, source, code })] };
    },
  };
}

/** The SQL tool over the user's data, if they gave any that can be read, and its tables as a model sees them. */
export async function openData(job: TableJob): Promise<{ tools: Tool[]; tables: string[] }> {
  const { run, session } = job;
  const { data = [] } = run.request.options;
  if (data.length === 0) return { tools: [], tables: [] };
  await session.load(
    job,
    [...new Set(data)].map((location) => ({ location, read: readOptionsOf(run.request.options, location) })),
  );

  const catalog = await session.describe(run);
  for (const notice of catalog.skipped) run.gap(notice);
  const tables = presentTables(catalog.tables);
  return { tools: tables.length > 0 ? [sqlTool(session, catalog.tables)] : [], tables };
}
