import type { Link } from "../../core/passage.ts";
import { linksTo, Pages, readTool, searchTool } from "../../tools/browsing.ts";
import { calculator } from "../../tools/calculator.ts";
import type { Tool } from "../../tools/tool.ts";
import { findAddresses } from "../../verify/links.ts";
import type { TableJob } from "../kit/table-session.ts";
import type { Job } from "../kit/workflow.ts";
import { openData } from "./sql.ts";

interface Equipment {
  tools: Tool[];
  pages: Pages;
  /** What the tools work on, for a prompt: the user's tables, and the pages that can be read. */
  material: string[];
}

function usersLinks({ run }: Job): Link[] {
  const { input, options } = run.request;
  const docs = options.docs?.filter((doc) => typeof doc === "string") ?? [];
  return [...findAddresses(input), ...docs].map((url) => ({ url, text: url.replace(/\/\/[^/]*@|\?.*/g, "") }));
}

/** The tools for one step, the user's own first. Of the built-in ones, only those that have something to work on. */
export async function equip(job: Job, known: readonly string[]): Promise<Equipment> {
  const { run, sources, web } = job;
  const [own = [], data] = await Promise.all([job.tools?.open(run), openData(job as TableJob)]);
  const pages = new Pages();
  const readable = pages.offer([...usersLinks(job), ...linksTo(run.ledger.label(known))]);
  const tools = [
    ...own,
    ...data.tools,
    ...(sources ? [searchTool(sources)] : []),
    ...(readable || web.services.length > 0 ? [readTool(web, pages)] : []),
    calculator,
  ];
  return { tools, pages, material: [...data.tables, ...(readable ? [readable] : [])] };
}
