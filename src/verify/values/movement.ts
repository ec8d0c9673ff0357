// Whether a figure is a change, the level that was reached or the baseline, and which way things went.
import { CHANGE_NOUNS } from "../../text/english/amounts.ts";
import { anyOf } from "../../text/pattern.ts";
import type { Around } from "./bounds.ts";
import type { Quantity } from "./figure.ts";
import { scanMoves } from "./vocabulary.ts";

type Movement = Pick<Quantity, "direction" | "role">;

const BASELINE_BEFORE =
  /(?:\b(?:from|compared (?:with|to)|versus|vs\.?|against)(?: #+'s)? |(?:前年|前期|前月|前回|昨年|従来)(?:度|同[期月])?[の(])$/i;
const BASELINE_AFTER = /^(?:から|[とに]比[べ較]|より)/;
/** "40 more", 3人少ない. A group captures the words that say "up". */
const COMPARATIVE_AFTER =
  /^(?: [a-z]+)? (?:(more|greater|larger|longer|above(?! sea| ground))|fewer|less|smaller|shorter|below(?! sea| ground| zero| freezing))\b|^(?:(多[いくか]|高[いくか]|上回)|少な[いくか]|低[いくか]|下回)/;
const CHANGE_NOUN = new RegExp(`^${anyOf(CHANGE_NOUNS)}\\b`);
const CLAUSE_BREAK = /[;:。]|\b(?:while|whereas|but|although)\b/gi;

/** What may stand between a figure and a later word for moving: "5% annual rise", 3%程度の増加, 52%にまで上昇. */
const GAP_AFTER = {
  toChangeNoun: /^ (?:annual |year-on-year )?$/,
  ofChange: /^(?:\(約?#+\)|\))?(?:以上|超|程度|ほど|近く|前後|余り)?(?:の|も|ずつ|、)?(?:大幅[なに]?)?$/,
  ofLevel: /^(?:に|へと?|まで|にまで)(?:大幅に|大きく)?$/,
};
/** And between such a word and a later figure: 増加率は3%, "rose sharply by 4", "grew to 52". */
const GAP_BEFORE = {
  ofChange: /^[率幅額数]は$|^(?: [a-z]+ly| rate)?(?: was| is)? ?$|\bby $|^(?: rate)? of $/i,
  ofLevel: /\bto $|^(?:の|し、|して、?|り、|って)$/,
};

/** Japanese puts the verb after the figure, and English a noun: 3%増, 52%に上昇, a 5% drop. */
function movementAfter(after: string): Movement | undefined {
  const comparative = COMPARATIVE_AFTER.exec(after);
  if (comparative) return { role: "change", direction: (comparative[1] ?? comparative[2]) ? "up" : "down" };
  const [move] = scanMoves(after);
  if (!move) return undefined;
  const { direction, start } = move;
  const [gap, word] = [after.slice(0, start), after.slice(start)];
  const isJapanese = /^\W/.test(word);
  const isChange = isJapanese
    ? GAP_AFTER.ofChange.test(gap)
    : GAP_AFTER.toChangeNoun.test(gap) && CHANGE_NOUN.test(word);
  if (isChange) return { direction, role: "change" };
  return GAP_AFTER.ofLevel.test(gap) ? { direction, role: "level" } : undefined;
}

/** English puts the verb first: fell 7%, rose by 4, grew to 52, an increase of 25%. */
function movementBefore(before: string): Movement | undefined {
  const clause = before.split(CLAUSE_BREAK).at(-1) ?? "";
  const move = scanMoves(clause).at(-1);
  if (!move) return undefined;
  const [gap, { direction }] = [clause.slice(move.end), move];
  if (GAP_BEFORE.ofChange.test(gap)) return { direction, role: "change" };
  return GAP_BEFORE.ofLevel.test(gap) ? { direction, role: "level" } : undefined;
}

function movementInWords({ before, hedge, after }: Around): Movement | undefined {
  if (BASELINE_BEFORE.test(before.slice(-24)) || BASELINE_AFTER.test(after)) return { role: "baseline" };
  // "Rose above 50" gives a level, as "rose to 50" does.
  return movementAfter(after) ?? movementBefore(/(?:above|below) $/.test(hedge) ? `${before}to ` : before);
}

export function movementOf({ negative }: Quantity, around: Around): Movement {
  const { role, direction } = movementInWords(around) ?? {};
  const sign = negative ? "down" : around.before.endsWith("+") ? "up" : undefined;
  // "Growth of -2%" went down, whatever the word says; "rose to -2" did not.
  return { role, direction: role === "level" ? direction : (sign ?? direction) };
}
