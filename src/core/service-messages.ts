// What models and search services alike can fail with. `service` says which one, and `said` is its own words.
import { message } from "./messages.ts";
import type { Notice } from "./result.ts";

type Account = { service: Notice; said: string; keyName: string };

export const badAddress = message<{ name: string }>("bad_address", {
  en: ({ name }) => `${name} is not a web address.`,
  ja: ({ name }) => `${name} はウェブのアドレスではありません。`,
  advice: {
    en: () => "It must start with http:// or https://.",
    ja: () => "http:// か https:// で始めてください。",
  },
});

export const malformedKey = message<{ name: string }>("malformed_key", {
  en: ({ name }) => `${name} holds a line break or a non-ASCII character.`,
  ja: ({ name }) => `${name} に改行か全角文字が含まれています。`,
  advice: { en: () => "Copy it again.", ja: () => "もう一度コピーしてください。" },
});

export const missingKey = message<{ service: string; keyName: string }>("missing_key", {
  en: ({ service, keyName }) => `${service} needs ${keyName}, which is not set.`,
  ja: ({ service, keyName }) => `${service} には ${keyName} が必要ですが、設定されていません。`,
  advice: {
    en: ({ keyName }) => `Set ${keyName} in the environment or in .env.`,
    ja: ({ keyName }) => `環境変数か .env に ${keyName} を設定してください。`,
  },
});

export const badKey = message<Account>("bad_key", {
  en: ({ service, said }) => `The key was refused for ${service.message} (${said}).`,
  ja: ({ service, said }) => `${service.message}のキーが拒否されました（${said}）。`,
  advice: {
    en: ({ keyName }) => `Set ${keyName} to a valid key that may use it.`,
    ja: ({ keyName }) => `${keyName} に、これを利用できる有効なキーを設定してください。`,
  },
});

export const noCredit = message<Account>("no_credit", {
  en: ({ service, said }) => `No credit is left for ${service.message} (${said}).`,
  ja: ({ service, said }) => `${service.message}の残高がありません（${said}）。`,
  advice: {
    en: ({ keyName }) =>
      `Add credit or raise the limit of the account behind ${keyName}, then continue with \`uratori runs resume\`.`,
    ja: ({ keyName }) => `${keyName} のアカウントに入金するか上限を上げ、\`uratori runs resume\` で再開してください。`,
  },
});

export const dailyQuota = message<Account>("daily_quota", {
  en: ({ service, said }) => `Today's quota is used up for ${service.message} (${said}).`,
  ja: ({ service, said }) => `${service.message}の本日の利用枠を使い切りました（${said}）。`,
  advice: {
    en: ({ keyName }) =>
      `Continue with \`uratori runs resume\` when it renews, or set ${keyName} to a key with a larger quota.`,
    ja: ({ keyName }) =>
      `枠が戻ってから \`uratori runs resume\` で再開するか、${keyName} に枠の大きいキーを設定してください。`,
  },
});
