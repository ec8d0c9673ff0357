import { expect, test } from "vitest";
import { looseRun } from "../../../test/support/run.ts";
import { evidenceOf } from "../../../test/support/verify.ts";
import { NO_ENCODERS } from "../../encoders/encoders.ts";
import { assemble } from "./assemble.ts";
import { groundParts } from "./ground.ts";
import { draftOf, omit } from "./parts.ts";
import { reopen } from "./reopen.ts";

const evidence = [
  evidenceOf("The Karin ferry carried 412,300 passengers in 2023.", { source: { uri: "text:a", title: "Traffic" } }),
  evidenceOf("| Pier | Berths |\n|---|---|\n| Aoba | 14 |", { label: "E2", source: { uri: "text:b", title: "Piers" } }),
];
const TRAFFIC = "The Karin ferry carried 412,300 passengers in 2023";
const DRAFT = `## Ferry\n\n${TRAFFIC} [E1]. Gulls follow the boat.\n\n| Pier | Berths |\n|---|---|\n| Aoba | 14 [E2] |`;
const jobWith = (models = {}) => ({ run: looseRun().run, models, encoders: NO_ENCODERS });

test("sections that were grounded side by side share one numbering", async () => {
  const drafts = [`${TRAFFIC} [E1].`, `Aoba has 14 berths [E2]. ${TRAFFIC} [E1].`];
  const [first, second] = await Promise.all(drafts.map((draft) => groundParts(jobWith(), { draft, evidence })));
  const { text, claims } = assemble([...first, "\n\n", ...second], evidence, "en");
  expect(text).toContain(`${TRAFFIC}.[^1]\n\nAoba has 14 berths.[^2] ${TRAFFIC}.[^1]`);
  expect(claims.map(({ id }) => id)).toEqual(["C1", "C2", "C3"]);
});

test("what code wrote is delivered whole, and is no claim", () => {
  const table = "| Contact | Orders |\n|---|---|\n| mina@shop.test | 7 |\n| \\<b> www.shop.test | 9 |";
  const { text, claims, computed } = assemble(["# Orders\n\n", { computed: table }], evidence, "en");
  expect([text.slice(...computed[0].span), claims]).toEqual([table, []]);
});

test("a delivered text can be reopened, and its untouched claims cost no call", async () => {
  const delivered = assemble(await groundParts(jobWith(), { draft: DRAFT, evidence }), evidence, "en");
  const { draft, checked } = reopen(delivered);
  expect(draft).toBe(DRAFT.replace(" [E1].", ". [E1]"));

  const judge = { structured: () => expect.unreachable("the judge was asked") };
  const again = assemble(await groundParts(jobWith({ judge }), { draft, evidence, checked }), evidence, "en");
  expect(again).toEqual(delivered);
});

test("claims can be left out afterwards, with what they leave empty", async () => {
  const draft = `${TRAFFIC} [E1]. Gulls follow the boat.\n\n## Birds\n\nTerns nest on the pier.`;
  const parts = omit(await groundParts(jobWith(), { draft, evidence }), ({ status }) => status === "unchecked");
  expect(draftOf(parts).trim()).toBe(`${TRAFFIC}. [E1]`);
});

test("footnotes lead to the place, under one list of sources", async () => {
  const annual = { uri: "file:///home/a/annual.pdf", title: "Annual report", publishedAt: "2024-03" };
  const paper = {
    uri: "https://doi.test/x",
    title: "Hulls",
    authors: ["Ito"],
    publishedAt: "2020-05-01",
    retracted: true,
  };
  const places = [
    { source: annual, locator: "p. 3", heading: "Traffic" },
    { source: annual, locator: "p. 9" },
    { source: { uri: "text:n", title: "Notes" }, locator: "L40", heading: "Notes > Piers > Aoba" },
    { source: { uri: "text:d", title: "Deck" }, locator: "slide 4" },
    { source: { uri: "text:s", title: "Book" }, locator: "Costs!A2:C2" },
    { source: { ...paper, doi: "10.1/x" } },
  ];
  const items = places.map((place, at) =>
    evidenceOf(`Pier ${"ABCDEF"[at]} is open.`, { ...place, label: `E${at + 1}` }),
  );
  const draft = items.map(({ text, label }) => `${text} [${label}]`).join(" ");
  const delivered = assemble(await groundParts(jobWith(), { draft, evidence: items }), items, "en");
  expect(delivered.text.split("## References\n\n")[1].trimEnd().split("\n")).toEqual([
    "- Annual report (annual.pdf), 2024-03",
    "- Notes",
    "- Deck",
    "- Book",
    "- Ito, [Hulls](https://doi.test/x), 2020-05-01, doi:10.1/x, **retracted**",
    "",
    "[^1]: Annual report, p. 3",
    "[^2]: Annual report, p. 9",
    "[^3]: Notes, “Aoba”",
    "[^4]: Deck, slide 4",
    "[^5]: Book, Costs!A2:C2",
    "[^6]: Ito 2020, **retracted**",
  ]);
  expect(reopen(delivered).draft).toBe(draft);
});

test("a sentence that rests on many places has one footnote for each source", () => {
  const source = { uri: "text:r", title: "Report" };
  const items = ["p. 12", "p. 3", "p. 7"].map((locator, at) =>
    evidenceOf("Piers.", { source, locator, label: `E${at + 1}` }),
  );
  const { text } = assemble([{ computed: "Three piers.", cites: ["E1", "E2", "E3"] }], items, "en");
  expect(text).toBe("Three piers.[^1]\n\n## References\n\n[^1]: Report, p. 3, p. 7, p. 12\n");
});

test("a row's footnote stands by its words, not in a cell that is empty", () => {
  const row = { markdown: "| Aoba | 14 | — |", text: "Aoba 14", form: "row", kind: "fact", status: "supported" };
  const { text } = assemble([{ ...row, quotes: [{ label: "E2", quote: "| Aoba | 14 |" }] }], evidence, "en");
  expect(text).toContain("| Aoba | 14[^1] | — |");
});
