import { contains, opening, proseOf } from "./prose.ts";

/** How much of a text is read for its answer, so that saying more cannot score more. */
const COLUMNS = { ask: 300, research: 600 };

const MATERIAL = "(?:sources?|evidence|documents?|passages?|context|texts?|notes|summaries|information|materials?)";
const REFUSALS = [
  new RegExp(
    `\\b${MATERIAL}\\b.{0,40}\\b(?:do|does|did)(?: not|n['’]t) (?:\\w+ly )?(?:say|answer|state|mention|contain|provide|specify|include|give|address|identify)`,
    "i",
  ),
  new RegExp(`\\b(?:not|nothing|none)\\b.{0,30}\\b(?:in|of) the (?:\\w+ )?${MATERIAL}\\b`, "i"),
  /\b(?:no|not enough|insufficient) (?:\w+ )?(?:information|evidence|mention)\b/i,
  /\b(?:cannot|can['’]t|could not|unable to) (?:be )?(?:answer|determine|find|found)|\bI (?:do not|don['’]t) know/i,
  /(?:情報|記載|記述|言及|根拠)[はがも](?:あり|含まれてい|見つかり|見当たり)ません/,
  /(?:資料|情報源|文書|証拠|出典).{0,60}(?:ていません|ていない|ありません|できません|できない|見つから|不明)/,
  /(?:わかり|分かり|回答でき|お答えでき)ません/,
];

export interface AnswerScore {
  abstained: boolean;
  /** A right answer stands in the opening. */
  right: boolean;
  /** One stands anywhere: what a scorer that rewards length would count. */
  mentioned: boolean;
  characters: number;
}

/** Words cannot score a yes or no, nor an answer that merely repeating the question would give. */
export function isScorable(question: string, answers: readonly string[]): boolean {
  return !answers.some((answer) => /^(yes|no)$/i.test(answer) || contains(question, answer));
}

/** `declined` is the system's own flag. A first sentence that declines counts the same. */
export function scoreAnswer(
  kind: keyof typeof COLUMNS,
  { text, declined }: { text: string; declined: boolean },
  answers: readonly string[],
): AnswerScore {
  const prose = proseOf(text);
  const [firstSentence = ""] = prose.split(/(?<=[.!?])\s|(?<=。)/);
  const abstained = declined || REFUSALS.some((refusal) => refusal.test(firstSentence));
  const holds = (part: string): boolean => !abstained && answers.some((answer) => contains(part, answer));
  return { abstained, right: holds(opening(prose, COLUMNS[kind])), mentioned: holds(prose), characters: prose.length };
}
