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

export const emptyInput = message<{ workflow: string }>("empty_input", {
  en: ({ workflow }) => `There is nothing to ${workflow}: the input is empty.`,
  ja: () => "入力が空です。",
  advice: {
    en: ({ workflow }) => `Try: uratori ${workflow} --help`,
    ja: ({ workflow }) => `使い方は uratori ${workflow} --help で確認できます。`,
  },
});

const GET_A_MODEL = {
  en: () => "Set OPENAI_API_KEY, ANTHROPIC_API_KEY or GEMINI_API_KEY, or name a local model: --model ollama/qwen3",
  ja: () =>
    "OPENAI_API_KEY、ANTHROPIC_API_KEY、GEMINI_API_KEY のいずれかを設定するか、--model ollama/qwen3 のように手元のモデルを指定してください。",
};

export const needsModel = message<{ workflow: string }>("needs_model", {
  en: ({ workflow }) => `${workflow} needs a model, and none is set.`,
  ja: ({ workflow }) => `${workflow} にはモデルが必要ですが、設定されていません。`,
  advice: GET_A_MODEL,
});

const LACKS = {
  ask: { en: "ask needs a model or sources, and has neither.", ja: "モデルも情報源もありません。" },
  analyze: { en: "analyze has no data, and searching is off.", ja: "データがなく、ウェブ検索も無効です。" },
  check: {
    en: "check has no sources: the text cites no page, and searching is off.",
    ja: "情報源がありません。文章に引用先がなく、ウェブ検索も無効です。",
  },
  research: { en: "research has no sources: searching is off.", ja: "情報源がなく、ウェブ検索も無効です。" },
};
const EXAMPLE = 'uratori ask "When did the Shiomi ferry start?" --docs examples/docs';
const flagFor = (workflow: string): string => (workflow === "analyze" ? "--data" : "--docs");

export const needsSources = message<{ workflow: keyof typeof LACKS }>("needs_sources", {
  en: ({ workflow }) => LACKS[workflow].en,
  ja: ({ workflow }) => LACKS[workflow].ja,
  advice: {
    en: ({ workflow }) =>
      workflow === "ask" ? `Try: ${EXAMPLE}\n${GET_A_MODEL.en()}` : `Add ${flagFor(workflow)} PATH, or --search auto.`,
    ja: ({ workflow }) =>
      workflow === "ask"
        ? `例: ${EXAMPLE}\n${GET_A_MODEL.ja()}`
        : `${flagFor(workflow)} PATH か --search auto を指定してください。`,
  },
});

export const needsTools = message<{ tools: string[] }>("needs_tools", {
  en: ({ tools }) => `This run began with tools that are not given now: ${tools.join(", ")}.`,
  ja: ({ tools }) => `開始時にあったツールが、いまは指定されていません: ${tools.join("、")}。`,
  advice: {
    en: () => "Give them again: runs.resume(id, { tools }) in the library, or mcpServers in the settings.",
    ja: () => "ライブラリでは runs.resume(id, { tools })、設定では mcpServers で、もう一度指定してください。",
  },
});
