import { wordsIn } from "../pattern.ts";

/** Words that make a clause a question. */
export const INTERROGATIVES = wordsIn("なぜ どうして どう どの いつ どこ いくら 何 誰");

/** Words that join a second question to the first. */
export const JOINERS = wordsIn("また そして さらに それから");

/** Nouns that ask something, and that と may join to another: 理由と効果. */
export const ASKING_NOUNS = wordsIn("理由 原因 経緯 背景");

/** Words by which a question refers to the subject of an earlier one. */
export const PRONOUNS = wordsIn("それ その これ この そこ 彼");
