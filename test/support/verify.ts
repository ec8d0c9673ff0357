import { describe, expect, test } from "vitest";
import type { LabelledEvidence } from "../../src/core/passage.ts";
import { PROVED, weigh } from "../../src/verify/ruling.ts";
import { splitStatements } from "../../src/verify/statements/statements.ts";
import type { Grounds } from "../../src/verify/types.ts";
import { verifyStatement } from "../../src/verify/verify.ts";

export function evidenceOf(text: string, rest: Partial<LabelledEvidence> = {}): LabelledEvidence {
  return { label: "E1", hash: "", kind: "passage", source: { uri: "text:notes", title: "Notes" }, text, ...rest };
}

/** The ruling on the last statement of a text. */
export function rule(markdown: string, evidence: string | LabelledEvidence[], rest: Partial<Grounds> = {}) {
  const items = typeof evidence === "string" ? [evidenceOf(evidence)] : evidence;
  return verifyStatement(splitStatements(markdown).at(-1)!, { evidence: items, input: "", lang: "en", ...rest });
}

/** The status, followed by the reasons, so that a failing test shows them. */
export function statusOf(...args: Parameters<typeof rule>) {
  const { status, problems } = rule(...args);
  return [status, ...problems.map(({ message }) => message)].join(": ");
}

/** The same, once a reader has agreed with its wording: what the figures, quotations and links alone decide. */
export function statusOnceRead(...args: Parameters<typeof rule>) {
  const { status, problems } = weigh({ ...rule(...args), kind: "fact", meaning: PROVED });
  return [status, ...problems.map(({ message }) => message)].join(": ");
}

const EXPECTED = {
  "=": [statusOf, /^supported/],
  "+": [statusOnceRead, /^supported/],
  "~": [statusOf, /^(?!unsupported)/],
  "?": [statusOf, /^unchecked/],
  "!": [statusOf, /^un/],
  "-": [statusOf, /^unsupported/],
};

/** A Markdown table on one line, for `describeCases`. */
export function table(header: string, ...rows: string[]) {
  return [header, header.replace(/[^|]+/g, "---"), ...rows].map((row) => `| ${row} |`).join("⏎");
}

/**
 * A test for each claim. Under each source (#) stand claims that are supported by code alone (=), supported once their
 * wording is read (+), at least not refuted (~), unchecked (?), at least not supported (!), or unsupported (-).
 * ⏎ is a line break.
 */
export function describeCases(name: string, lines: string, kind: LabelledEvidence["kind"] = "passage") {
  describe(name, () => {
    let source = "";
    for (const line of lines.trim().split("\n")) {
      const [mark, text] = [line[0], line.slice(2).replaceAll("⏎", "\n")];
      if (mark === "#") source = text;
      const against = [evidenceOf(source, { kind })];
      const [status, expected] = EXPECTED[mark] ?? [];
      if (mark !== "#") test(line, () => expect(status(text, against)).toMatch(expected));
    }
  });
}
