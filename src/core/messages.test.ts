import { expect, test } from "vitest";
import { SourceError } from "./errors.ts";
import { message, reword } from "./messages.ts";
import { Notice } from "./result.ts";

const locked = message<{ file: string }>("test_locked", {
  en: ({ file }) => `${file} is locked.`,
  ja: ({ file }) => `${file} は保護されています。`,
  advice: { en: () => "Use --password.", ja: () => "--password を指定してください。" },
});
const skipped = message<{ cause: Notice }>("test_skipped", {
  en: ({ cause }) => `Skipped: ${cause.message}`,
  ja: ({ cause }) => `読み飛ばしました: ${cause.message}`,
});

test("a notice carries its advice, and another face words it without", () => {
  const notice = locked.notice("en", { file: "a.pdf" });
  expect(notice.message).toBe("a.pdf is locked. Use --password.");
  expect(reword(notice, "ja").message).toBe("a.pdf は保護されています。");
});

test("an error becomes the cause of a notice, and both change language after being stored", () => {
  const error = locked.error(SourceError, { file: "a.pdf" });
  expect(error).toMatchObject({ code: "test_locked", message: "a.pdf is locked.", hint: "Use --password." });
  const stored = Notice.parse(JSON.parse(JSON.stringify(skipped.notice("en", { cause: reword(error, "en") }))));
  expect(reword(stored, "ja").message).toBe("読み飛ばしました: a.pdf は保護されています。");
});

test("a notice with no values keeps its words", () => {
  expect(reword({ code: "test_locked", message: "As it was." }, "ja").message).toBe("As it was.");
});
