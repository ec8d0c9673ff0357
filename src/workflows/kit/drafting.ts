import { inLanguage, languageName } from "../../core/language.ts";
import type { Model, Prompt } from "../../core/model.ts";
import type { RunContext } from "../../core/run-context.ts";
import * as english from "../../text/english/discourse.ts";
import * as japanese from "../../text/japanese/discourse.ts";
import { anyOf } from "../../text/pattern.ts";
import { detectLanguage } from "../../text/script.ts";
import { splitSentences } from "../../text/sentences.ts";
import { textCutOff, wrongLanguage } from "./messages.ts";

const WHOLE_FENCE = /^```(?:markdown|md)?\n([\s\S]*)\n```$/;
const OWN_REFERENCES = new RegExp(
  `^#{1,4} *${anyOf(english.REFERENCES, japanese.REFERENCES)}[:：]? *\\n(?:(?!#).*(?:\\n|$))*`,
  "gim",
);
const SHORTEST_TO_TELL = 40;

/** Only Japanese and English can be told apart here, and a name or a figure alone is in neither. */
function isInWrongLanguage(text: string, lang: string): boolean {
  const wanted = /^(ja|en)\b/i.exec(lang)?.[1]?.toLowerCase();
  return wanted !== undefined && text.length >= SHORTEST_TO_TELL && detectLanguage(text) !== wanted;
}

/** Markdown from a model, in the run's language, with no half sentence at its end and no references of its own. */
export async function writeDraft(run: RunContext, model: Model, prompt: Prompt): Promise<string> {
  const { lang } = run.request;
  let reply = await model.text(run, prompt);
  if (isInWrongLanguage(reply.text, lang)) {
    const reminder = inLanguage(lang, {
      en: `Write in ${languageName(lang)} only.`,
      ja: "必ず日本語で書いてください。",
    });
    reply = await model.text(run, { ...prompt, task: `${prompt.task}\n\n${reminder}` });
  }
  if (isInWrongLanguage(reply.text, lang)) run.gap(wrongLanguage.notice(lang, {}));

  let text = reply.text.trim();
  if (reply.truncated) {
    run.gap(textCutOff.notice(lang, {}));
    text = text.slice(0, splitSentences(text).at(-1)?.start).replace(/\n[-*#>\d. ]*$/, "");
  }
  return text.replace(WHOLE_FENCE, "$1").replace(OWN_REFERENCES, "").trim();
}
