import { createInterface, type Interface, type ReadLineOptions } from "node:readline/promises";
import type { Approval } from "../core/request.ts";
import type { Pause, Question, Result } from "../core/result.ts";
import { describeEstimate, describeQuestion } from "./progress/describe.ts";
import { labelsIn } from "./progress/labels.ts";
import { note, printable } from "./terminal.ts";

/** The lines of one answer. A paste brings several at once, and a question alone would take only the first. */
async function readLines(terminal: Interface, prompt: string, offered: string, signal: AbortSignal): Promise<string[]> {
  const further: string[] = [];
  const collect = (line: string): number => further.push(line);
  terminal.on("line", collect);
  const asked = terminal.question(prompt, { signal });
  terminal.write(offered);
  const first = await asked;
  // A paste's last line may have no line break.
  if (terminal.line) terminal.write(null, { name: "return" });
  terminal.off("line", collect);
  return [first, ...further].map((line) => line.trim()).filter(Boolean);
}

async function editLines(terminal: Interface, lines: readonly string[], signal: AbortSignal): Promise<string[]> {
  const edited: string[] = [];
  for (let index = 0; ; index++) {
    const offered = printable(lines[index] ?? "").replace(/\s+/g, " ");
    const answer = await readLines(terminal, `  ${edited.length + 1}. `, offered, signal);
    if (answer.length === 0 && index >= lines.length) return edited;
    edited.push(...answer);
  }
}

async function askQuestions(
  terminal: Interface,
  questions: readonly Question[],
  lang: string,
  signal: AbortSignal,
): Promise<string[]> {
  const labels = labelsIn(lang);
  if (questions.length > 0) note(`${labels.questions}:`);
  const answers: string[] = [];
  for (const [index, question] of questions.entries()) {
    note(describeQuestion(question, index + 1, lang));
    answers.push((await readLines(terminal, `     ${labels.answer}`, "", signal)).join("\n"));
  }
  return answers;
}

/** Asks at the terminal what to do with a paused plan. Undefined leaves the run paused. */
export async function askApproval(
  { plan, questions = [], estimate, lang }: Pause & Pick<Result, "lang">,
  streams: ReadLineOptions = { input: process.stdin, output: process.stderr },
): Promise<Approval | undefined> {
  const labels = labelsIn(lang);
  const terminal = createInterface(streams);
  const closed = new AbortController();
  terminal.on("SIGINT", () => terminal.close()).on("close", () => closed.abort());
  try {
    const answers = await askQuestions(terminal, questions, lang, closed.signal);
    if (answers.some(Boolean)) return { answers };
    if (estimate?.calls) note(describeEstimate(estimate, lang));
    const answer = (await readLines(terminal, labels.approve, "", closed.signal)).join("\n");
    const key = answer.normalize("NFKC").toLowerCase();
    if (["", "y", "yes"].includes(key)) return {};
    if (["q", "n", "no"].includes(key)) return undefined;
    if (key !== "e") return { comment: answer };
    note(labels.edit);
    const edited = await editLines(terminal, plan, closed.signal);
    return edited.length > 0 ? { plan: edited } : undefined;
  } catch (error) {
    if (closed.signal.aborted) return undefined;
    throw error;
  } finally {
    terminal.close();
  }
}
