import { expect, test } from "vitest";
import { WORKFLOWS } from "../../src/core/choices.ts";
import { propose } from "./propose.ts";

const nothing = { hasDocuments: false, hasTables: false, offered: WORKFLOWS };
const SITUATIONS = {
  nothing,
  "a document": { ...nothing, hasDocuments: true },
  "a table": { ...nothing, hasTables: true },
  "a document with a table": { ...nothing, hasDocuments: true, hasTables: true },
  "no model": { ...nothing, hasDocuments: true, offered: ["research", "analyze", "ask", "check"] },
  "a report": { ...nothing, earlier: "research", offered: [...WORKFLOWS, "revise"] },
  "an analysis": { ...nothing, earlier: "analyze", offered: [...WORKFLOWS, "revise"] },
};

test.for([
  ["", "nothing", "research"],
  ["What limits the life of solid-state batteries?", "nothing", "research"],
  ["Write a report on tidal power in 2024.", "nothing", "research"],
  ["Chart Japan's population since 1950.", "nothing", "analyze"],
  ["", "a table", "analyze"],
  ["一番売れた店は？", "a table", "analyze"],
  ["Average fare by route", "a document with a table", "analyze"],
  ["Who signed it?", "a document with a table", "ask"],
  ["この契約の満了日はいつ？", "a document", "ask"],
  ["Why did traffic fall?", "a document", "research"],
  ["2023年の電動化について調べてください。", "a document", "research"],
  ["Draft a letter to the shareholders", "a document", "write"],
  ["Draft a letter to the shareholders", "no model", "research"],
  ["Please check this: The pier cost ¥8 million.", "a document", "check"],
  ["次の文を検証してください:桟橋の費用は800万円だった。", "a document", "check"],
  ["East sold 255 units in total. The chart shows it.", "a table", "check"],
  ["２０２３年の利用者は１２万人だった。", "a document", "check"],
  ["Add a section on fares", "a report", "revise"],
  ["もっと短くして", "a report", "revise"],
  ["Did the fares change?", "a report", "ask"],
  ["And for the West?", "an analysis", "analyze"],
])("%j with %s: %s", ([input, situation, kind]) => {
  expect(propose(input, SITUATIONS[situation])).toBe(kind);
});
