import type { EarlierRun } from "./workflow.ts";

/** The paragraphs of a prompt, less those that do not apply. */
export function lines(...paragraphs: (string | false | undefined)[]): string {
  return paragraphs.filter(Boolean).join("\n\n");
}

export function section(name: string, content: string | undefined): string | undefined {
  return content ? `${name}:\n${content}` : undefined;
}

/** The run that is being followed up. Its footnotes are left out, so that they are not taken for citations. */
export function presentEarlier(earlier: EarlierRun | undefined): string | undefined {
  if (!earlier) return undefined;
  const answer = earlier.result.text.replace(/^\[\^\d+\]: .*$|\[\^\d+\]/gm, "").trim();
  return lines(section("Earlier request", earlier.result.input), section("Earlier answer (not evidence)", answer));
}
