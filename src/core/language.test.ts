import { expect, test } from "vitest";
import { languageName } from "./language.ts";
import { RunOptions } from "./request.ts";

test.each([
  ["ja", "Japanese"],
  ["pt-BR", "Brazilian Portuguese"],
  ["zh-Hans_CN", "zh-Hans_CN"],
  ["en-U", "en-U"],
])("the accepted code %s has a name for prompts", (lang, name) => {
  expect(RunOptions.safeParse({ lang }).success).toBe(true);
  expect(languageName(lang)).toBe(name);
});
