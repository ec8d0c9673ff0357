// A quick first look, since every character of every source passes here.
const MAYBE_UNSEEN = /[^\t\n -~\xa0-\xac\xae-\u200a\u2010-\ud7ff\uff00-\uffff]/;

/** Drops what no reader sees and what a database or a model's service may refuse: lone surrogates, control codes. */
export function cleanText(text: string): string {
  return MAYBE_UNSEEN.test(text) ? text.replace(/[\p{Cs}\u00ad\u200b\ufeff]|(?![\t\n])\p{Cc}/gu, "") : text;
}

/** For text that was cut by length: drops the half of a character that the cut may have left at its end. */
export function withoutHalfCharacter(text: string): string {
  return text.replace(/[\ud800-\udbff]$/, "");
}
