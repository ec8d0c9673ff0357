import type { Content } from "../content.ts";
import { damaged, type SourceFile } from "../file.ts";
import { childOf, childrenOf, descendantsOf, type Element } from "../markup.ts";
import { joinedSpans, omittedPart, type Part, toContent } from "../parts.ts";
import { UNREAD_OBJECT } from "../spans.ts";
import { Archive, type Relations } from "../zip.ts";
import { graphicParts, isTrue, textParts } from "./drawing.ts";
import { frameOf, type IsUnseen, unseenOn } from "./paint.ts";

/** Placeholders that every slide repeats. */
const FURNITURE = ["sldNum", "dt", "ftr", "hdr", "sldImg"];

interface Slide {
  archive: Archive;
  relations: Relations;
  isUnseen: IsUnseen;
  width: number;
  height: number;
}

/** A shape's first child describes it. */
function roleOf(shape: Element): string {
  return childOf(childrenOf(shape)[0], "nvPr", "ph")?.attributes.type ?? "";
}

function isTitle(shape: Element): boolean {
  return ["title", "ctrTitle"].includes(roleOf(shape));
}

/** Authors park drafts beside the slide, where no show reaches. */
function isOffSlide(shape: Element, { width, height }: Slide): boolean {
  const frame = frameOf(shape);
  return frame !== undefined && (frame.left >= width || frame.top >= height || frame.right < 0 || frame.bottom < 0);
}

function shapeParts(shape: Element, slide: Slide): Part[] {
  if (FURNITURE.includes(roleOf(shape))) return [];
  if (isTrue(childOf(childrenOf(shape)[0], "cNvPr")?.attributes.hidden) || isOffSlide(shape, slide))
    return descendantsOf(shape, "t").length > 0 ? [omittedPart("hidden")] : [];
  if (shape.name === "sp") return textParts(childOf(shape, "txBody"), slide.relations, slide.isUnseen);
  if (shape.name !== "graphicFrame") return shapesIn(shape).flatMap((inner) => shapeParts(inner, slide));
  if (descendantsOf(shape, "oleObj").length > 0) return [{ kind: "paragraph", spans: UNREAD_OBJECT }];
  return graphicParts(childOf(shape, "graphic", "graphicData"), slide.archive, slide.relations, slide.isUnseen);
}

function shapesIn(parent: Element | undefined): Element[] {
  return childrenOf(parent, "sp", "grpSp", "graphicFrame", "AlternateContent", "Choice");
}

function slideParts(path: string, size: Omit<Slide, "relations" | "isUnseen">): Part[] {
  const { archive } = size;
  const root = archive.xml(path);
  if (["0", "false"].includes(root?.attributes.show ?? "")) return [omittedPart("hidden")];
  const slide = { ...size, relations: archive.relations(path), isUnseen: unseenOn(archive, path, root) };
  const shapes = shapesIn(childOf(root, "cSld", "spTree"));
  const title = joinedSpans(shapes.filter(isTitle).flatMap((shape) => shapeParts(shape, slide)));

  const notesPath = [...slide.relations.values()].find((target) => target.includes("/notesSlides/"));
  const notes = descendantsOf(archive.xml(notesPath), "sp").filter((shape) => !FURNITURE.includes(roleOf(shape)));
  return [
    // A slide's title is often its main statement, so its words stay in the text too.
    { kind: "paragraph", spans: title, level: 1 },
    { kind: "paragraph", spans: title },
    ...shapes.filter((shape) => !isTitle(shape)).flatMap((shape) => shapeParts(shape, slide)),
    ...notes.flatMap((shape) => textParts(childOf(shape, "txBody"), archive.relations(notesPath))),
  ];
}

/** The slides in the order of the show, each with its notes. A hidden slide keeps its number, as in PowerPoint. */
export function readPptx(file: SourceFile): Content {
  const archive = new Archive(file, "PPTX");
  const presentation = archive.xml("ppt/presentation.xml");
  if (!presentation) throw damaged(file, "PPTX");
  const relations = archive.relations("ppt/presentation.xml");
  const { cx, cy } = childOf(presentation, "sldSz")?.attributes ?? {};
  const paths = new Set(
    descendantsOf(childOf(presentation, "sldIdLst"), "sldId").map(({ attributes }) => relations.get(attributes.id)),
  );
  const slides = [...paths].map((path = "", at) => {
    const locator = `slide ${at + 1}`;
    const parts = slideParts(path, { archive, width: Number(cx), height: Number(cy) });
    const content = toContent(parts.map((part) => ({ ...part, locator })));
    // A slide with no title does not stand under the title of the one before.
    if (content.blocks[0]?.kind !== "heading") content.blocks.unshift({ kind: "heading", level: 1, text: "" });
    return content;
  });
  return {
    blocks: slides.flatMap(({ blocks }) => blocks),
    links: slides.flatMap(({ links = [] }) => links),
    omissions: slides.flatMap(({ omissions = [] }) => omissions),
  };
}
