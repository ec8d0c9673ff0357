// The code that a run's folder keeps. A Python script comes with what it needs to run outside Uratori.
import { readFile } from "node:fs/promises";
import type { Analysis, Success } from "../../analysis/engine.ts";
import { builtFile } from "../../core/built-file.ts";
import type { ResultFile } from "../../core/result.ts";
import type { TableJob } from "../kit/table-session.ts";
import type { ComputedTable } from "./state.ts";

const RUNTIME = "code/_runtime";
const MODULES = ["frames.py", "standalone.py"];
const PREAMBLE = `# Run this file with pandas and matplotlib to make the result again. A model wrote it: read it first.
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from _runtime.standalone import begin_cell, save, save_figures`;

export function wholeCode({ after = [], code }: Analysis): string {
  return [...after, code].join("\n\n").trim();
}

/** The file for the result `name`. */
export function scriptOf(analysis: Analysis, name: string, { tables, valueAt }: Success): string {
  const { engine, after = [], code } = analysis;
  if (engine === "sql") return `${wholeCode(analysis)}\n`;
  const keepsValue = valueAt !== undefined && tables.some((table) => table.name === "result");
  const last = keepsValue ? `${code.slice(0, valueAt)}result = ${code.slice(valueAt)}` : code;
  const cells = [...after, last].map((cell) => `tables = begin_cell()\n${cell}`);
  const ending = `${keepsValue ? `save("${name}", result)\n` : ""}save_figures("${name}")\n`;
  return [PREAMBLE, ...cells, ending].join("\n\n");
}

/** Saves the modules and the tables that the Python scripts read. The tables are as the readers typed them. */
export async function keepRuntime(
  { run, session }: TableJob,
  results: readonly ComputedTable[],
): Promise<ResultFile[]> {
  const scripts = results.filter(({ analysis }) => analysis.engine === "python");
  if (scripts.length === 0) return [];
  const files: ResultFile[] = [];
  const keep = async (name: string, content: string | Uint8Array): Promise<void> => {
    const file = { name: `${RUNTIME}/${name}`, kind: name.split(".").at(-1) ?? "" };
    files.push(file);
    await run.files.put(file.name, content);
  };
  for (const name of MODULES) await keep(name, await readFile(builtFile(`python/${name}`)));

  const code = scripts.map(({ analysis }) => wholeCode(analysis)).join("\n");
  const outcomes = await Promise.all(scripts.map((result) => session.recall(run, result)));
  const read = outcomes.flatMap(({ lineage }) => lineage.tables.map(({ name }) => name));
  const tables = (await session.list(run)).tables
    .filter(({ name }) => read.includes(name) || code.includes(name))
    .map(({ name, columns }, index) => ({ name, columns, file: `table-${index + 1}.csv.gz` }));
  for (const { name, file } of tables) await keep(file, await session.pack(run, name));
  await keep("tables.json", JSON.stringify(tables, null, 2));
  return files;
}
