import { message } from "../core/messages.ts";

const grouped = (count: number): string => count.toLocaleString("en");

export const inputTooLong = message<{ length: number; most: number }>("input_too_long", {
  en: ({ length, most }) => `The input has ${grouped(length)} characters, and the most is ${grouped(most)}.`,
  ja: ({ length, most }) => `入力が ${grouped(length)} 文字あります。上限は ${grouped(most)} 文字です。`,
  advice: {
    en: () => "Give long material as a source, with --docs. Check a very long text in parts.",
    ja: () => "長い資料は --docs で情報源として渡してください。非常に長い文章は分けて検証してください。",
  },
});

const INTRICACIES = {
  nesting: { en: "levels of quotations or lists", ja: "引用・箇条書きの入れ子" },
  marks: { en: "brackets and marks of emphasis in one paragraph", ja: "1 段落内の角括弧・強調記号" },
  lines: { en: "lines in one table, quotation or list", ja: "1 つの表・引用・箇条書きの行数" },
};

export const textTooIntricate = message<{ what: keyof typeof INTRICACIES; line: number; most: number }>(
  "text_too_intricate",
  {
    en: ({ what, line, most }) => `At line ${line}, the text has more than ${grouped(most)} ${INTRICACIES[what].en}.`,
    ja: ({ what, line, most }) => `${line} 行目で、${INTRICACIES[what].ja}が上限の ${grouped(most)} を超えています。`,
    advice: {
      en: () => "Simplify that part, or leave it out.",
      ja: () => "その部分を簡単にするか、取り除いてください。",
    },
  },
);
