// What lies behind the text of a slide. Text is taken for unseen only where that is known.
import { childOf, childrenOf, descendantsOf, type Element } from "../markup.ts";
import type { Archive } from "../zip.ts";

/** Six hexadecimal digits, `CLEAR`, or undefined for what is not one known colour. */
type Paint = string | undefined;

const CLEAR = "clear";
const FILLS = ["noFill", "solidFill", "gradFill", "blipFill", "pattFill", "grpFill"];
const NAMED: Record<string, string> = { white: "FFFFFF", black: "000000" };

export interface Frame {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A shape's place on its slide. One that is inherited, or counted within a group, is not known. */
export function frameOf(shape: Element): Frame | undefined {
  const transform = childOf(childrenOf(shape, "spPr", "grpSpPr")[0] ?? shape, "xfrm");
  if (!transform || shape.parent?.name !== "spTree") return undefined;
  const { x, y, cx, cy } = { ...childOf(transform, "off")?.attributes, ...childOf(transform, "ext")?.attributes };
  return { left: Number(x), top: Number(y), right: Number(x) + Number(cx), bottom: Number(y) + Number(cy) };
}

function areApart(one: Frame | undefined, other: Frame | undefined): boolean {
  if (!one || !other) return false;
  return one.right <= other.left || other.right <= one.left || one.bottom <= other.top || other.bottom <= one.top;
}

/** A slide, its layout and its master, as one surface. */
class Surface {
  readonly #scheme: Element | undefined;
  readonly #roles: Element["attributes"];
  readonly #background: Paint;
  /** The frames of all that may paint something. */
  readonly #painted: (Frame | undefined)[];

  constructor(archive: Archive, path: string, slide: Element | undefined) {
    const related = (from: string | undefined, folder: string): string | undefined =>
      [...archive.relations(from).values()].find((target) => target.includes(`/${folder}/`));
    const layout = related(path, "slideLayouts");
    const master = related(layout, "slideMasters");
    const layers = [slide, archive.xml(layout), archive.xml(master)];
    this.#scheme = childOf(archive.xml(related(master, "theme")), "themeElements", "clrScheme");
    this.#roles = layers.flatMap((layer) => descendantsOf(layer, "overrideClrMapping", "clrMap"))[0]?.attributes ?? {};
    this.#background = this.#backgroundOf(layers.flatMap((layer) => childOf(layer, "cSld", "bg") ?? [])[0]);
    this.#painted = layers
      .flatMap((layer) => descendantsOf(childOf(layer, "cSld"), "sp", "pic", "graphicFrame"))
      .filter((shape) => shape.name !== "sp" || this.#fillOf(shape) !== CLEAR)
      .map(frameOf);
  }

  hides(run: Element): boolean {
    const properties = childOf(run, "rPr");
    const ink = this.#colourIn(childOf(properties, "solidFill"));
    const standsOut = descendantsOf(properties, "highlight", "outerShdw", "glow").length > 0;
    const holder = run.parent?.parent?.parent;
    if (!ink || !holder || standsOut || childOf(properties, "ln", "solidFill")) return false;
    const fill = this.#fillOf(holder);
    if (fill !== CLEAR) return fill === ink;
    // A placeholder has the fill of its layout's, wherever it was moved.
    const own = descendantsOf(holder, "ph").length > 0 ? undefined : frameOf(holder);
    return ink === this.#background && this.#painted.every((frame) => areApart(frame, own));
  }

  #backgroundOf(background: Element | undefined): Paint {
    if (!background) return NAMED.white;
    const themed = childOf(background, "bgRef");
    // A theme's first background is plain, and its others may be pictures.
    if (themed) return themed.attributes.idx === "1001" ? this.#colourIn(themed) : undefined;
    return this.#colourIn(childOf(background, "bgPr", "solidFill"));
  }

  #fillOf(holder: Element): Paint {
    const [fill] = childrenOf(childrenOf(holder, "spPr", "tcPr")[0], ...FILLS);
    if (fill) return fill.name === "noFill" ? CLEAR : fill.name === "solidFill" ? this.#colourIn(fill) : undefined;
    const isStyled = (childOf(holder, "style", "fillRef")?.attributes.idx ?? "0") !== "0";
    return isStyled ? undefined : CLEAR;
  }

  /** A colour that is tinted or seen through is not known. */
  #colourIn(parent: Element | undefined): Paint {
    const [colour] = childrenOf(parent);
    if (!colour || childrenOf(colour).length > 0) return undefined;
    const { val = "", lastClr } = colour.attributes;
    if (colour.name !== "schemeClr") return (colour.name === "srgbClr" ? val : (lastClr ?? NAMED[val]))?.toUpperCase();
    const themed = childOf(this.#scheme, this.#roles[val] ?? val);
    return childOf(themed, "schemeClr") ? undefined : this.#colourIn(themed);
  }
}

/** Whether a run in a shape or a table's cell has the colour of what is behind it. */
export type IsUnseen = (run: Element) => boolean;

/** The layout and the master are read only for a slide whose text has colours of its own. */
export function unseenOn(archive: Archive, path: string, slide: Element | undefined): IsUnseen {
  let surface: Surface | undefined;
  return (run) => {
    if (!childOf(run, "rPr", "solidFill")) return false;
    surface ??= new Surface(archive, path, slide);
    return surface.hides(run);
  };
}
