/** Words that only join a sentence to the one before, and that a comma follows. */
export const CONNECTIVES =
  "また さらに 更に 一方で 一方 他方 加えて あわせて なお だが つまり すなわち 例えば たとえば 同様に 逆に よって".split(
    " ",
  );

/** The same, with or without a comma. */
export const CONJUNCTIONS =
  "しかしながら しかし ただし ところが そのため したがって 従って そして その結果 これに対して これに対し".split(" ");

/** Openings that stand for something in the sentence before. */
export const BACK_REFERENCES = [
  ..."この これ こう ここ その それ そう そこ うち 翌 彼 両者 前者 後者".split(" "),
  ...[..."社行年月日氏国市町県校局線法書"].map((noun) => `同${noun}`),
];
