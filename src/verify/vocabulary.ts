const wordsIn = (list: string): string[] => list.trim().split(/\s+/);

/** Hedges, connectives, light verbs and talk about the text itself: a claim may add or drop them freely. */
export const FILLERS: ReadonlySet<string> = new Set(
  wordsIn(`
  according across addition additionally after all almost along already although among amounted answer any approximately
  around article based became become becomes before besides between came certain commonly consequently considered
  currently describe described describes despite discusses due during especially even eventually example fewer finally
  first firstly following furthermore generally get gets given got hence however including indicate indicated indicates
  indicating initially instance instead known later least less like made mainly make makes making many may meanwhile
  mention mentioned mentions more moreover most nearly nevertheless note noted notes now number numbered often once over
  overall particularly passage passages per previously primarily provided reached recently regarding respectively roughly
  said say says second several since specific specifically stated states still stood subsequently summary text therefore
  third through titled total totaled totalled toward towards typically ultimately under until usually various via well
  whereas`),
);

export const FILLERS_JA =
  /それぞれ|一貫|以[降来]|以上|以下|未満|程度|前後|一方|場合|時点|現在|具体的|一般的|基本的|合計|理由|結果|記録|上回|下回|突破|[超越]え|[あ当]たり|[にを]達|に[対関]し|に[つお]いて|によ[るりっ]|(?<!\p{sc=Han})[約計等的中際為事時例及又主特指持行言呼挙他各](?!\p{sc=Han})/gu;

/** Irregular forms and plain synonyms, which a stemmer cannot bring back to their base. */
export const BASE_FORMS: ReadonlyMap<string, string> = new Map(
  wordsIn(`
  begin:began:begun break:broke:broken bring:brought build:built buy:bought catch:caught child:children choose:chose:chosen
  die:died:dying:death:deaths draw:drew:drawn drive:drove:driven eat:ate:eaten fight:fought find:found fly:flew:flown
  give:gave go:went:gone:goes hold:held keep:kept lead:led leave:left lend:lent lose:lost man:men:male:males meet:met pay:paid
  person:people run:ran see:saw:seen seek:sought sell:sold send:sent shoot:shot show:shown sing:sang:sung speak:spoke:spoken
  spend:spent strike:struck take:took:taken teach:taught tell:told think:thought throw:threw:thrown win:won woman:women:female:females
  write:wrote:written`).flatMap((forms) => {
    const [base = "", ...others] = forms.split(":");
    return others.map((form) => [form, base] as const);
  }),
);
