import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { fileNameOf, unreadable } from "../../../analysis/inputs.ts";
import { BudgetError, SourceError } from "../../../core/errors.ts";
import { reword } from "../../../core/messages.ts";
import type { SourceDocument } from "../../../core/passage.ts";
import type { Table } from "../../../core/table.ts";
import { checkSize, formatOf, type SourceFile } from "../../../readers/file.ts";
import { pageUnread } from "../../../search/web/messages.ts";
import type { Job } from "../../kit/workflow.ts";

/** Masked, as passages are. A page or document without a table is no fault: its prose may still serve. */
async function tablesIn(file: SourceFile, lang = "en"): Promise<Table[]> {
  const { tableWithoutCredentials } = await import("../../../readers/credentials/content.ts");
  const { readTables } = await import("../../../readers/tables.ts");
  try {
    return (await readTables(file, {}, lang)).map((table) => tableWithoutCredentials(table, lang));
  } catch (error) {
    if (error instanceof SourceError && !["csv", "workbook", "json"].includes(formatOf(file))) return [];
    throw error;
  }
}

async function localFile(uri: string): Promise<SourceFile> {
  const path = fileURLToPath(uri);
  checkSize(basename(path), (await stat(path).catch(unreadable)).size);
  return { bytes: await readFile(path).catch(unreadable), name: basename(path), uri };
}

/** The tables at a file: or web address, and its text and links if it is a page. A failure is named in the gaps. */
export async function open({ run, web }: Job, address: string): Promise<{ tables: Table[]; page?: SourceDocument }> {
  const { lang } = run.request;
  try {
    if (address.startsWith("file:")) return { tables: await tablesIn(await localFile(address), lang) };
    const { url, bytes, contentType } = await web.download(run, address);
    const file = { bytes, contentType, uri: url, name: fileNameOf(url) };
    const tables = await tablesIn(file, lang);
    if (["csv", "workbook", "json"].includes(formatOf(file))) return { tables };

    const { readDocument } = await import("../../../readers/document.ts");
    const page = await readDocument(file);
    return { tables: tables.map((table) => ({ ...table, source: page.source })), page };
  } catch (error) {
    if (!(error instanceof SourceError || error instanceof BudgetError)) throw error;
    const cause = reword(error, lang, { advice: true });
    const url = address.startsWith("file:") ? fileNameOf(address) : address;
    run.gap(error instanceof BudgetError ? cause : pageUnread.notice(lang, { url, cause }));
    return { tables: [] };
  }
}

export async function openText({ title, text }: { title: string; text: string }): Promise<Table[]> {
  const uri = `text:${encodeURIComponent(title)}`;
  const tables = await tablesIn({ bytes: Buffer.from(text), name: `${title}.md`, uri });
  return tables.map((table) => ({ ...table, source: { uri, title } }));
}
