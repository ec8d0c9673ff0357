import type { Hit } from "../../core/sources.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { previews } from "../../search/relevance/preview.ts";
import { isPlainlyAnswered, selectRelevant } from "../../search/relevance/select.ts";
import { identityOf } from "../kit/gathering.ts";
import { followNames } from "../kit/retrieval.ts";
import { byModelOr } from "../kit/stand-in.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import { notesFrom } from "../tool-use/use.ts";
import { Selection, selectPrompt } from "./prompts.ts";
import type { Assignment, Finding } from "./state.ts";
import { wordsOf } from "./subtopics.ts";

const MOST_OFFERED = 10;
const MOST_OFFERED_WHOLE = 2;
const MOST_SELECTED = 6;
const MOST_SURE = 2;

type Selected = Pick<Finding, "notes" | "unmatched"> & { selected: Hit[] };

/** A later round follows a lead. A subtopic of the first is a question of its own, from a planner or the user. */
function selectByWords(question: string, { title, round }: Assignment, hits: Hit[]): Hit[] {
  if (round > 1) return selectRelevant(question, hits, { via: title });
  return [...new Set([...new Set([question, title])].flatMap((asked) => selectRelevant(asked, hits)))];
}

/** In local documents, where a search is free, names are followed at once: a small model overlooks the second hop. */
async function withNextHop(best: Hit[], { known }: Assignment, job: Job): Promise<Hit[]> {
  if (best.length === 0 || job.web.services.length > 0) return best;
  return [...best, ...(await followNames(branchOf(job, "names"), best, known))];
}

/**
 * Whether words alone can choose: the planner saw one thing to find, and a passage plainly speaks of it.
 * Never on the web, where a page is often written to match a question.
 */
function isLookup({ alone }: Assignment, relevant: Hit[], { run, web }: Job): boolean {
  return alone === true && web.services.length === 0 && isPlainlyAnswered(run.request.input, relevant);
}

/** The best passages whole, and the others in preview. */
function present(offered: (Hit & { label: string })[], asked: string): string[] {
  const [whole, rest] = [offered.slice(0, MOST_OFFERED_WHOLE), offered.slice(MOST_OFFERED_WHOLE)];
  return [...whole, ...previews(asked, rest)].map(presentEvidence);
}

/** A model picks among the passages by id. It can add nothing: no text, and no address to fetch. */
export async function select(assignment: Assignment, hits: Hit[], job: Job): Promise<Selected> {
  const { run } = job;
  const question = run.request.input;
  const searchedAsAsked = assignment.queries.includes(question);
  const relevant = searchedAsAsked ? selectRelevant(question, hits) : [];
  const unmatched = searchedAsAsked && relevant.length === 0;
  if (hits.length === 0) return { selected: [], notes: "", unmatched };

  return byModelOr<Selected>(
    job,
    "researcher",
    async (model) => {
      if (isLookup(assignment, relevant, job)) {
        return { selected: await withNextHop(relevant, assignment, job), notes: "" };
      }
      const sure = await withNextHop(relevant.slice(0, MOST_SURE), assignment, job);
      const offered = [...new Map([...sure, ...hits].map((hit) => [identityOf(hit), hit])).values()]
        .slice(0, MOST_OFFERED)
        .map((hit, index) => ({ ...hit, label: `E${index + 1}` }));
      const prompt = selectPrompt(run.request, assignment, present(offered, wordsOf(assignment)));
      const reply = await model.structured(run, prompt, Selection);
      const labels = new Set(reply.evidence.join(" ").match(/\bE\d+\b/g));
      const picked = [...labels].flatMap((label) => offered.filter((hit) => hit.label === label));
      // A model that selects nothing has read the passages and found them beside the point, which words cannot tell.
      const selected = picked.length > 0 ? [...picked.slice(0, MOST_SELECTED), ...sure] : [];
      return { selected, notes: notesFrom(reply.notes), unmatched };
    },
    () => ({ selected: selectByWords(question, assignment, hits), notes: "", unmatched }),
  );
}
