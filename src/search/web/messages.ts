import { message } from "../../core/messages.ts";
import type { Notice } from "../../core/result.ts";

const BY_HAND = {
  en: () => "Open it in a browser, save it, and give the file.",
  ja: () => "ブラウザーで開いて保存し、そのファイルを指定してください。",
};

export const pageFailed = message<{ status: number }>("page_failed", {
  en: ({ status }) => `The server answered HTTP ${status}.`,
  ja: ({ status }) => `サーバーが HTTP ${status} を返しました。`,
  advice: BY_HAND,
});

export const pageEmpty = message("page_empty", {
  en: () => "The page came back empty.",
  ja: () => "ページが空でした。",
  advice: BY_HAND,
});

export const badRedirects = message("bad_redirects", {
  en: () => "Its redirects lead nowhere.",
  ja: () => "リダイレクトの行き先がありません。",
  advice: BY_HAND,
});

export const robotsDisallowed = message<{ host: string }>("robots_disallowed", {
  en: ({ host }) => `The robots.txt of ${host} does not allow it.`,
  ja: ({ host }) => `${host} の robots.txt が取得を許可していません。`,
  advice: BY_HAND,
});

export const robotsFailed = message<{ host: string; status: number }>("robots_failed", {
  en: ({ host, status }) => `${host} answered HTTP ${status} for its robots.txt.`,
  ja: ({ host, status }) => `${host} が robots.txt に HTTP ${status} を返しました。`,
  advice: BY_HAND,
});

export const notADocument = message<{ type: string }>("not_a_document", {
  en: ({ type }) => `It is not a document but ${type}.`,
  ja: ({ type }) => `文書ではなく ${type} です。`,
  advice: { en: () => "Give a page, a PDF or a table.", ja: () => "ページ、PDF、表のいずれかを指定してください。" },
});

export const downloadTooLarge = message<{ megabytes: number }>("download_too_large", {
  en: ({ megabytes }) => `It is larger than the limit of ${megabytes} MB.`,
  ja: ({ megabytes }) => `上限の ${megabytes} MB を超えています。`,
  advice: BY_HAND,
});

export const privateAddress = message<{ host: string }>("private_address", {
  en: ({ host }) => `${host} is on a private network, and you did not give this address.`,
  ja: ({ host }) => `${host} はプライベートネットワーク上にあり、指定されたアドレスではありません。`,
  advice: {
    en: ({ host }) => `If it may be read, add ${host} to URATORI_ALLOW_HOSTS.`,
    ja: ({ host }) => `読んでよい場合は、URATORI_ALLOW_HOSTS に ${host} を追加してください。`,
  },
});

export const unreachable = message<{ names: string[]; fault: string }>("unreachable", {
  en: ({ names, fault }) => `${names.join(" and ")} could not be reached (${fault}). Check the network or the proxy.`,
  ja: ({ names, fault }) =>
    `${names.join("、")} に接続できません（${fault}）。ネットワークかプロキシを確かめてください。`,
  advice: {
    en: () => "Behind a proxy, set HTTPS_PROXY. To work offline, give your own files, or try --docs examples/docs.",
    ja: () =>
      "プロキシを使う場合は HTTPS_PROXY を設定してください。オフラインでは手元のファイルか --docs examples/docs を使えます。",
  },
});

export const searchingWith = message<{ service: string }>("searching_with", {
  en: ({ service }) => `searching with ${service}`,
  ja: ({ service }) => `${service} での検索`,
});

export const serviceAnswered = message<{ service: string; said: string }>("service_answered", {
  en: ({ service, said }) => `${service} answered ${said}.`,
  ja: ({ service, said }) => `${service} の応答は ${said} でした。`,
});

export const enginesFailed = message<{ engines: string[] }>("engines_failed", {
  en: ({ engines }) => `The engines behind searxng failed (${engines.join(", ")}).`,
  ja: ({ engines }) => `searxng が使う検索エンジンが失敗しました（${engines.join("、")}）。`,
});

export const searchFailed = message<{ cause: Notice }>("search_failed", {
  en: ({ cause }) => `A search failed: ${cause.message}`,
  ja: ({ cause }) => `検索に失敗しました: ${cause.message}`,
  advice: {
    en: () => "Try again later, or choose another service with --search.",
    ja: () => "時間をおいて試すか、--search で別のサービスを選んでください。",
  },
});

export const searchRefused = message<{ said: string }>("search_refused", {
  en: ({ said }) => `The SearXNG instance does not give JSON (${said}).`,
  ja: ({ said }) => `この SearXNG は JSON を返しません（${said}）。`,
  advice: {
    en: () => "Add json to search.formats in the instance's settings.yml, or point SEARXNG_URL at one that has it.",
    ja: () => "settings.yml の search.formats に json を加えるか、SEARXNG_URL を別のインスタンスに向けてください。",
  },
});

export const searchFallback = message<{ service: string; cause: Notice }>("search_fallback", {
  en: ({ service, cause }) => `Searching with ${service} failed, so the next service was used. ${cause.message}`,
  ja: ({ service, cause }) => `${service} での検索に失敗したため、次のサービスを使いました。${cause.message}`,
});

/** `instead` is what took the page's place. */
export const pageUnread = message<{ url: string; cause: Notice; instead?: "copy" | "abstract" }>("page_unread", {
  en: ({ url, cause, instead }) => {
    const used = instead && { copy: "the search service's text of it", abstract: "the paper's abstract" }[instead];
    return `${url} could not be read${used ? `, so ${used} was used` : ""}: ${cause.message}`;
  },
  ja: ({ url, cause, instead }) => {
    const used = instead && { copy: "検索サービスが返した本文", abstract: "論文の要旨" }[instead];
    return `${url} を読めませんでした${used ? `（${used}で代用）` : ""}: ${cause.message}`;
  },
});

export const notFetched = message<{ scheme: string }>("not_fetched", {
  en: ({ scheme }) => `${scheme} addresses are not fetched.`,
  ja: ({ scheme }) => `${scheme} のアドレスは取得しません。`,
  advice: { en: () => "Use an http or https address.", ja: () => "http か https のアドレスを使ってください。" },
});
