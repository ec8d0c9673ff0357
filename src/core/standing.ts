import { inLanguage } from "./language.ts";
import type { Claim } from "./result.ts";

const STANDINGS = ["supported", "unchecked", "opinion", "unsupported", "removed"] as const;

/** What a reader needs to know of a claim, in one word. */
export type Standing = (typeof STANDINGS)[number];

/** The standings that a reader should look into. */
export const DOUBTFUL: readonly Standing[] = ["unchecked", "unsupported", "removed"];

/** A sign for each standing, so that none is told by colour alone. */
export const SIGNS: Record<Standing, string> = {
  supported: "✓",
  unchecked: "?",
  opinion: "◇",
  unsupported: "×",
  removed: "−",
};

export const STANDING_NAMES: Record<"en" | "ja", Record<Standing, string>> = {
  en: {
    supported: "Supported",
    unchecked: "Unconfirmed",
    opinion: "Opinion",
    unsupported: "Unsupported",
    removed: "Removed",
  },
  ja: { supported: "裏付けあり", unchecked: "未確認", opinion: "見解", unsupported: "裏付けなし", removed: "削除" },
};

/** The marks that a text carries after a fact that is unchecked, and after a quotation that is translated. */
export const UNCONFIRMED = { en: " (unconfirmed)", ja: "（未確認）" };
export const TRANSLATED = { en: " (translated)", ja: "（訳）" };

/** The mark after a key finding that several sources bear out. */
export function corroborated(count: number, lang: string): string {
  return inLanguage(lang, { en: ` (${count} independent sources)`, ja: `（独立した出典 ${count} 件）` });
}

/** Any of those marks, and the sign that a Word file has after an opinion. None is part of the sentence. */
export const MARKS =
  / \((?:unconfirmed|translated|\d+ independent sources)\)|（(?:未確認|訳|独立した出典 \d+ 件)）|\u00a0◇/g;

/** Spaces in place of the marks keep the offsets, by which claims are found. */
export function withMarksBlanked(text: string): string {
  return text.replace(MARKS, (mark) => " ".repeat(mark.length));
}

export function standingOf({ span, status, kind }: Claim): Standing {
  if (!span) return "removed";
  return kind === "opinion" && status === "unchecked" ? "opinion" : status;
}

/** The claims of each standing. `supported` is there even with none, as that is worth knowing. */
export function tally(claims: readonly Claim[]): { standing: Standing; claims: Claim[] }[] {
  if (claims.length === 0) return [];
  return STANDINGS.map((standing) => ({
    standing,
    claims: claims.filter((claim) => standingOf(claim) === standing),
  })).filter((group) => group.claims.length > 0 || group.standing === "supported");
}

export function countClaims(claims: readonly Claim[]): Record<Standing, number> {
  const counts = { supported: 0, unchecked: 0, opinion: 0, unsupported: 0, removed: 0 };
  for (const claim of claims) counts[standingOf(claim)]++;
  return counts;
}

/** "12 supported, 0 unsupported, 1 unconfirmed, 2 opinions". A report removes its unsupported claims, and says so instead. */
export function describeCounts(counts: Partial<Record<Standing, number>>, lang: string): string {
  const shown: Standing[] = ["supported", counts.removed ? "removed" : "unsupported", "unchecked", "opinion"];
  const phrases = shown.map((standing) => {
    const count = counts[standing] ?? 0;
    const name = inLanguage(lang, STANDING_NAMES)[standing];
    const plural = standing === "opinion" && count !== 1 ? "s" : "";
    return inLanguage(lang, { en: `${count} ${name.toLowerCase()}${plural}`, ja: `${name} ${count}` });
  });
  return phrases.join(inLanguage(lang, { en: ", ", ja: "、" }));
}
