/** Words that take a statement back, limit it or explain it. */
export const QUALIFIERS = {
  negation: "ない なかっ なく ません ず 否定 否決 誤り 撤回 見送 未定",
  possibility: "可能性 かもしれ 恐れ おそれ",
  hedge: "検討 推定 推計 試算 暫定 速報 だろう らしい ようだ みられ 見られ 考えられ 思われ べき 必要 推奨",
  forecast: "見込 見通 予定 予想 予測 計画 目標 目指 方針",
  condition: "場合 れば",
  limit: "なら たら 限り 限る 限っ のみ だけ 除く 除き 条件 前提 次第",
  attribution: "によると という とされ として とする とした と述べ と語 と話 主張",
  concession: "が、 ものの ただし",
  cause: "原因 理由 せいで おかげで 影響で",
};

/** What ends a phrase that may change places with its neighbour. */
export const PARTICLES = [..."はがをにでへもら"];

/** Endings that only make a noun the predicate. */
export const COPULAS = ["である", "であった", "です", "でした", "だ", "だった", "で", "となった", "となりました"];

/** What a writer puts before a figure that is rounded. */
export const ROUGHLY = ["約", "およそ"];
