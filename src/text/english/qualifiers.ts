/** Words that take a statement back or limit it. Whoever leaves one out says something else. */
export const QUALIFIERS = {
  negation: "no not never neither nor none without cannot false untrue myth denied denies rejected wrongly incorrect",
  hedge: `may might could would should likely unlikely possibly probably perhaps reportedly allegedly supposedly apparently
    expected estimate estimated estimates forecast forecasts projected plan plans planned proposed proposal target
    provisional preliminary unconfirmed`,
  condition:
    "if unless provided providing assuming subject pending depending except excluding only until once when where",
  attribution: "according said says say claimed claims argued argues believes believe alleged alleges told",
  concession: "but although though however yet",
};

/** What opens a phrase that may stand at either end of its sentence. */
export const PREPOSITIONS = "in on at during since after before by for from over under with between as".split(" ");

export const ARTICLES = ["a", "an", "the"];

/** What a writer puts before a figure that is rounded. */
export const ROUGHLY = ["about", "around", "approximately", "roughly", "some"];
