import { rules } from "@secretlint/secretlint-rule-preset-recommend";

export const MASK = "[credential]";

type Range = readonly [start: number, end: number];

const NAMES =
  "pass(?:word|wd|phrase)|pwd|(?:client|api|app|jwt|signing|webhook)[ _-]?secret|(?:api|access|secret|private|account|license)[ _-]?key|(?:api|access|auth|refresh|bearer|session|bot)[ _-]?token|パスワード|暗証番号|秘密鍵|(?:API|アクセス|シークレット) ?(?:キー|トークン)";
/** These are ordinary words too, so they name a credential only where its value looks like one. */
const LOOSE_NAMES = "secret|token|credentials?|authorization|トークン";
const IS_NAME = new RegExp(`(?:${NAMES})(?:[ _-]?hash)?$`, "i");
const IS_LOOSE_NAME = new RegExp(`(?:${LOOSE_NAMES})$`, "i");
const MENTIONS_A_NAME = new RegExp(`${NAMES}|${LOOSE_NAMES}`, "i");
const ASSIGNMENT = new RegExp(
  `(?<name>${NAMES}|${LOOSE_NAMES})["'*\`]{0,2}[ \\t]?(?:[:=：]|is |は)(?:\\*\\*)?[ \\t]*(?:(?:Bearer|Basic) )?(?:(?<quote>["'\`])(?<quoted>[^\\n]{1,500}?)\\k<quote>|「(?<bracketed>[!-~]+)」|(?<bare>[!-~]+))`,
  "gid",
);
/** What stands where the real one is to be put. */
const PLACEHOLDER = /^(?:[<[{$%(].*|[*x.…•-]+|none|null|true|false|n\/a|yes|no|required|optional|string)$/i;
/** A key's lines may be parted by escapes, as in JSON, and its end may be missing. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[\s\S]*?(?:-----END [A-Z ]*-----|$)/g;
/** Every rule of the library needs a long token or an address with a user in it, and prose seldom has either. */
const WORTH_SCANNING = /(?<![\w+/=-])[\w+/=-]{20}|:\/\/[^\s/]*@/;

const looksRandom = (value: string): boolean => /^(?=.*\d)(?=.*[a-z])[!-~]{12,}$/i.test(value);

export const namesCredential = (name: string): boolean => IS_NAME.test(name) || IS_LOOSE_NAME.test(name);

/** A quick look, which spares most text the full search. */
export const mayHoldCredential = (text: string): boolean => MENTIONS_A_NAME.test(text) || WORTH_SCANNING.test(text);

/** Whether a field, a column or a variable of this name holds a credential, when it has this value. */
export function isCredential(name: string, value: string): boolean {
  if (value === "" || PLACEHOLDER.test(value)) return false;
  return IS_NAME.test(name) || (IS_LOOSE_NAME.test(name) && looksRandom(value));
}

/** `password: hunter2`, but not "Password: at least eight letters", nor "the password is changed monthly". */
function assignedCredentials(text: string): Range[] {
  return [...text.matchAll(ASSIGNMENT)].flatMap((match): Range[] => {
    const { name = "", quoted, bracketed, bare } = match.groups ?? {};
    const places = match.indices?.groups ?? {};
    const [start, end] = places.quoted ?? places.bracketed ?? places.bare ?? [0, 0];
    const value = quoted ?? bracketed ?? bare ?? "";
    const endsItsLine = /^[ \t]*(?:\n|$)/.test(text.slice(end, end + 20));
    const isField = endsItsLine && !/\.$/.test(value) && !/(?:is |は)\s*$/.test(text.slice(match.index, start));
    const isSetApart = bare === undefined || isField || /^(?=.*[a-z])(?=.*[\d!#$%&@_^]).{6}/i.test(value);
    return isSetApart && isCredential(name, value) ? [[start, end]] : [];
  });
}

/** The part of Secretlint's rules that is used. Its own runner is left out: it keeps a profile of every call for good. */
interface Rule {
  meta: { type: string };
  create(context: object, options: object): { file?(source: object): unknown };
}

function knownTokens(content: string): Range[] {
  if (!WORTH_SCANNING.test(content)) return [];
  const ranges: Range[] = [];
  const context = { createTranslator: () => () => "", report: ({ range }: { range: Range }) => ranges.push(range) };
  // Its one filter obeys comments in the text, which is no source's to decide.
  for (const rule of (rules as Rule[]).filter(({ meta }) => meta.type === "scanner")) {
    rule.create(context, {}).file?.({ content, contentType: "text", ext: ".txt" });
  }
  return ranges;
}

/** The text with its keys, tokens and passwords masked. */
export function maskCredentials(text: string): string {
  if (!mayHoldCredential(text)) return text;
  const keyless = text.replace(PRIVATE_KEY, MASK);
  const ranges = [...knownTokens(keyless), ...assignedCredentials(keyless)].sort(([a], [b]) => a - b);
  let [masked, reached] = ["", 0];
  for (const [start, end] of ranges) {
    if (start >= reached) masked += keyless.slice(reached, start) + MASK;
    reached = Math.max(reached, end);
  }
  return masked + keyless.slice(reached);
}
