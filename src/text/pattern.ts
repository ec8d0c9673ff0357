/** The source of a regular expression that matches just this text. */
export function literally(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}

/** The source of a group that matches any word of the lists, the longest first. */
export function anyOf(...lists: (readonly string[])[]): string {
  const words = lists.flat().sort((a, b) => b.length - a.length);
  return `(?:${words.map(literally).join("|")})`;
}
