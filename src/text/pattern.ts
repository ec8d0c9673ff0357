/** The source of a regular expression that matches just this text. */
export function literally(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}

/** The source of a group that matches any word of the lists, the longest first. */
export function anyOf(...lists: (readonly string[])[]): string {
  const words = lists.flat().sort((a, b) => b.length - a.length);
  return `(?:${words.map(literally).join("|")})`;
}

/** The source of a regular expression that matches any of the patterns. Their flags are not kept. */
export function either(...patterns: RegExp[]): string {
  return patterns.map(({ source }) => source).join("|");
}

/** A word list, written with spaces or line breaks between its words. */
export function wordsIn(list: string): string[] {
  return list.trim().split(/\s+/);
}
