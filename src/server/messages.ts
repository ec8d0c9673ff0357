import { message } from "../core/messages.ts";

export const tooLarge = message<{ megabytes: number; file?: string; isUpload: boolean }>("too_large", {
  en: ({ megabytes, file = "The request" }) => `${file} is larger than the limit of ${megabytes} MB.`,
  ja: ({ megabytes, file }) => `${file ? `${file} は` : "送信内容が"}上限の ${megabytes} MB を超えています。`,
  advice: {
    en: ({ isUpload }) =>
      isUpload
        ? "Send a smaller file, or start the server with a larger --max-upload."
        : "Send a long text as an upload.",
    ja: ({ isUpload }) =>
      isUpload
        ? "小さいファイルを送るか、--max-upload を大きくしてサーバーを起動してください。"
        : "長い文章はファイルとしてアップロードしてください。",
  },
});

export const megabytesOf = (bytes: number): number => Number((bytes / 1024 / 1024).toPrecision(3));

export const unsupportedFile = message<{ file: string }>("unsupported_file", {
  en: ({ file }) => `${file} is of a type that cannot be read.`,
  ja: ({ file }) => `${file} は読み込めない形式です。`,
  advice: {
    en: () => "Send PDF, Word, ODT, RTF, PPTX, EML, a workbook, CSV, TSV, JSON, Parquet, HTML, Markdown or text.",
    ja: () => "PDF、Word、ODT、RTF、PPTX、EML、Excel、CSV、TSV、JSON、Parquet、HTML、Markdown、テキストを送れます。",
  },
});

export const badRequest = message<{ causes: string[] }>("bad_request", {
  en: ({ causes }) => `Cannot use the request: ${causes.join("; ")}`,
  ja: ({ causes }) => `リクエストに誤りがあります: ${causes.join("; ")}`,
  advice: {
    en: () => "GET /api/openapi.json describes every request.",
    ja: () => "リクエストの形式は GET /api/openapi.json で確認できます。",
  },
});

export const unknownRoute = message("unknown_route", {
  en: () => "There is no such route.",
  ja: () => "そのような API はありません。",
  advice: { en: () => "GET /api/openapi.json lists them.", ja: () => "一覧は GET /api/openapi.json にあります。" },
});

export const unknownFile = message("unknown_file", {
  en: () => "The run has no such file.",
  ja: () => "この実行にそのようなファイルはありません。",
  advice: { en: () => "Its result lists them in `files`.", ja: () => "一覧は結果の `files` にあります。" },
});

export const badToken = message<{ isGiven: boolean }>("bad_token", {
  en: ({ isGiven }) => (isGiven ? "The token is wrong." : "The request has no token."),
  ja: ({ isGiven }) => (isGiven ? "トークンが違います。" : "トークンがありません。"),
  advice: {
    en: () => "Send Authorization: Bearer TOKEN, with URATORI_TOKEN or the token in the link printed at start.",
    ja: () => "URATORI_TOKEN か起動時のリンクにあるトークンを、Authorization: Bearer TOKEN で送ってください。",
  },
});

const ALLOW_IT = {
  en: () => "If that name is yours, start the server with --allow-host NAME.",
  ja: () => "ご自身の名前であれば、--allow-host NAME を付けてサーバーを起動してください。",
};

export const badHost = message<{ name: string }>("bad_host", {
  en: ({ name }) => `This server does not answer to the name "${name}".`,
  ja: ({ name }) => `このサーバーは「${name}」という名前では応答しません。`,
  advice: ALLOW_IT,
});

export const badOrigin = message<{ origin: string }>("bad_origin", {
  en: ({ origin }) => `Pages from ${origin} may not use this server.`,
  ja: ({ origin }) => `${origin} のページからは、このサーバーを利用できません。`,
  advice: ALLOW_IT,
});

export const overBudget = message<{ limit: string; most: number }>("over_budget", {
  en: ({ limit, most }) => `budget.${limit} is above this server's limit of ${most}.`,
  ja: ({ limit, most }) => `budget.${limit} がサーバーの上限 ${most} を超えています。`,
  advice: { en: () => "A request may only lower a limit.", ja: () => "リクエストでは上限を下げることしかできません。" },
});

export const unsandboxedEngine = message("unsandboxed_engine", {
  en: () => "This server may run Python without a sandbox, so a request cannot choose that engine.",
  ja: () => "このサーバーは Python をサンドボックスなしで実行することがあるため、このエンジンは選べません。",
  advice: { en: () => "Leave the engine out.", ja: () => "engine の指定を外してください。" },
});

export const serverFault = message("server_fault", {
  en: () => "Something went wrong on the server.",
  ja: () => "サーバーで問題が起きました。",
  advice: { en: () => "Its log has the cause.", ja: () => "原因はサーバーのログにあります。" },
});
