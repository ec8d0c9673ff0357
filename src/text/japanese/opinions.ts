// The wording that sets an opinion or advice apart from a report of fact.

/** Inference, outlook and advice. */
export const OPINION =
  /べき|だろう|でしょう|であろう|かもしれ|考えられ|思われ|[見み]られる|[見み]られます|見込まれ|予想され|期待(?:され|でき)|推[測察]され|示唆|評価でき|うかがえ|[言い]え(?:る|ます|よう)|望まし|望まれ|推奨(?:する|します|され)|提[言案](?:する|します)。?$|[勧薦]め|可能性が(?:あ|高)|[おそ恐]れがあ|必要[がで]あ|必要だ|求められ|重要[だで]|[鍵カ]ギ?と|^(?:総じて|したがって|以上(?:[かよ]|のように)|結論として)/;

export const ADVICE = /べき|望まし|[勧薦]め/;

/** Words of a heading under which advice stands. */
export const ADVISING_HEADING = /提言|提案|推奨|打ち手|今後の(?:対応|施策)/;

/** What an instruction lacks: a past tense or a copula. */
export const REPORTS = /(?:[ただ]|である|です|て(?:いる|います))。?$/;

/** Announces what follows, as a colon does. */
export const LEADS_IN = /(?:以下|次)の(?:とおり|通り)/;
