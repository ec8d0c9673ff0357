// The words by which a request shows what kind of work it asks for.
import { wordsIn } from "../pattern.ts";

export const WRITING = ["書いて", "下書き", "起草", "執筆", "文案", "メールを", "案内文"];
export const RESEARCHING = ["調べ", "調査", "レポート", "まとめて", "解説", "なぜ", "動向"];
export const COMPUTING = ["分析", "集計", "計算", "相関", "回帰", "ランキング", "内訳"];
export const REVISING = [
  ...["短く", "長く", "簡潔に", "書き直", "直して", "修正", "改訂", "追加", "加えて", "削除", "削って"],
  ...["変えて", "変更", "訳して", "にして"],
];

/** How a sentence ends when it asks for something. */
export const CLOSERS = [
  "て",
  "ください",
  "下さい",
  "ほしい",
  "欲しい",
  "たい",
  "たいです",
  "お願いします",
  "せよ",
  "か",
];

/** Around 200字, these show that it is the length of the text to write. */
export const BEFORE_A_LENGTH = wordsIn("約 最大 最低");
export const AFTER_A_LENGTH = [
  ...wordsIn("で に 以内 以下 以上 まで 未満 程度 前後 くらい ぐらい ほど"),
  ...wordsIn("要約 文章 説明 紹介 メール 記事").map((text) => `の${text}`),
];

export const CHECKING = ["検証して", "チェックして", "ファクトチェック", "裏取り"];
