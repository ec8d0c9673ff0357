// The scorers import nothing from src/: a fault in the verifier must not be able to hide itself.

/** The words that a reader is given, less references, citation marks, list numbers and markup. Headings keep a "#". */
export function bodyOf(markdown: string): string {
  return markdown
    .normalize("NFKC")
    .replace(/^(#+ |\*\*)?(references|sources|出典|参考文献)(:|\*)*\s*$[\s\S]*/im, "")
    .replace(/^\[\^\w+\]:.*$/gm, "")
    .replace(/^```[\s\S]*?^```/gm, "")
    .replace(/!\[.*?\]\(.*?\)/g, "")
    .replace(/\[(\^|E)?\d+([,、\s-]+E?\d+)*\]|\b(passage|source|document) \d+\b/gi, "")
    .replace(/\((unconfirmed|未確認)\)/g, "")
    .replace(/^\*[^*\n]+\*$/gm, "")
    .replace(/^[ \t]*(#+ )?(?:\d+[.)] |[-*>] )/gm, "$1")
    .replace(/\\(?=[\p{P}\p{S}])|[*`]/gu, "");
}

/** The body as one line, without its headings. */
export function proseOf(markdown: string): string {
  return bodyOf(markdown).replace(/^#.*$/gm, "").replace(/\s+/g, " ").trim();
}

/** The start of a text. A Japanese character takes two columns, as it says about twice as much. */
export function opening(prose: string, columns: number): string {
  let [used, length] = [0, 0];
  for (const character of prose) {
    used += character >= "\u3000" ? 2 : 1;
    if (used > columns) break;
    length += character.length;
  }
  // A word or number cut in half could read as another.
  return prose.slice(0, length + (/^[\w,.]*/.exec(prose.slice(length))?.[0].length ?? 0));
}

function tokens(text: string): string {
  const words = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\d),(?=\d{3})/g, "")
    .match(/\d+(?:\.\d+)?|\p{Script=Latin}+|\p{L}/gu);
  return (words ?? []).filter((word) => !/^(a|an|the)$/.test(word)).join(" ");
}

/** Whole words and whole numbers, whatever their case, width, punctuation and articles. */
export function contains(text: string, phrase: string): boolean {
  const sought = tokens(phrase);
  return sought !== "" && ` ${tokens(text)} `.includes(` ${sought} `);
}
