import type { Link } from "../core/passage.ts";
import type { Notice } from "../core/result.ts";
import type { Block } from "./passages.ts";

/** What a format's reader finds in a file. */
export interface Content {
  title?: string;
  publishedAt?: string;
  blocks: Block[];
  links?: Link[];
  /** What the reader left out, in English. */
  notes?: Notice[];
}
