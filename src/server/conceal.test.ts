import { expect, test } from "vitest";
import { concealer } from "./conceal.ts";

const conceal = concealer(["/srv/Team files", "/"]);

test.for([
  ["Cannot read /srv/Team files/2024/a.pdf: it is damaged", "Cannot read a.pdf: it is damaged"],
  ["ENOENT: open '/var/data/売上.csv'", "ENOENT: open '売上.csv'"],
  ["Cannot read C:\\Users\\me\\a.csv", "Cannot read a.csv"],
  ["Could not use file:///var/data/a.md", "Could not use a.md"],
  ["https://example.com/a/b/c?to=/d/e gave 404", "https://example.com/a/b/c?to=/d/e gave 404"],
  ["GET /api/openapi.json lists them", "GET /api/openapi.json lists them"],
  ["01/02/2024 may be either, in km/h and/or mph", "01/02/2024 may be either, in km/h and/or mph"],
])("a message keeps names and addresses, and loses folders: %s", ([message, expected]) => {
  expect(conceal({ message })).toEqual({ message: expected });
});

test("the text of a report and of its sources is never altered", () => {
  const value = { text: "Edit /etc/app/config.", claims: [{ evidence: [{ quote: "/etc/app/config" }] }] };
  expect(conceal(value)).toEqual(value);
});

test("a list of sources has names, and addresses without their passwords", () => {
  const sources = ["/srv/Team files/papers", "docs/en", "https://me:secret@example.com/a", "Wikipedia"];
  expect(conceal({ sources })).toEqual({ sources: ["papers", "en", "https://example.com/a", "Wikipedia"] });
});
