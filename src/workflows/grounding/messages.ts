import { message } from "../../core/messages.ts";

export const sentencesRemoved = message<{ count: number }>("sentences_removed", {
  en: ({ count }) =>
    `${count === 1 ? "1 sentence" : `${count} sentences`} could not be confirmed and left the text. The HTML report gives the reasons.`,
  ja: ({ count }) => `裏付けの取れない ${count} 文を本文から除きました。理由は HTML レポートにあります。`,
});
