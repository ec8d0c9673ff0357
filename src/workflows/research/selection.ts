import type { Hit } from "../../core/sources.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { gather, keep } from "../kit/gathering.ts";
import { retrieve } from "../kit/retrieval.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { notesFrom } from "../tool-use/use.ts";
import { Selection, selectPrompt } from "./prompts.ts";
import type { Assignment, Finding } from "./state.ts";

const MOST_OFFERED = 10;
const MOST_SELECTED = 6;
const MOST_SURE = 2;

type Selected = Pick<Finding, "notes" | "evidence">;

/** A model picks among the passages by id. It can add nothing: no text, and no address to fetch. */
export function select(assignment: Assignment, job: Job): Promise<Selected> {
  const { run } = job;
  const { queries, known } = assignment;
  return byModelOr<Selected>(
    job,
    "researcher",
    async (model) => {
      const hits = await gather(job, queries, known);
      if (hits.length === 0) return { evidence: [], notes: "" };
      const offered = hits.slice(0, MOST_OFFERED).map((hit, index) => ({ ...hit, label: `E${index + 1}` }));
      const prompt = selectPrompt(run.request, assignment, offered.map(presentEvidence));
      const reply = await model.structured(run, prompt, Selection);
      const labels = new Set(reply.evidence.join(" ").match(/\bE\d+\b/g));
      const picked = [...labels].flatMap((label) => offered.filter((hit) => hit.label === label));
      const sure = hits.filter(({ fit }) => fit === "answers").slice(0, MOST_SURE);
      const selected: Hit[] = picked.length > 0 ? [...picked.slice(0, MOST_SELECTED), ...sure] : [];
      return { evidence: await keep(run, selected), notes: notesFrom(reply.notes) };
    },
    async () => ({ ...(await retrieve(job, queries, known, MOST_SELECTED)), notes: "" }),
  );
}
