import * as english from "../../text/english/opinions.ts";
import * as japanese from "../../text/japanese/opinions.ts";
import { either } from "../../text/pattern.ts";
import type { Statement } from "../types.ts";
import { plain, scanFigures } from "../values/scan.ts";

const OPINION = new RegExp(either(...english.OPINION, japanese.OPINION), "i");
const ADVICE = new RegExp(either(english.ADVICE, japanese.ADVICE), "i");
const ADVISING_HEADING = new RegExp(`^.{0,30}(?:${either(english.ADVISING_HEADING, japanese.ADVISING_HEADING)})`, "i");
const REPORTS = new RegExp(either(english.REPORTS, japanese.REPORTS));
const LEADS_IN = new RegExp(either(/[:：?？]$/, japanese.LEADS_IN));

const isInstruction = ({ text, context }: Statement): boolean => ADVISING_HEADING.test(context) && !REPORTS.test(text);

export function isAdvice(statement: Statement): boolean {
  return ADVICE.test(statement.text) || isInstruction(statement);
}

export function isProse({ form }: Statement): boolean {
  return form === "sentence" || form === "row";
}

/** Whether a statement says something that a source could bear out. A question does not, nor a title without an amount. */
export function isAssertion(statement: Statement): boolean {
  const { text, form } = statement;
  if (isProse(statement)) return /[\p{L}\p{N}]/u.test(text) && !LEADS_IN.test(text);
  const hasAmount = scanFigures(plain(text)).some(({ kind, firmness }) => kind === "quantity" && firmness === "firm");
  return hasAmount && (form === "heading" || form === "caption");
}

/** Whether a statement reads as an inference, an outlook or advice, or asserts nothing. A reader may know better. */
export function isOpinion(statement: Statement): boolean {
  const { text } = statement;
  if (!isProse(statement) || !isAssertion(statement)) return true;
  return isAdvice(statement) || OPINION.test(text) || english.MAY.test(text);
}
