/** Words that open a question. */
export const INTERROGATIVES = "what why how when where who which".split(" ");

/** Words by which a question refers to the subject of an earlier one. */
export const PRONOUNS = "it its they them their he him his she her this that these those".split(" ");
