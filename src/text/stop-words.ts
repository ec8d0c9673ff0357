function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Words that say nothing of a text's subject. "May" is missing because it is a month. */
export const ENGLISH_STOP_WORDS = wordSet(`
  a about again also am an and another any are aren as at be because been being both but by can could did didn do does
  doesn doing don done each either for from had has have having he her here hers herself him himself his how i if in
  into is isn it its itself just ll me might much must my nd neither no nor not of off on only onto or other our ours
  out own rd re s shall she should so some such t th than that the their theirs them themselves then there these they
  this those though thus to too up upon us ve very was wasn we were weren what when where whether which while who whom
  whose why will with within would yet you your yours
`);

/** Words in hiragana that are grammar, as `Intl.Segmenter` cuts them. */
export const JAPANESE_STOP_WORDS = wordSet(`
  あたり あった あって あなた あり ありま あります ある あるいは いい いう いく いくつ いくら いずれ いた いつ いつから いつも いて
  いな いま います いる いわ いわゆる うち える おい おいて おける および かかる かつて かどうか から かれ ください くらい ぐらい ける
  ここ こと この これ これら ころ ごろ さい させる され しか しかし した して しない しま しました します しょう すか すべて する せる
  そう そこ そして その それ それぞれ それとも たい たか たく たくさん だけ たち だっ だった ため たら たり だれ だろう つい ついて
  った って てい でき できる でし でした でしょう です ですか では でも という といった どう どういう どうして どうやって とき どこ
  ところ として どちら とともに とは どの どのくらい どのような どのように とも ともに どれ どれくらい どれだけ どんな ない なか なが
  ながら なく なけれ なさい なぜ なっ なった など なに なら なり なる なん なんと において における にかけて にし について にて
  にとって には にも によって により による のか ので のに はい ばかり べき ほか ほど ほとんど まし ました ます ません また または
  まで まとめ まとめて もしくは もっとも もと もの やすい よう ような ように よく よって より られ られる れる わけ われる
`);
