import { message } from "../../core/messages.ts";

export const noDraftAccepted = message("no_draft_accepted", {
  en: () => "No draft was accepted within the bound. This is the best one; history.md has the critiques.",
  ja: () => "上限までに合格した下書きはありませんでした。最良のものを示します。講評は history.md にあります。",
});

export const criterionUnmet = message<{ criterion: string }>("criterion_unmet", {
  en: ({ criterion }) => `Criterion not met: ${criterion}`,
  ja: ({ criterion }) => `満たせなかった条件: ${criterion}`,
});
