import { posix } from "node:path";
import { unzipSync } from "fflate";
import { SourceError } from "../core/errors.ts";
import { damaged, MB, type SourceFile } from "./file.ts";
import { childrenOf, type Element, parseMarkup } from "./markup.ts";
import { fileTooLarge } from "./messages.ts";

/** Parsing needs ten times this in memory, or more. */
const MOST_XML_BYTES = 100 * MB;
const MARKUP = /\.(?:xml|rels|vml)$/i;

/** Refuses an Office file that is small only because it is packed, by the sizes in its ZIP directory. */
export function checkUnpackedSize(file: SourceFile, kind = "an Office file"): void {
  let size = 0;
  unpack(file, kind, (name, bytes) => {
    if (MARKUP.test(name)) size += bytes;
    return false;
  });
  if (size <= MOST_XML_BYTES) return;
  const values = { file: file.name, size: Math.ceil(size / MB), limit: MOST_XML_BYTES / MB };
  throw fileTooLarge.error(SourceError, { ...values, measure: "unpacked" });
}

function unpack(
  file: SourceFile,
  kind: string,
  wants: (name: string, bytes: number) => boolean,
): Map<string, Uint8Array> {
  try {
    return new Map(
      Object.entries(unzipSync(file.bytes, { filter: ({ name, originalSize }) => wants(name, originalSize) })),
    );
  } catch (cause) {
    throw damaged(file, kind, cause);
  }
}

/** What a part refers to, by id: paths in the archive, and addresses outside it. */
export type Relations = Map<string | undefined, string>;

/** The XML parts of an Office file. Its pictures are never unpacked. */
export class Archive {
  readonly #name: string;
  readonly #parts: Map<string, Uint8Array>;

  constructor(file: SourceFile, kind: string) {
    checkUnpackedSize(file, kind);
    this.#name = file.name;
    this.#parts = unpack(file, kind, (name) => MARKUP.test(name));
  }

  get paths(): string[] {
    return [...this.#parts.keys()];
  }

  /** A part's root element. */
  xml(path = ""): Element | undefined {
    const bytes = this.#parts.get(path);
    return bytes && childrenOf(parseMarkup(new TextDecoder().decode(bytes), "xml", this.#name))[0];
  }

  relations(path = ""): Relations {
    const { dir, base } = posix.parse(path);
    const entries = childrenOf(this.xml(`${dir}/_rels/${base}.rels`)).map(
      ({ attributes: { Id, Target = "", TargetMode } }) =>
        [Id, TargetMode === "External" ? Target : posix.resolve("/", dir, Target).slice(1)] as const,
    );
    return new Map(entries);
  }
}
