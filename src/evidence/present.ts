import { bylineOf, type Passage } from "../core/passage.ts";

/** Keeps a source's text from closing its own element and posing as instructions. */
function inert(text: string): string {
  return text.replace(/<(?=\/?evidence)/gi, "‹");
}

/** One item of evidence as a model sees it. Addresses are left out: code writes the links. */
export function presentEvidence({ label, source, heading, locator, text }: Passage & { label: string }): string {
  const page = locator?.startsWith("p.") ? locator : undefined;
  const isUnderTitle = `${heading} > `.startsWith(`${source.title} > `);
  const retraction = source.retracted && "RETRACTED: say so if you cite it";
  const origin = [
    isUnderTitle ? undefined : source.title,
    heading,
    page,
    bylineOf(source),
    source.publishedAt,
    retraction,
  ];
  return `<evidence id="${label}">\n(${inert(origin.filter(Boolean).join(" · "))})\n${inert(text)}\n</evidence>`;
}
