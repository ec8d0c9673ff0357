import * as english from "../../text/english/amounts.ts";
import * as japanese from "../../text/japanese/amounts.ts";
import { anyOf } from "../../text/pattern.ts";
import type { Bound, Direction, FigureRole, Quantity } from "./figure.ts";
import { scanMoves } from "./vocabulary.ts";

/** The first that fits wins, so "no more than" is not taken for "more than". */
const BOUNDS = ["atMost", "atLeast", "over", "under", "about"] as const;

function endingIn(bounds: readonly (typeof BOUNDS)[number][]): RegExp {
  const words = bounds.flatMap((bound) => [...english.BOUNDS[bound], ...japanese.BOUNDS[bound]]);
  return new RegExp(`(?<![a-z])${anyOf(words)}(?<!${anyOf(japanese.NOT_BOUNDS)}) ?$`, "i");
}

const HEDGE = endingIn(BOUNDS);
const BOUNDS_BEFORE = BOUNDS.map((bound) => [bound, endingIn([bound])] as const);
const BOUNDS_AFTER: [Bound, RegExp][] = [
  ["atMost", /^(?:以下|以内|を[超越]えな|を上回らな|(?: [a-z]+)? or (?:less|fewer|under|below|younger))/],
  ["atLeast", /^(?:以上|\+|-plus|を下回らな|(?: [a-z]+)? (?:or|and) (?:more|over|above|older|higher))/],
  ["over", /^(?:超|を(?:大きく|わずかに)?(?:[超越]え|超過|上回|突破)|強(?!\p{sc=Han})|余|あまり|台(?!\p{sc=Han}))/u],
  ["under", /^(?:未満|弱|足らず|を(?:大きく|わずかに)?(?:下回|割[りっ]|切[るっり])|に(?:満た|届か|達しな))/],
  ["about", /^(?:程度|前後|ほど|くらい|ぐらい|近[くい]|規模| or so)/],
];

/** Each length of time that an amount may be for: its English adverb, its other spellings after a slash, its Japanese. */
const PERIODS = [
  ["year", "annually|per annum|annual|yearly", "yr|年", "年[額間産収俸商]|毎年"],
  ["month", "monthly", "mo|月", "月[額間産収給商]|毎月"],
  ["week", "weekly", "週", "毎週"],
  ["day", "daily", "日", "日額|毎日|日[あ当]たり"],
  ["hour", "hourly", "hr|時", "時給|毎時"],
].map(([per, adverb, short, japanese]) => ({
  per,
  following: new RegExp(
    `^(?: [a-z]+)?(?: per [a-z]+)?(?: (?:per|an?|each|every) ${per}| (?:${adverb})\\b|/(?:${per}|${short}))`,
  ),
  leading: new RegExp(`(?:${japanese})(?:(?<=額)\\p{sc=Han}{1,6})?[はで]?$|(?<![#\\p{sc=Han}])(?:${short})に?$`, "u"),
  inLabel: new RegExp(`(?:per |/ ?)${per}|\\b(?:${adverb})\\b|${japanese}`, "i"),
}));

const BASELINE_BEFORE =
  /(?:\b(?:from|compared (?:with|to)|versus|vs\.?|against)(?: #+'s)? |(?:前年|前期|前月|前回|昨年|従来)(?:度|同[期月])?[の(])$/i;
const COMPARATIVE_AFTER =
  /^(?: [a-z]+)? (?:(more|greater|larger|longer|above(?! sea| ground))|fewer|less|smaller|shorter|below(?! sea| ground| zero| freezing))\b|^(?:(多[いくか]|高[いくか]|上回)|少な[いくか]|低[いくか]|下回)/;
const CHANGE_NOUN = new RegExp(`^${anyOf(english.CHANGE_NOUNS)}\\b`);
/** "Passed 100 million" is a bound, and "passed 12 laws" is not. */
const MILESTONE = { verb: /\b(?:passed|crossed) $/, digits: /^\d{1,2}0{2,}$/ };
/** In 全国平均の2,081円を上回る the figure is the yardstick's own, and so is "over 1,338 people" or "below 996.45". */
const YARDSTICK = {
  before: /(?:の|\p{sc=Han})$/u,
  after: /^を/,
  hedge: /^(?:over|above|below) $/i,
  digits: /\d{2}[1-9]$/,
};
const INCLUSIVE: Partial<Record<Bound, Bound>> = { over: "atLeast", under: "atMost" };
const CLAUSE_BREAK = /[;:。]|\b(?:while|whereas|but|although)\b/gi;

/** The length of time that a column's amounts are for: "Price per month", 年額. */
export function perInLabel(label: string): string | undefined {
  return PERIODS.find(({ inLabel }) => inLabel.test(label))?.per;
}

function balanceOf(before: string, after: string): Quantity["balance"] {
  if (
    /^(?:の|もの)(?:\p{sc=Han}{0,4}(?:赤字|損失)|マイナス)|^ (?:net |operating )?(?:loss|deficit)|^ below zero/u.test(
      after,
    )
  )
    return "loss";
  if (/^(?:の|もの)\p{sc=Han}{0,4}(?:黒字|利益)|^ (?:net |operating )?(?:profit|surplus)/u.test(after)) return "profit";
  const word =
    /(\blost|\bloss(?:es)?|deficit|赤字|損失)[^#,、]{0,14}$|(?:profit|surplus|黒字|利益)[^#,、]{0,14}$/i.exec(
      before.slice(-24),
    );
  return word ? (word[1] ? "loss" : "profit") : undefined;
}

function boundOf(before: string, after: string): Bound {
  const found = BOUNDS_AFTER.find(([, pattern]) => pattern.test(after));
  return (found ?? BOUNDS_BEFORE.find(([, pattern]) => pattern.test(before)))?.[0] ?? "exact";
}

function isYardstick({ value, scale }: Quantity, before: string, hedge: string, after: string): boolean {
  const digits = String(value / 10 ** scale).replace(".", "");
  return hedge
    ? YARDSTICK.hedge.test(hedge) && YARDSTICK.digits.test(digits)
    : YARDSTICK.before.test(before) && YARDSTICK.after.test(after);
}

type Movement = { direction?: Direction; role?: FigureRole };

/** Japanese puts the verb after the figure, and English a noun: 3%増, 52%に上昇, a 5% drop. */
function movementAfter(after: string): Movement | undefined {
  const comparative = COMPARATIVE_AFTER.exec(after);
  if (comparative) return { role: "change", direction: (comparative[1] ?? comparative[2]) ? "up" : "down" };
  const [move] = scanMoves(after);
  if (!move) return undefined;
  const [gap, { direction }] = [after.slice(0, move.start), move];
  if (/^ (?:annual |year-on-year )?$/.test(gap) && CHANGE_NOUN.test(after.slice(move.start)))
    return { direction, role: "change" };
  if (
    /^(?:\(約?#+\)|\))?(?:以上|超|程度|ほど|近く|前後|余り)?(?:の|も|ずつ|、)?(?:大幅[なに]?)?$/.test(gap) &&
    /^\W/.test(after.slice(move.start))
  )
    return { direction, role: "change" };
  return /^(?:に|へと?|まで|にまで)(?:大幅に|大きく)?$/.test(gap) ? { direction, role: "level" } : undefined;
}

/** English puts the verb first: fell 7%, rose by 4, grew to 52, an increase of 25%. */
function movementBefore(before: string): Movement | undefined {
  const clause = before.split(CLAUSE_BREAK).at(-1) ?? "";
  const move = scanMoves(clause).at(-1);
  if (!move) return undefined;
  const [gap, { direction }] = [clause.slice(move.end), move];
  if (/^[率幅額数]は$/.test(gap) || /^(?: [a-z]+ly| rate)?(?: was| is)? ?$|\bby $|^(?: rate)? of $/i.test(gap))
    return { direction, role: "change" };
  return /\bto $|^(?:の|し、|して、?|り、|って)$/.test(gap) ? { direction, role: "level" } : undefined;
}

/** What the words around a quantity say of it. In `text` every figure is masked, so that none is taken for a word. */
export function qualified(quantity: Quantity, text: string): Quantity {
  const hedged = text.slice(Math.max(0, quantity.start - 90), quantity.start);
  const after = text.slice(quantity.end, quantity.end + 30);
  const near = hedged.slice(-24);
  const hedge = HEDGE.exec(near)?.[0] ?? "";
  const before = hedged.slice(0, hedged.length - hedge.length);

  const isRangeMark = quantity.range !== undefined && hedge.startsWith("~");
  const isMilestone = MILESTONE.verb.test(before) && MILESTONE.digits.test(String(quantity.value));
  const stated =
    /\+|余/.test(quantity.text) || isMilestone ? "atLeast" : boundOf(hedge && !isRangeMark ? near : "", after);
  const bound = (isYardstick(quantity, before, hedge, after) && INCLUSIVE[stated]) || stated;
  const per = PERIODS.find(({ following, leading }) => following.test(after) || leading.test(before.slice(-10)))?.per;

  const isBaseline = BASELINE_BEFORE.test(before.slice(-24)) || /^(?:から|[とに]比[べ較]|より)/.test(after);
  const moved: Movement | undefined = isBaseline
    ? { role: "baseline" }
    : (movementAfter(after) ?? movementBefore(before + (/(?:above|below) $/.test(hedge) ? "to " : "")));
  const signed = quantity.negative ? "down" : before.endsWith("+") ? "up" : undefined;
  // "Growth of -2%" went down, whatever the word says; "rose to -2" did not.
  const direction = moved?.role === "level" ? moved.direction : (signed ?? moved?.direction);
  const phrase =
    bound === "exact" ? undefined : hedge + quantity.text + (/^(?:以[上下内]|未満|[超弱強])/.exec(after)?.[0] ?? "");
  const balance = moved?.role === "change" ? undefined : balanceOf(before, after);
  return {
    ...quantity,
    bound,
    per,
    phrase,
    balance,
    hedge:
      bound === "exact"
        ? undefined
        : {
            start: quantity.start - hedge.length,
            end: quantity.end + (BOUNDS_AFTER.map(([, pattern]) => pattern.exec(after)).find(Boolean)?.[0].length ?? 0),
          },
    isInFormula: /[-+] $/.test(before) && text.includes("="),
    role: quantity.role ?? moved?.role,
    direction: quantity.direction ?? direction,
  };
}
