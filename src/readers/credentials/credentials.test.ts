import { expect, test } from "vitest";
import { readDocument } from "../document.ts";
import { MASK, maskCredentials } from "./text.ts";

// Made up, and put together here so that no scanner takes this file for a leak.
const GITHUB = `ghp_${"a1B2c3".repeat(6)}`;
const KEY_LINE = "MIIEvQIBADANBgkq".repeat(4);
const pem = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;

const read = (name: string, text: string) => readDocument({ name, uri: `file:///${name}`, bytes: Buffer.from(text) });

test.each([
  [`Push with ${GITHUB} today.`, GITHUB],
  ["Connect to postgres://app:s3cr3tPa55@db.internal:5432/sales first.", "s3cr3tPa55"],
  ["Fetch https://anna:kT9xw2mQ@files.internal.test/report now.", "kT9xw2mQ"],
  ["user: anna\npassword: marmalade\nport: 22", "marmalade"],
  ['{"dbPassword": "two words", "port": 22}', "two words"],
  ["export STRIPE_API_KEY=abcdefgh", "abcdefgh"],
  ["**Password:** tr0ub4dor, as before.", "tr0ub4dor"],
  ["The staging password is hunter22 for now.", "hunter22"],
  ["Authorization: Bearer 9f8e7d6c5b4a39281706", "9f8e7d6c5b4a39281706"],
  ["パスワード：sakura2024", "sakura2024"],
  ["パスワードは「momiji」です。", "momiji"],
  [`${pem("BEGIN")}\n${KEY_LINE}\n${pem("END")}`, KEY_LINE],
])("masks the credential in %s", (text, secret) => {
  const masked = maskCredentials(text);
  expect(masked).toContain(MASK);
  expect(masked).not.toContain(secret);
});

test.each([
  "Password: at least 12 characters long.",
  "The password is changed monthly.",
  "The secret: patience.",
  "Price per token: 0.002",
  "password: <your password>",
  "パスワードは90日ごとに変更する。",
  "See https://example.com/reports/2024/annual-review-of-the-ferry-line.html for 412,300 passengers.",
])("leaves %s alone", (text) => expect(maskCredentials(text)).toBe(text));

test.each([
  ["users.csv", "name,password,visits\nanna,marmalade,31\nbert,20240101,17\n"],
  [
    "users.json",
    '[{"name":"anna","password":"marmalade","visits":31},{"name":"bert","password":"20240101","visits":17}]',
  ],
  [
    "users.md",
    "| Setting | Value |\n|---|---|\n| password | marmalade |\n| PIN password | 20240101 |\n| visits | 31 |\n",
  ],
])("masks the cells of %s, in its passages and its typed table, and says so", async (name, text) => {
  const document = await read(name, text);
  expect(JSON.stringify(document)).not.toMatch(/marmalade|2024-?01-?01/);
  expect(document.passages[0]?.text).toContain("31");
  expect(document.notes).toMatchObject([{ code: "credentials_masked", values: { file: name } }]);
});

test("masks a key whose lines are paragraphs, and keeps what follows it", async () => {
  const text = ["Deploy key", pem("BEGIN"), KEY_LINE, KEY_LINE, `abc=\n${pem("END")}`, "It expires in 2027."].join(
    "\n\n",
  );
  const shown = (await read("key.txt", text)).passages.map((passage) => passage.text).join("\n");
  expect(shown).not.toContain("MIIE");
  expect(shown).toContain("It expires in 2027.");
});
