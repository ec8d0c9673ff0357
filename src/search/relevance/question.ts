const ASKS = /[?？]|^(?:wh|how)|\bwh(?:at|o|ich)\b|[何誰]|いつ|どこ|[はか]。?$/i;
const ASKS_FOR_AN_ACCOUNT =
  /\bwhy\b|\bhow (?!many|much|long|old|far|often)|\b(?:explain|describe|compare|summar|overview|happened|changed)|なぜ|どうして|どのよう|どう[なしい変]|理由|原因|経緯|背景|について|教えて|まとめ|比較/i;

/** What a kind of question looks like, and what a sentence that answers it tends to hold. */
const EXPECTATIONS: [question: RegExp, answer: RegExp][] = [
  [
    /\bhow (?:many|much|long|old|far|large|big)\b|\bpercent|いくつ|いくら|何[人個回件台円歳%％]|どの?れ?[くぐ]らい/i,
    /(?<![\d,.])(?!(?:1\d|20)\d\d\b)\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|hundred|thousand|million)\b/i,
  ],
  [
    /^when\b|\bwhen (?:did|was|were|is|will)\b|\b(?:what|which) (?:year|date)|いつ|何[年月日]/i,
    /\b(?:1\d|20)\d\d|\d[年月]|century|世紀/,
  ],
  [
    /\bwhy\b|\bcaus|\breason|なぜ|どうして|理由|原因|要因/i,
    /\b(?:why|because|due to|owing to|caus|reason|result|led to|so that|in order to|blame|driven by)|ため|理由|原因|要因|により|ことから|背景/i,
  ],
  [
    /\bchang|\beffects?\b|\bimpact|変わ|変化|効果|影響/i,
    /\b(?:chang|fell|rose|grew|dropp|increas|decreas|reduc|instead of|no longer|effect|impact)|効果|影響|変わ|下が|上が|増え|減っ|増加|減少|になった/i,
  ],
];
const DEFINES = /\b(?:is|are|was) an? |とは、/;

const NEXT_CLAUSE =
  /(?<=[?？])\s*(?=\S)|,? and (?=(?:what|why|how|when|where|who|which)\b)|(?<=(?:なぜ|どうして|いつ|どこ|[何誰]).*)、(?=なぜ|どう|どの|いつ|どこ|[何誰])|(?<=理由|原因|経緯|背景)と、?(?!は|し|な)/i;
const MOST_CLAUSES = 3;

/** "Why did it close, and what changed?" asks two things. */
export function clausesOf(question: string): string[] {
  const clauses = question.slice(0, 1000).split(NEXT_CLAUSE);
  return clauses.length > 1 && clauses.length <= MOST_CLAUSES ? clauses : [question];
}

/** A narrow question asks for one fact. A broad one asks for an account of something, or is a bare topic. */
export function breadthOf(question: string): "narrow" | "broad" {
  return ASKS_FOR_AN_ACCOUNT.test(question) || !ASKS.test(question) ? "broad" : "narrow";
}

export function asksOneThing(question: string): boolean {
  return breadthOf(question) === "narrow" && clausesOf(question).length === 1;
}

/** Patterns that an answer is likely to match: a figure for "how many", a date for "when", a cause for "why". */
export function marksOfAnAnswer(question: string): RegExp[] {
  const marks = EXPECTATIONS.filter(([kind]) => kind.test(question)).map(([, answer]) => answer);
  return marks.length === 0 && (!ASKS.test(question) || /とは|について/.test(question)) ? [DEFINES] : marks;
}
