import type { WorkflowName } from "../core/choices.ts";
import { UsageError } from "../core/errors.ts";
import type { RunOptions } from "../core/request.ts";
import { inputTooLong, textTooIntricate } from "./messages.ts";

/** In characters: some twenty pages for a request, and a book for a text to check. */
const LONGEST_REQUEST = 50_000;
const LONGEST_TEXT = 500_000;

/** Past these, the Markdown parser takes seconds over a few pages, or runs out of stack. */
const MOST = { nesting: 50, marks: 2000, lines: 5000 };
type Intricacy = keyof typeof MOST;

const CONTAINERS = /^(?:[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)]|\[\^[^\]]*\]:)(?=\s)))*[ \t]*/;
const INLINE_MARKS = /(?<!\\)[[\]*_~<]/g;
const STARTS_OWN_TEXT = /^\s*(?:$|\||#+ |[-+*] |1[.)] )/;
/** Rows, quotations, inner lists and underlines: lines between which the text cannot be cut into pieces. */
const BINDS_LINES = /^(?:[>|=]|-+\s*$|\s+(?:[-+*>]|\d+[.)]))/;

/** The first line at which a text is more intricate than any that people write. */
function findIntricacy(markdown: string): { what: Intricacy; line: number } | undefined {
  let [marks, lines, isAfterBlank] = [0, 0, false];
  for (const [index, line] of markdown.split("\n").entries()) {
    if (isAfterBlank && /^\S/.test(line)) lines = 0;
    if (BINDS_LINES.test(line)) lines++;
    if (STARTS_OWN_TEXT.test(line)) marks = 0;
    marks += line.match(INLINE_MARKS)?.length ?? 0;
    isAfterBlank = line.trim() === "";
    // A level is a quotation mark, or up to four columns of list marks and indentation.
    const opening = CONTAINERS.exec(line.slice(0, 1000))?.[0] ?? "";
    const isRule = /^[-*\s]+$/.test(line);
    const nesting = isRule || !opening.trim() ? 0 : Math.max(opening.split(">").length - 1, opening.length / 4);
    const counts = { nesting, marks, lines };
    const what = (Object.keys(MOST) as Intricacy[]).find((name) => counts[name] > MOST[name]);
    if (what) return { what, line: index + 1 };
  }
  return undefined;
}

/** Refuses at once an input that would hold the process. */
export function checkInputSize(
  workflow: WorkflowName | "search",
  input: string,
  options: Pick<RunOptions, "instructions"> = {},
): void {
  const most = workflow === "check" ? LONGEST_TEXT : LONGEST_REQUEST;
  const length = input.length + (options.instructions?.length ?? 0);
  if (length > most) throw inputTooLong.error(UsageError, { length, most });
  const intricacy = workflow === "check" && findIntricacy(input);
  if (intricacy) throw textTooIntricate.error(UsageError, { ...intricacy, most: MOST[intricacy.what] });
}
