import { message } from "../core/messages.ts";

type File = { file: string };

const SPLIT_IT = {
  en: () => "Split it. A large table can be given to --data as a local CSV or Parquet file.",
  ja: () => "ファイルを分割してください。大きな表は、手元の CSV か Parquet ファイルとして --data に渡せます。",
};

export const fileTooLarge = message<File & { size: number; limit: number; measure?: "unpacked" | "pages" }>(
  "file_too_large",
  {
    en: ({ file, size, limit, measure }) => {
      if (measure === "pages") return `${file} has ${size} pages, and the limit is ${limit}.`;
      if (measure === "unpacked") return `${file} unpacks to ${size} MB, and the limit is ${limit} MB.`;
      return `${file} is ${size} MB, and the limit for this kind of file is ${limit} MB.`;
    },
    ja: ({ file, size, limit, measure }) => {
      if (measure === "pages") return `${file} は ${size} ページあり、上限の ${limit} ページを超えています。`;
      return `${file} は${measure ? "展開すると" : ""} ${size} MB あり、この種類のファイルの上限 ${limit} MB を超えています。`;
    },
    advice: SPLIT_IT,
  },
);

export const nestedTooDeep = message<File & { limit: number }>("file_too_deep", {
  en: ({ file, limit }) => `${file} is nested more than ${limit} levels deep, which is the limit.`,
  ja: ({ file, limit }) => `${file} の入れ子が、上限の ${limit} 段を超えています。`,
  advice: { en: () => "Save it as a PDF, or as plain text.", ja: () => "PDF かテキストとして保存してください。" },
});

type Damage = {
  kind?: string;
  detail?: string /** The line of a row with an open quotation mark. */;
  openQuote?: number;
};

export const damagedFile = message<File & Damage>("damaged_file", {
  en: ({ file, kind, detail, openQuote }) => {
    if (openQuote)
      return `${file} has a quotation mark that is not closed, in the row that starts on line ${openQuote}. Inside a value, write one as "".`;
    return kind ? `${file} is damaged, or is not really ${kind}.` : `${file} could not be read: ${detail}`;
  },
  ja: ({ file, kind, detail, openQuote }) => {
    if (openQuote)
      return `${file} の ${openQuote} 行目から始まる行に、閉じていない引用符があります。値の中の引用符は "" と書きます。`;
    return kind ? `${file} は壊れているか、${kind} 形式ではありません。` : `${file} を読み込めませんでした: ${detail}`;
  },
  advice: {
    en: () => "Mend it, or download or save it again.",
    ja: () => "修正するか、ダウンロードまたは保存をやり直してください。",
  },
});

export const unsupportedFormat = message<File>("unsupported_format", {
  en: ({ file }) => `${file} is not text, nor in another format that can be read.`,
  ja: ({ file }) => `${file} はテキストでも、読み込めるほかの形式でもありません。`,
  advice: {
    en: () =>
      "Save it as PDF, Word, PPTX, a workbook, CSV, JSON, HTML, Markdown or text. For a table in UTF-16, give --encoding utf-16le or utf-16be.",
    ja: () =>
      "PDF、Word、PPTX、Excel、CSV、JSON、HTML、Markdown、テキストのいずれかで保存してください。UTF-16 の表は --encoding utf-16le か utf-16be を指定します。",
  },
});

export const encryptedFile = message<File>("encrypted_file", {
  en: ({ file }) => `${file} is encrypted with a password.`,
  ja: ({ file }) => `${file} はパスワードで保護されています。`,
  advice: { en: () => "Save a copy without the password.", ja: () => "パスワードを外したコピーを保存してください。" },
});

const USE_OCR = {
  en: () => "Run it through OCR, for example with ocrmypdf.",
  ja: () => "ocrmypdf などで文字認識（OCR）をかけてください。",
};

export const scannedFile = message<File>("scanned_file", {
  en: ({ file }) => `${file} has no text layer: it is probably a scan.`,
  ja: ({ file }) => `${file} には文字情報がありません。スキャンした画像のようです。`,
  advice: USE_OCR,
});

export const scannedPages = message<File & { pages: string }>("scanned_pages", {
  en: ({ file, pages }) => `${file}: pages that are only a picture could not be read (${pages}).`,
  ja: ({ file, pages }) => `${file}: 画像だけのページは読み込めませんでした（${pages}）。`,
  advice: USE_OCR,
});

export const emptyFile = message<File>("empty_file", {
  en: ({ file }) => `${file} holds no text.`,
  ja: ({ file }) => `${file} には文章がありません。`,
  advice: {
    en: () => "Check that it is the file that you meant.",
    ja: () => "目的のファイルかどうか確認してください。",
  },
});

const OMISSIONS: Record<string, { en: string; ja: string }> = {
  struck: { en: "struck-out or deleted text", ja: "取り消し線のある文字や削除された文字" },
  hidden: { en: "hidden text", ja: "非表示の文字" },
  watermark: { en: "watermarks", ja: "透かし" },
  object: { en: "embedded objects that cannot be read", ja: "読み込めない埋め込みオブジェクト" },
};

export const textLeftOut = message<File & { kinds: string[] }>("text_left_out", {
  en: ({ file, kinds }) => `Left out of ${file}: ${kinds.map((kind) => OMISSIONS[kind]?.en).join("; ")}.`,
  ja: ({ file, kinds }) => `${file} の次の部分は除きました: ${kinds.map((kind) => OMISSIONS[kind]?.ja).join("、")}。`,
});

export const attachmentsLeftOut = message<File & { names: string[] }>("attachments_left_out", {
  en: ({ file, names }) => `These attachments of ${file} could not be read: ${names.join(", ")}.`,
  ja: ({ file, names }) => `${file} の次の添付ファイルは読み込めませんでした: ${names.join("、")}。`,
});
