import type { Place } from "./reading.ts";

export interface Reason {
  code: string;
  en: string;
  ja: string;
}

/** What a rule has against a statement. A fault refutes it; a doubt leaves it to the judge. */
export interface Objection {
  weight: "fault" | "doubt";
  reason: Reason;
  /** The source's words that show it. */
  place?: Place;
  /** Where the source gives the figure that the claim should have. */
  rival?: Place;
}

export function fault(reason: Reason, place?: Place): Objection {
  return { weight: "fault", reason, place };
}

export function doubt(reason: Reason, place?: Place): Objection {
  return { weight: "doubt", reason, place };
}

const LONGEST_MENTION = 120;

/** Every reason that the rules give, in both languages. The arguments are words of the claim or the source. */
const WORDS = {
  figure_not_found: (figure) => [`${figure} is not in the evidence`, `${figure} は根拠にありません`],
  figure_differs: (claimed, stated) => [
    `the source says ${stated}, not ${claimed}`,
    `出典は ${claimed} ではなく ${stated} としています`,
  ],
  figure_misplaced: (figure, owner, claimed) => [
    `the source says ${figure} for ${owner}, not for ${claimed}`,
    `出典の ${figure} は「${claimed}」ではなく「${owner}」のものです`,
  ],
  figure_unrelated: (figure) => [
    `${figure} is in the evidence, but seems to be said of something else`,
    `${figure} は根拠にありますが、別の事柄についての値のようです`,
  ],
  figure_from_input: (figure) => [
    `${figure} comes from the request, and the evidence does not confirm it`,
    `${figure} は依頼文にある値で、根拠では確認できません`,
  ],
  figure_overstated: (figure) => [
    `the source gives ${figure} only as a limit`,
    `出典は ${figure} を上限または下限として挙げているだけです`,
  ],
  direction_differs: (figure) => [
    `the source has ${figure} with the opposite sign or direction`,
    `出典では ${figure} の符号または増減の向きが逆です`,
  ],
  role_differs: (figure) => [
    `${figure} is a change in one text and a level in the other`,
    `${figure} が、変化の幅か水準かの点で出典と食い違っています`,
  ],
  per_differs: (figure) => [
    `the source gives ${figure} for another length of time`,
    `出典の ${figure} は別の期間あたりの値です`,
  ],
  movement_wrong: (from, to) => [
    `the move between ${from} and ${to} goes the other way`,
    `${from} と ${to} の間の増減の向きが逆です`,
  ],
  calculation_differs: (figure, calculation) => [
    `${figure} does not follow from the figures: ${calculation}`,
    `${figure} は計算と合いません: ${calculation}`,
  ],
  operand_not_found: (operand, calculation) => [
    `${operand} in the calculation ${calculation} is not in the evidence`,
    `計算 ${calculation} の ${operand} は根拠にありません`,
  ],
  calculation_failed: (request) => [`${request} could not be computed`, `${request} を計算できませんでした`],
  not_extreme: (claimed, other) => [
    `${claimed} does not hold that rank in the table: see ${other}`,
    `表では ${claimed} はその順位ではありません（${other} を参照）`,
  ],
  not_steady: (from, to) => [
    `the table goes the other way from ${from} to ${to}`,
    `表では ${from} から ${to} にかけて逆に動いています`,
  ],
  quotation_not_found: (quotation) => [
    `the quotation “${quotation}” is not in the evidence word for word`,
    `引用「${quotation}」は根拠の文言と一致しません`,
  ],
  link_not_found: (address) => [
    `the address ${address} is not among the sources`,
    `リンク ${address} は出典の中にありません`,
  ],
  name_not_found: (name) => [`the evidence does not name ${name}`, `「${name}」は根拠に出てきません`],
  name_differs: (claimed, stated) => [
    `the source says this of ${stated}, not of ${claimed}`,
    `出典がそう述べているのは「${claimed}」ではなく「${stated}」についてです`,
  ],
  names_swapped: (one, other) => [
    `the source has ${one} and ${other} the other way round`,
    `出典では「${one}」と「${other}」の関係が逆です`,
  ],
  negation_differs: () => [
    "one of the claim and the source is negated",
    "主張と出典とで、肯定と否定が食い違っています",
  ],
  opposite_word: (claimed, stated) => [
    `the source says “${stated}” where the claim says “${claimed}”`,
    `主張の「${claimed}」に当たる箇所が、出典では「${stated}」です`,
  ],
  wording_not_found: () => ["too few of its words are in the evidence", "文言を根拠の中に十分に確認できません"],
  sources_joined: () => [
    "its words come from several sources, and none says it alone",
    "複数の出典の語句をつないだ文で、単独でそう述べる出典はありません",
  ],
  other_language: () => [
    "the evidence is in another language, so the rules cannot compare the wording",
    "根拠が別の言語のため、ルールでは文言を照合できません",
  ],
  too_long: () => [
    "it is too long, or has too many figures, to be checked as one statement",
    "一つの文として検証するには、長すぎるか数値が多すぎます",
  ],
  no_evidence: () => ["there is no evidence for it", "根拠がありません"],
} satisfies Record<string, (...words: string[]) => [en: string, ja: string]>;

export function because(code: keyof typeof WORDS, ...words: string[]): Reason {
  const short = words.map((word) => (word.length > LONGEST_MENTION ? `${word.slice(0, LONGEST_MENTION)}…` : word));
  const [en, ja] = (WORDS[code] as (...words: string[]) => [string, string])(...short);
  return { code, en, ja };
}
