import { message } from "../core/messages.ts";

export const linkNotFound = message<{ address: string }>("link_not_found", {
  en: ({ address }) => `the address ${address} is not among the sources`,
  ja: ({ address }) => `リンク ${address} は出典の中にありません`,
});

export const quotationNotFound = message<{ quotation: string }>("quotation_not_found", {
  en: ({ quotation }) => `the quotation “${quotation}” is not in the evidence word for word`,
  ja: ({ quotation }) => `引用「${quotation}」は根拠の文言と一致しません`,
});

export const tooLong = message("too_long", {
  en: () => "it is too long to be checked as one statement",
  ja: () => "一つの文として検証するには長すぎます",
});

export const noSource = message("no_source", {
  en: () => "nothing in the evidence seems to speak of this",
  ja: () => "これに触れた記述が根拠の中に見つかりません",
});

export const wordingUnread = message<{ figuresMatch: boolean }>("wording_unread", {
  en: ({ figuresMatch }) =>
    figuresMatch
      ? "its figures match the evidence, but its wording was not read"
      : "it is no copy of the evidence, and its wording was not read",
  ja: ({ figuresMatch }) =>
    figuresMatch
      ? "数値は根拠と一致しますが、文意は確認していません"
      : "根拠どおりの文ではなく、文意は確認していません",
});

export const notEntailed = message<{ figuresMatch: boolean }>("not_entailed", {
  en: ({ figuresMatch }) =>
    `${figuresMatch ? "its figures match, but " : ""}the entailment encoder could not confirm that the evidence says this`,
  ja: ({ figuresMatch }) =>
    `${figuresMatch ? "数値は一致しますが、" : ""}根拠がこう述べているとは含意エンコーダーで確認できませんでした`,
});

export const notStated = message("not_stated", {
  en: () => "the judge did not find all of this in the evidence",
  ja: () => "判定モデルは、根拠の中にこの内容のすべてを確認できませんでした",
});

export const contradicted = message<{ quote: string }>("contradicted", {
  en: ({ quote }) => `the source says otherwise: “${quote}”`,
  ja: ({ quote }) => `出典の記述と矛盾します:「${quote}」`,
});
