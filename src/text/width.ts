const VARIANTS = /[！-～\u3000−‐‑‒￥￡’‘]/g;
const OTHERS: Record<string, string> = { "\u3000": " ", "￥": "¥", "￡": "£", "’": "'", "‘": "'" };

/** Full-width letters, digits and signs as ASCII. Unlike NFKC it keeps the length, so offsets hold for the original. */
export function foldWidth(text: string): string {
  return text.replace(VARIANTS, (char) =>
    char >= "！" && char <= "～" ? String.fromCharCode(char.charCodeAt(0) - 0xfee0) : (OTHERS[char] ?? "-"),
  );
}
