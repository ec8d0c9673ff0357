import type { Line } from "../line.ts";
import type { Place, SourceLine } from "../reading.ts";
import { because, doubt, type Objection, type Reason } from "../reasons.ts";
import { MOVE_TERMS, spelled, type Word } from "../words.ts";
import { differsByNegation } from "./negation.ts";

const OPPOSITES = [
  "before/after",
  "open(?:s|ed)/clos(?:es|ed)",
  "won|wins?/lost|loses?",
  "approved|accepted|adopted/rejected",
  "allow(?:s|ed)|permit(?:s|ted)/ban(?:s|ned)|prohibit(?:s|ed)",
  "support(?:s|ed)/oppos(?:es|ed)",
  "bought|buys/sold|sells",
  "imports?|imported/exports?|exported",
  "profits?|surplus/loss(?:es)?|deficit",
  "largest|biggest|highest/smallest|lowest",
  "larger|bigger/smaller",
  "faster/slower",
  "better|improved/worse|worsened",
  "oldest/youngest|newest",
  "maximum/minimum",
  "north(?:ern)?/south(?:ern)?",
  "east(?:ern)?/west(?:ern)?",
  "黒字|利益/赤字|損失",
  "輸出/輸入",
  "賛成|可決|承認/反対|否決|却下",
  "開始|開業|開店|再開/終了|廃業|閉店|閉鎖|中止|廃止",
  "成功|勝利/失敗|敗北",
  "改善/悪化",
  "最[高大多]/最[低小少]",
  "上回/下回",
  "買収|購入/売却",
  "許可/禁止",
  "高[いくか]/[低安][いくか]",
  "多[いくか]/少な[いくか]",
  "男性/女性",
  "の上[にをで]/の下[にをで]",
  "白[いく]/黒[いく]",
].map(
  (pair) =>
    pair.split("/").map((words) => new RegExp(/^[a-z]/.test(words) ? `\\b(?:${words})\\b` : words, "i")) as [
      RegExp,
      RegExp,
    ],
);

const NOUN = /[\p{sc=Han}\p{sc=Katakana}ーA-Za-z・]{1,30}/u.source;
const NOUN_WITH_PARTICLE = new RegExp(`(${NOUN})(?:さん)?(は|が|を|に|の|より|から|へ|まで|で)`, "gu");
const LIKE_A_NAME = /^[\p{sc=Katakana}ーA-Z・]+$|.[都道府県市区町村国社氏駅店港島湾川山行]$|大学$|電機$|工業$|工場$/u;
const PASSIVE = /\bby\b|[さらわかた]れ[たてるま]/;
/** How much of the rest of a claim one line must hold before a different name in it matters. */
const SAME_STATEMENT = 0.7;

function opposite(claim: Line, lines: readonly Line[]): Reason | undefined {
  const [nearest] = lines as [Line];
  for (const [one, other] of [
    [MOVE_TERMS.up, MOVE_TERMS.down],
    [MOVE_TERMS.down, MOVE_TERMS.up],
  ] as const) {
    const isReversed = claim.terms.has(one) && !claim.terms.has(other) && nearest.terms.has(other);
    if (isReversed && !lines.some(({ terms }) => terms.has(one)))
      return because("opposite_word", spelled(claim, [one]) || one, spelled(nearest, [other]) || other);
  }
  if ([...claim.terms].filter((term) => nearest.terms.has(term)).length < claim.terms.size / 2) return undefined;
  for (const [one, other] of OPPOSITES.flatMap((pair) => [pair, pair.toReversed()]) as [RegExp, RegExp][]) {
    const claimed = one.exec(claim.text)?.[0];
    const stated = claimed && !other.test(claim.text) && other.exec(nearest.text)?.[0];
    // A source may write a loss as a minus sign.
    const says = ({ text }: Line): boolean => one.test(text) || (one.test("赤字 loss") && /[▲△]/.test(text));
    if (stated && !lines.some(says)) return because("opposite_word", claimed, stated);
  }
  return undefined;
}

interface Name {
  text: string;
  terms: string[];
  /** The words on either side of it. */
  before?: Word;
  after?: Word;
  start: number;
  end: number;
}

/** Runs of capitalised words. The first word of a sentence counts, since a subject is what most often differs. */
function namesOf({ text, words }: Line): Name[] {
  const names: Name[] = [];
  for (const [index, { term, start, end }] of words.entries()) {
    if (!/\p{Lu}/u.test(text[start] ?? "")) continue;
    const last = names.at(-1);
    const name = last?.end === start - 1 ? last : { text: "", terms: [], before: words[index - 1], start, end };
    if (name !== last) names.push(name);
    name.terms.push(term);
    Object.assign(name, { end, text: text.slice(name.start, end), after: words[index + 1] });
  }
  return names;
}

const isSame = (a: Name, b: Name): boolean =>
  a.terms.every((term) => b.terms.includes(term)) || b.terms.every((term) => a.terms.includes(term));

/** Two names in a row with the words that relate them: "A bought B". */
function relations(line: Line): { from: Name; to: Name; link: string[]; passive: boolean }[] {
  return namesOf(line).flatMap((from, index, names) => {
    const to = names[index + 1];
    const gap = line.text.slice(from.end, to?.start);
    if (!to || /[,;]|\b(?:and|with|of)\b/.test(gap)) return [];
    const link = line.words.filter(({ start }) => start >= from.end && start < to.start).map(({ term }) => term);
    return [
      { from, to, link: [...link, ...(gap.match(/\b(?:than|to|before|after)\b/g) ?? [])], passive: PASSIVE.test(gap) },
    ];
  });
}

function nounsOf({ text }: Line): { noun: string; particle: string; next: string }[] {
  return [...text.matchAll(NOUN_WITH_PARTICLE)].map(({ 0: whole, 1: noun = "", 2: particle = "", index }) => ({
    noun,
    particle: particle === "は" ? "が" : particle,
    next: text
      .slice(index + whole.length, index + whole.length + 3)
      .replace("、", "")
      .slice(0, 2),
  }));
}

function swapped(claim: Line, line: Line): Reason | undefined {
  const stated = relations(line);
  for (const { from, to, link, passive } of relations(claim)) {
    const alike = stated.filter((other) => other.link.some((term) => link.includes(term)));
    const runs = (a: Name, b: Name): boolean =>
      alike.some((other) =>
        other.passive === passive
          ? isSame(other.from, a) && isSame(other.to, b)
          : isSame(other.from, b) && isSame(other.to, a),
      );
    if (runs(to, from) && !runs(from, to)) return because("names_swapped", from.text, to.text);
  }
  if (PASSIVE.test(claim.text) !== PASSIVE.test(line.text)) return undefined;
  const roles = new Set(nounsOf(line).map(({ noun, particle }) => noun + particle));
  const moved = nounsOf(claim).filter(({ noun, particle }) => particle !== "の" && !roles.has(noun + particle));
  for (const a of moved) {
    const b = moved.find(({ noun, particle }) => roles.has(a.noun + particle) && roles.has(noun + a.particle));
    if (b) return because("names_swapped", a.noun, b.noun);
  }
  return undefined;
}

/** The line says what the claim says, but with another name in the same place. */
function substituted(claim: Line, { line, source }: Place): Reason | undefined {
  const holds = ({ terms, background }: SourceLine, term: string): boolean => terms.has(term) || background.has(term);
  const saysTheRest = (name: string): boolean => {
    const rest = claim.words.filter(({ start, end }) => !name.includes(claim.text.slice(start, end)));
    return rest.filter(({ term }) => holds(line, term)).length >= SAME_STATEMENT * rest.length;
  };
  const strangers = namesOf(line).filter(({ terms }) => !terms.every((term) => claim.terms.has(term)));
  for (const name of namesOf(claim).filter(({ terms }) => !terms.every((term) => holds(line, term)))) {
    const other = strangers.find(
      ({ before, after }) => before?.term === name.before?.term && after?.term === name.after?.term,
    );
    const isInitials = (short: Name, long: Name): boolean => short.text === long.text.replace(/[^A-Z]/g, "");
    if (other && !isInitials(name, other) && !isInitials(other, name) && saysTheRest(name.text))
      return because("name_differs", name.text, other.text);
  }
  const others = nounsOf(line).filter(({ noun }) => !claim.text.includes(noun));
  for (const { noun, particle, next } of nounsOf(claim)) {
    if (line.text.includes(noun) || line.background.has(noun.slice(0, 2)) || line.background.has(noun)) continue;
    const other = others.find((one) => one.particle === particle && one.next === next && !noun.includes(one.noun));
    const isSubjectElsewhere = source.lines.some(({ text }) => text.startsWith(noun));
    const isName = other && ([noun, other.noun].every((one) => LIKE_A_NAME.test(one)) || isSubjectElsewhere);
    if (other && isName && saysTheRest(noun)) return because("name_differs", noun, other.noun);
  }
  return undefined;
}

/** Shared words can hide a different meaning: a negation, an opposite, names that changed places. */
export function checkContrast(claim: Line, places: readonly Place[]): Objection | undefined {
  const shared = ({ line }: Place): number => [...claim.terms].filter((term) => line.terms.has(term)).length;
  const ranked = places.filter(({ line }) => !line.isTitle).sort((a, b) => shared(b) - shared(a));
  const [nearest] = ranked;
  if (!nearest || claim.cells) return undefined;
  const [line, ...others] = ranked.map((place) => place.line) as [SourceLine, ...SourceLine[]];
  if (differsByNegation(claim, line, others)) return doubt(because("negation_differs"), nearest);
  if (line.cells) return undefined;
  const reason = opposite(claim, [line, ...others]) ?? swapped(claim, line) ?? substituted(claim, nearest);
  return reason && doubt(reason, nearest);
}
