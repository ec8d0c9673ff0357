import { expect, test } from "vitest";
import { isSettled, rankByWords } from "./words.ts";

const QUESTION = "Who founded Norda?";
const source = { uri: "text:norda", title: "Norda" };
const settles = (passages) => isSettled(QUESTION, rankByWords(QUESTION, passages));

test("a passage that holds the whole question spares the encoders", () => {
  expect(settles([{ source, text: "It was founded by two potters." }])).toBe(true);
});

test("a long section whose heading holds it does not", () => {
  const texts = ["It moved to Leeds.", "It hired more staff.", "It built a second kiln."];
  expect(settles(texts.map((text) => ({ source, heading: "Founding", text })))).toBe(false);
});
