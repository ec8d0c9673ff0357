import { presentEvidence } from "../../evidence/present.ts";
import type { EarlierRun, Job } from "./workflow.ts";

/** An item of a model's list on one line, without the number or bullet that a model may put before it. */
export function listItem(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(?:(?:Step )?\d\d?(?:[.):] |[．）] ?(?!\d))|[-*] |[•・] ?)/i, "");
}

/** The paragraphs of a prompt, less those that do not apply. */
export function lines(...paragraphs: (string | false | null | undefined)[]): string {
  return paragraphs.filter(Boolean).join("\n\n");
}

export function section(name: string, content: string | undefined): string | undefined {
  return content ? `${name}:\n${content}` : undefined;
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

/** The run that is being followed up. Its footnotes are left out, so that they are not taken for citations. */
export function presentEarlier(earlier: EarlierRun | undefined): string | undefined {
  if (!earlier) return undefined;
  const answer = earlier.result.text.replace(/^\[\^\d+\]: .*$|\[\^\d+\]/gm, "").trim();
  return lines(section("Earlier request", earlier.result.input), section("Earlier answer (not evidence)", answer));
}

/** A writer's material: the run that is followed up, if any, and the evidence with what this run found first. */
export function materialFor({ run, earlier }: Job, evidence: readonly string[]): string[] {
  const passages = run.ledger.label(evidence).map(presentEvidence);
  const inherited = passages.splice(0, earlier?.evidence.length ?? 0);
  return [...passages, presentEarlier(earlier) ?? [], ...inherited].flat();
}
