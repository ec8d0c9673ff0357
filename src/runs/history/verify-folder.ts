import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { UsageError } from "../../core/errors.ts";
import { LabelledEvidence } from "../../core/passage.ts";
import { Result } from "../../core/result.ts";
import { readManifest, sha256 } from "../folder.ts";
import { REPORT_FILES } from "../report-files.ts";
import { type Verification, verifyReport } from "./verify.ts";
import type { Discrepancy } from "./verify-tables.ts";

function parsed<T>(content: Uint8Array | undefined, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(content)));
  } catch {
    return undefined;
  }
}

/** Checks a run's folder with nothing but what it holds. */
export async function verifyFolder(folder: string): Promise<Verification> {
  const { id, instructions, files: hashes } = await readManifest(folder);
  const findings: Discrepancy[] = [];
  const files = new Map<string, Uint8Array>();
  const { markdown, json, evidence: evidenceFile } = REPORT_FILES;
  for (const file of new Set([markdown, json, evidenceFile, ...Object.keys(hashes)])) {
    const content = await readFile(join(folder, file)).catch(() => undefined);
    if (content) files.set(file, content);
    if (!content) findings.push({ code: "file_missing", file, message: "The file is missing." });
    else if (sha256(content) !== hashes[file]) {
      findings.push({ code: "file_changed", file, message: "The file was changed after the run wrote it." });
    }
  }

  if (parsed(files.get(json), z.object({ formatVersion: z.number().gt(1) }))) {
    const message = `${join(folder, json)} has a newer format than this version of Uratori knows.`;
    throw new UsageError("newer_folder", message, "Upgrade Uratori. Nothing was changed.");
  }
  const result = parsed(files.get(json), Result);
  const evidence = parsed(files.get(evidenceFile), z.array(LabelledEvidence));
  if (!result || !evidence) {
    const file = result ? evidenceFile : json;
    findings.push({ code: "file_unreadable", file, message: "Without this file the text cannot be checked." });
    return { id, ok: false, statements: 0, evidence: 0, findings };
  }
  const verification = verifyReport({ result, evidence, files }, instructions);
  findings.push(...verification.findings);
  return { ...verification, ok: findings.length === 0, findings };
}
