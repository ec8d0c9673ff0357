import type { Statement } from "../types.ts";
import { plain, scanFigures } from "../values/scan.ts";

const OPINION = new RegExp(
  [
    /\b(?:should|ought to|might|could|would|(?:un)?likely|probably|perhaps|arguably|presumably|advisable|worth \w+ing)\b/,
    /\b(?:suggests?|suggesting|impl(?:y|ies)|(?:seems?|appears?) (?:to|that)|points? to(?! \W?\d)|(?:we|I) (?:recommend|expect|believe|think|conclude|advise)|is recommended)\b/,
    /^(?:(?:For|If|Where) [^,]{1,80}, )?(?:choose|pick|prefer|avoid|opt for) /,
    /^(?:consider|overall|in (?:short|sum|summary|conclusion)|taken together|on balance|therefore|the outlook)\b|\bremains to be seen\b/,
    /べき|だろう|でしょう|であろう|かもしれ|考えられ|思われ|[見み]られる|[見み]られます|見込まれ|予想され|期待(?:され|でき)|推[測察]され|示唆|評価でき|うかがえ|[言い]え(?:る|ます|よう)|望まし|望まれ|推奨(?:する|します|され)|提[言案](?:する|します)。?$|[勧薦]め|可能性が(?:あ|高)|[おそ恐]れがあ|必要[がで]あ|必要だ|求められ|重要[だで]|[鍵カ]ギ?と|^(?:総じて|したがって|以上(?:[かよ]|のように)|結論として)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

const ADVISING_HEADING =
  /^.{0,30}(?:recommend|next steps|action items|what to do|提言|提案|推奨|打ち手|今後の(?:対応|施策))/i;
/** What an instruction lacks: a subject with its finite verb, or in Japanese a past tense or a copula. */
const REPORTS =
  /^(?:The|An?|It|They|This|These|In)\b|^[^,:;]{0,200}\b(?:is|are|was|were|has|have|had)\b|^(?:\S+ ){1,3}[a-z]+ed\b|(?:[ただ]|である|です|て(?:いる|います))。?$/;

const ADVICE = /\b(?:should|ought to|would do well|(?:we|I) (?:recommend|advise))\b|べき|望まし|[勧薦]め/i;

const LEADS_IN = /[:：?？]$|(?:以下|次)の(?:とおり|通り)/;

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
  return isAdvice(statement) || OPINION.test(text) || /\bmay [a-z]/.test(text);
}
