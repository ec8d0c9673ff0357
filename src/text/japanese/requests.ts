// The words by which a request shows what kind of work it asks for.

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
