import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { pdf } from "../../test/support/pdf.ts";
import { read, tablesIn, textIn } from "../../test/support/reading.ts";

const base64 = (content) => Buffer.from(content).toString("base64");
const attachment = (name, content) =>
  `--b\nContent-Disposition: attachment; filename="${name}"\nContent-Type: application/octet-stream\nContent-Transfer-Encoding: base64\n\n${base64(content)}\n`;

test("mail is decoded, and dated by the sender's clock", async () => {
  const header = `Subject: =?UTF-8?B?${base64("宿泊料")}?=\nFrom: Hut office <hut@example.com>\nDate: Tue, 2 Apr 2024 08:00:00 +0900`;
  const mail = `${header}\nContent-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\nBeds cost 1,2=\n50 =E2=82=AC.`;
  expect((await read("a.eml", mail)).source).toMatchObject({ title: "宿泊料", publishedAt: "2024-04-02" });
  expect(await textIn("a.eml", mail)).toBe(
    "Subject: 宿泊料\nFrom: Hut office (hut@example.com)\nDate: 2024-04-02\nBeds cost 1,250 €.",
  );
});

test.each([
  ["ISO-2022-JP", Buffer.from("\x1b$B;3>.20\x1b(B")],
  ["Shift_JIS", iconv.encode("山小屋", "shift_jis")],
])("mail in %s is read", async (charset, body) => {
  const mail = Buffer.concat([Buffer.from(`Content-Type: text/plain; charset=${charset}\n\n`), body]);
  expect(await textIn("a.eml", mail)).toBe("山小屋");
});

test("lines may end in a carriage return alone", async () => {
  expect(await textIn("a.eml", "Subject: Beds\r\rThere are 36.")).toBe("Subject: Beds\nThere are 36.");
});

test("attachments are read and cited by name; a note names those that cannot be", async () => {
  const files = [
    attachment("plan.pdf", pdf([[[60, 100, "It opens in June."]]])),
    attachment("beds.csv", "hut,beds\nCol,36\n"),
    attachment("hut.png", "x"),
    attachment("old.docx", "x"),
  ];
  const mail = `Content-Type: multipart/mixed; boundary=b\n\n--b\n\nSee these.\n${files.join("")}--b--`;
  const { passages, notes } = await read("a.eml", mail);
  expect(passages.map(({ locator }) => locator)).toEqual([undefined, "plan.pdf, p. 1", "beds.csv, L2"]);
  expect(notes).toMatchObject([{ code: "attachments_left_out", values: { names: ["hut.png", "old.docx"] } }]);
  expect(await tablesIn("a.eml", mail)).toEqual([
    [
      ["hut", "beds"],
      ["Col", 36],
    ],
  ]);
});
