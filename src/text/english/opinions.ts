// The wording that sets an opinion or advice apart from a report of fact.

/** Inference, outlook and advice. */
export const OPINION = [
  /\b(?:should|ought to|might|could|would|(?:un)?likely|probably|perhaps|arguably|presumably|advisable|worth \w+ing)\b/,
  /\b(?:suggests?|suggesting|impl(?:y|ies)|(?:seems?|appears?) (?:to|that)|points? to(?! \W?\d)|(?:we|I) (?:recommend|expect|believe|think|conclude|advise)|is recommended)\b/,
  /^(?:(?:For|If|Where) [^,]{1,80}, )?(?:choose|pick|prefer|avoid|opt for) /,
  /^(?:consider|overall|in (?:short|sum|summary|conclusion)|taken together|on balance|therefore|the outlook)\b|\bremains to be seen\b/,
];

/** In lower case only, since "May" is a month. */
export const MAY = /\bmay [a-z]/;

export const ADVICE = /\b(?:should|ought to|would do well|(?:we|I) (?:recommend|advise))\b/;

/** Words of a heading under which advice stands. */
export const ADVISING_HEADING = /recommend|next steps|action items|what to do/;

/** What an instruction lacks: a subject with its finite verb. */
export const REPORTS =
  /^(?:The|An?|It|They|This|These|In)\b|^[^,:;]{0,200}\b(?:is|are|was|were|has|have|had)\b|^(?:\S+ ){1,3}[a-z]+ed\b/;
