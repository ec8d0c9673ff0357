/** Words that only join a sentence to the one before, and that a comma follows. */
export const CONNECTIVES = [
  ...["Additionally", "Also", "As a result", "By contrast", "Consequently", "Conversely", "For example"],
  ...["For instance", "Furthermore", "Hence", "However", "In addition", "In contrast", "In turn", "Instead"],
  ...["Likewise", "Meanwhile", "Moreover", "Nevertheless", "Nonetheless", "On the other hand", "Similarly"],
  ...["Still", "Therefore", "Thus"],
];

/** The same, with no comma. */
export const CONJUNCTIONS = ["And", "But", "Yet"];

/** Openings that stand for something in the sentence before. */
export const BACK_REFERENCES = [
  ...["It", "Its", "He", "His", "She", "Her", "They", "Their", "This", "That", "These", "Those", "Such", "Both"],
  ...["Neither", "Another", "Other", "Others", "Then", "Later", "Afterward", "Afterwards", "Here", "In response"],
  ...["The latter", "The former", "The same", "The rest", "The company", "The firm", "The group"],
];

/** A back reference in or just after an opening phrase: "In that year, …", "In 2020, it …". */
export const LATE_BACK_REFERENCE = /^[^,]{0,40}(?:\b(?:this|these|that)\b[^,]{0,20},|, (?:it|he|she|they)\b)/;

/** Verbs that report someone's words. */
export const SAYING = ["said", "says", "told", "wrote", "stated", "called", "described"];

/** Headings of a list of sources, and of sections that may be one. */
export const REFERENCES = ["references", "sources", "citations"];
export const MAYBE_REFERENCES = ["bibliography", "works cited", "notes"];
