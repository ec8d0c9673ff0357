import { type Around, boundOf, hedgeEnding } from "./bounds.ts";
import type { Quantity } from "./figure.ts";
import { movementOf } from "./movement.ts";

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

const LOSS_AFTER =
  /^(?:の|もの)(?:\p{sc=Han}{0,4}(?:赤字|損失)|マイナス)|^ (?:net |operating )?(?:loss|deficit)|^ below zero/u;
const PROFIT_AFTER = /^(?:の|もの)\p{sc=Han}{0,4}(?:黒字|利益)|^ (?:net |operating )?(?:profit|surplus)/u;
const BALANCE_BEFORE = /(?:(?<loss>\blost|\bloss(?:es)?|deficit|赤字|損失)|profit|surplus|黒字|利益)[^#,、]{0,14}$/i;

/** The length of time that a column's amounts are for: "Price per month", 年額. */
export function perInLabel(label: string): string | undefined {
  return PERIODS.find(({ inLabel }) => inLabel.test(label))?.per;
}

function balanceOf({ before, after }: Around): Quantity["balance"] {
  if (LOSS_AFTER.test(after)) return "loss";
  if (PROFIT_AFTER.test(after)) return "profit";
  const word = BALANCE_BEFORE.exec(before.slice(-24));
  return word ? (word.groups?.loss ? "loss" : "profit") : undefined;
}

function perOf({ before, after }: Around): string | undefined {
  return PERIODS.find(({ following, leading }) => following.test(after) || leading.test(before.slice(-10)))?.per;
}

function textAround({ start, end }: Quantity, text: string): Around {
  const hedged = text.slice(Math.max(0, start - 90), start);
  const hedge = hedgeEnding(hedged);
  return { before: hedged.slice(0, hedged.length - hedge.length), hedge, after: text.slice(end, end + 30) };
}

/** What the words around a quantity say of it. In `text` every figure is masked, so that none is taken for a word. */
export function qualified(quantity: Quantity, text: string): Quantity {
  const around = textAround(quantity, text);
  const { role, direction } = movementOf(quantity, around);
  return {
    ...quantity,
    ...boundOf(quantity, around),
    per: perOf(around),
    balance: role === "change" ? undefined : balanceOf(around),
    isInFormula: /[-+] $/.test(around.before) && text.includes("="),
    role: quantity.role ?? role,
    direction: quantity.direction ?? direction,
  };
}
