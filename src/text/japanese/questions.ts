/** Words that make a clause a question. */
export const INTERROGATIVES = "なぜ どうして どう どの いつ どこ いくら 何 誰".split(" ");

/** Words that join a second question to the first. */
export const JOINERS = "また そして さらに それから".split(" ");

/** Nouns that ask something, and that と may join to another: 理由と効果. */
export const ASKING_NOUNS = "理由 原因 経緯 背景".split(" ");

/** Words by which a question refers to the subject of an earlier one. */
export const PRONOUNS = "それ その これ この そこ 彼".split(" ");
