import type { Line } from "../line.ts";

const ENGLISH =
  /\b(?:not(?! (?:only|just|more than|less than|exceed))(?<! or not)|no(?!\.| (?:more|less|fewer) than| matter)|never|neither|nor|none|nobody|nothing|without|cannot|hardly|unable|(?:fail|refus|declin)(?:e|ed|es|s|ing)? to(?= [a-z])(?! about| around| just| nearly)|den(?:y|ies|ied)|(?:false|untrue|myth) that|yet to|lack(?:s|ed|ing)?)\b|n't\b/gi;
const JAPANESE =
  /(?<![少危]|だけで|だけでは|ばかりで|間も|まも|かもしれ|ければ(?:なら|いけ|なり)|に[ほ他]かなら|すぎ|過ぎ|[超越]え|に満た|\d.{0,2}に届か|しか.{0,6})(?:[な無](?:い(?!か[」。])|かっ|く(?!な))|ません|(?<![必まわい])ず(?![つれか]))|否定/g;
const PREFIX = /(?<!\p{sc=Han})[未不非無](?!来|常|料|線|動産|満)(?=\p{sc=Han})/gu;
const NEAR_COPY = 0.85;
const REACH = { words: 3, before: 12, after: 40 };

/** For each negation of a line, the terms that it governs, the nearest first. */
function negations({ text, words }: Line): string[][] {
  const governed: string[][] = [];
  for (const { 0: mark, index } of text.matchAll(ENGLISH)) {
    const rest = text.slice(index + mark.length, index + mark.length + 200);
    const isClause = /^.{0,16}\bthat\b/.test(mark.slice(-5) + rest);
    const end = index + mark.length + Math.min(isClause ? 200 : REACH.after, `${rest},`.search(/[,;:]|\bbut\b/));
    const following = words.filter(({ start }) => start >= index + mark.length && start < end);
    governed.push(following.slice(0, isClause ? undefined : REACH.words).map(({ term }) => term));
  }
  for (const { index } of text.matchAll(JAPANESE)) {
    const preceding = words.filter(({ end }) => end <= index && end > index - REACH.before);
    governed.push(
      preceding
        .slice(-REACH.words)
        .map(({ term }) => term)
        .reverse(),
    );
  }
  for (const { index } of text.matchAll(PREFIX)) governed.push([text.slice(index + 1, index + 3)]);
  return governed;
}

function affirms(line: Line, scope: readonly string[]): boolean {
  const negated = new Set(negations(line).flat());
  const affirmed = scope.filter((term) => line.terms.has(term) && !negated.has(term));
  return affirmed.length > 0 && (affirmed[0] === scope[0] || affirmed.length * 2 > scope.length);
}

/** Whether the claim denies what its nearest line affirms, or the other way round. `others` also bear on it. */
export function differsByNegation(claim: Line, nearest: Line, others: readonly Line[]): boolean {
  const [claimed, stated] = [negations(claim), negations(nearest)];
  const elsewhere = others.flatMap(negations);
  const overlap = [...claim.terms].filter((term) => nearest.terms.has(term)).length / claim.terms.size;
  const unmatched = (scopes: string[][], against: string[][]): string[][] =>
    scopes.filter((scope) => !against.some((other) => other.some((term) => scope.includes(term))));
  const adds = unmatched(claimed, [...stated, ...elsewhere]).some((scope) => affirms(nearest, scope));
  const drops = unmatched(stated, claimed).some(
    (scope) => affirms(claim, scope) && ![nearest, ...others].some((line) => affirms(line, scope.slice(0, 1))),
  );
  // Where both deny something, different scopes are mostly a matter of phrasing.
  if (claimed.length > 0 && stated.length > 0) return overlap >= NEAR_COPY && (adds || drops);
  if (claimed.length > 0) return adds || (elsewhere.length === 0 && overlap >= 1 / 2);
  return drops || (stated.length > 0 && [...nearest.terms].filter((term) => !claim.terms.has(term)).length <= 1);
}
