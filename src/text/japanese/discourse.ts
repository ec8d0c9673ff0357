import { wordsIn } from "../pattern.ts";

/** Words that only join a sentence to the one before, and that a comma follows. */
export const CONNECTIVES = wordsIn(
  "また さらに 更に 一方で 一方 他方 加えて あわせて なお だが つまり すなわち 例えば たとえば 同様に 逆に よって",
);

/** The same, with or without a comma. */
export const CONJUNCTIONS = wordsIn(
  "しかしながら しかし ただし ところが そのため したがって 従って そして その結果 これに対して これに対し",
);

/** Openings that stand for something in the sentence before. */
export const BACK_REFERENCES = [
  ...wordsIn("この これ こう ここ その それ そう そこ うち 翌 彼 両者 前者 後者"),
  ...[..."社行年月日氏国市町県校局線法書"].map((noun) => `同${noun}`),
];

/** How verbs begin that report someone's words. */
export const SAYING = wordsIn("述 語 話 答 発言 コメント 書 記 表現 強調");

/** Headings of a list of sources, and of sections that may be one. */
export const REFERENCES = wordsIn("参考文献 参考資料 出典 引用文献");
export const MAYBE_REFERENCES = wordsIn("参考 参考リンク 引用 引用元 脚注");
