import type { Claim } from "../../core/result.ts";

const STANDINGS = ["supported", "unchecked", "opinion", "unsupported", "removed"] as const;

/** What a reader needs to know of a claim, in one word. */
export type Standing = (typeof STANDINGS)[number];

/** A sign for each standing, so that none is told by colour alone. */
export const SIGNS: Record<Standing, string> = {
  supported: "✓",
  unchecked: "?",
  opinion: "◇",
  unsupported: "×",
  removed: "−",
};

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
