import { message } from "../../core/messages.ts";

type OfFigure = { figure: string };
type OfCell = OfFigure & { stated: string; row: string; column: string };

const cellInEnglish = ({ row, column }: OfCell): string => [row, column].filter(Boolean).join(", ") || "it";
const cellInJapanese = ({ row, column }: OfCell): string => [row, column].filter(Boolean).join("・") || "該当箇所";

export const figureNotFound = message<OfFigure>("figure_not_found", {
  en: ({ figure }) => `${figure} is not in the evidence`,
  ja: ({ figure }) => `${figure} は根拠にありません`,
});

export const figureDiffers = message<OfFigure & { stated: string }>("figure_differs", {
  en: ({ figure, stated }) => `the source says ${stated}, not ${figure}`,
  ja: ({ figure, stated }) => `出典は ${figure} ではなく ${stated} としています`,
});

export const cellDiffers = message<OfCell>("cell_differs", {
  en: (values) => `the table has ${values.stated} for ${cellInEnglish(values)}, not ${values.figure}`,
  ja: (values) => `表の「${cellInJapanese(values)}」は ${values.figure} ではなく ${values.stated} です`,
});

export const cellNotNamed = message<OfCell>("cell_not_named", {
  en: (values) =>
    `the table has ${values.stated} for ${cellInEnglish(values)}, and the sentence does not clearly name that cell`,
  ja: (values) =>
    `${values.stated} は表の「${cellInJapanese(values)}」の値ですが、この文がそのセルを指すかは確かめられません`,
});

export const figureUnrelated = message<OfFigure>("figure_unrelated", {
  en: ({ figure }) => `${figure} is in the evidence, but may be said of something else`,
  ja: ({ figure }) => `${figure} は根拠にありますが、別の事柄についての値かもしれません`,
});

export const figureInexact = message<{ stated: string }>("figure_inexact", {
  en: ({ stated }) => `the source has ${stated}, but perhaps in another sense or with another sign`,
  ja: ({ stated }) => `出典の記載は ${stated} ですが、意味や符号が異なるかもしれません`,
});

export const directionDiffers = message<OfFigure>("direction_differs", {
  en: ({ figure }) => `the source has ${figure} with the opposite sign or direction`,
  ja: ({ figure }) => `出典では ${figure} の符号または増減の向きが逆です`,
});

export const perDiffers = message<OfFigure>("per_differs", {
  en: ({ figure }) => `the source gives ${figure} for another length of time`,
  ja: ({ figure }) => `出典の ${figure} は別の期間あたりの値です`,
});

export const figureFromInput = message<OfFigure>("figure_from_input", {
  en: ({ figure }) => `${figure} comes from the request, and the evidence does not confirm it`,
  ja: ({ figure }) => `${figure} は依頼文にある値で、根拠では確認できません`,
});

export const figureUnconfirmed = message<OfFigure>("figure_unconfirmed", {
  en: ({ figure }) => `${figure} may be counted or estimated from the evidence, and code could not confirm it`,
  ja: ({ figure }) => `${figure} は根拠から数えた値や概算かもしれませんが、コードでは確認できません`,
});

export const workingGuessed = message<OfFigure & { working: string }>("working_guessed", {
  en: ({ figure, working }) => `${figure} may be ${working}, but the sentence does not say so`,
  ja: ({ figure, working }) => `${figure} は ${working} のようですが、文からは断定できません`,
});

export const calculationDiffers = message<OfFigure & { working: string }>("calculation_differs", {
  en: ({ figure, working }) => `${figure} does not follow from the figures: ${working}`,
  ja: ({ figure, working }) => `${figure} は計算と合いません: ${working}`,
});

export const operandNotFound = message<{ operand: string; working: string }>("operand_not_found", {
  en: ({ operand, working }) => `${operand} in the calculation ${working} is not in the evidence`,
  ja: ({ operand, working }) => `計算 ${working} の ${operand} は根拠にありません`,
});

export const calculationFailed = message<{ request: string }>("calculation_failed", {
  en: ({ request }) => `${request} could not be computed`,
  ja: ({ request }) => `${request} を計算できませんでした`,
});

export const movementWrong = message<{ from: string; to: string }>("movement_wrong", {
  en: ({ from, to }) => `the move from ${from} to ${to} goes the other way`,
  ja: ({ from, to }) => `${from} から ${to} への増減の向きが逆です`,
});

export const rankDiffers = message<{ subject: string; rank: number; first: string }>("rank_differs", {
  en: ({ subject, rank, first }) => `${subject} is number ${rank} in the table, where the first is ${first}`,
  ja: ({ subject, rank, first }) => `表では ${subject} は ${rank} 番目で、1 番目は ${first} です`,
});

export const monthUnstated = message<{ figure: string; stated: string }>("month_unstated", {
  en: ({ figure, stated }) => `the source says ${stated} without a month, which may or may not be ${figure}`,
  ja: ({ figure, stated }) => `出典の ${stated} には月の記載がなく、${figure} のことかは確かめられません`,
});

export const currencyUnstated = message<{ figure: string }>("currency_unstated", {
  en: ({ figure }) => `the cell has the number of ${figure}, but the table does not say in which currency`,
  ja: ({ figure }) => `${figure} の数字は表と一致しますが、表には通貨の記載がありません`,
});
