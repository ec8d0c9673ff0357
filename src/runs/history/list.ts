import { fileNameIn } from "../../core/request.ts";
import type { RunSummary } from "../../core/result.ts";
import type { ListedRun } from "../../store/records.ts";
import type { Store } from "../../store/store.ts";
import { isUpload } from "../../store/uploads.ts";

const PAGE = 500;

/** Neither case nor character width matters. The two databases fold these differently, so it is done here. */
const fold = (text: string): string => text.normalize("NFKC").toLowerCase();

function summaryOf({ locations, ...summary }: ListedRun): RunSummary {
  const uploads = locations.filter(isUpload).map(fileNameIn);
  return uploads.length > 0 ? { ...summary, uploads } : summary;
}

/** Newest first. With `matching`, only the runs that have each of its words in their input or their files' names. */
export async function listRuns(
  store: Store,
  { matching = "", limit, before }: { matching?: string; limit?: number; before?: string },
): Promise<RunSummary[]> {
  const words = fold(matching).split(/\s+/).filter(Boolean);
  if (words.length === 0) return (await store.list({ limit, before })).map(summaryOf);
  const matches = ({ input, locations }: ListedRun): boolean => {
    const text = fold([input, ...locations.map(fileNameIn)].join("\n"));
    return words.every((word) => text.includes(word));
  };
  const found: RunSummary[] = [];
  for (let page = await store.list({ limit: PAGE, before }); ; ) {
    found.push(...page.filter(matches).map(summaryOf));
    if (page.length < PAGE || found.length >= (limit ?? Infinity)) return found.slice(0, limit);
    page = await store.list({ limit: PAGE, before: page.at(-1)?.id });
  }
}
