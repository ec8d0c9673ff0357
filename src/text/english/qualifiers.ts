import { wordsIn } from "../pattern.ts";

/** Words that take a statement back, limit it or explain it. */
export const QUALIFIERS = {
  negation: "no not never neither nor none without cannot false untrue myth denied denies rejected wrongly incorrect",
  possibility: "may might could possibly perhaps",
  hedge: `can will would should likely unlikely probably reportedly allegedly supposedly apparently seems appears suggests
    recommend recommends recommended estimate estimated estimates proposed proposal provisional preliminary unconfirmed`,
  forecast: `expect expects expected expecting anticipates anticipated forecast forecasts projects projected predicts
    predicted plans planned intends aims targets guidance`,
  condition: "if unless assuming",
  limit: "provided providing subject pending depending except excluding only until once when where",
  attribution: "according said says say claimed claims argued argues believes believe alleged alleges told",
  concession: "but although though however yet",
  cause: "because due owing caused cause causes thanks driven",
};

/** What opens a phrase that may stand at either end of its sentence. */
export const PREPOSITIONS = wordsIn("in on at during since after before by for from over under with between as");

export const ARTICLES = ["a", "an", "the"];

/** What a writer puts before a figure that is rounded. */
export const ROUGHLY = ["about", "around", "approximately", "roughly", "some"];
