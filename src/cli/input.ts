import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { messageOf, UsageError } from "../core/errors.ts";
import { decodeText, detectEncoding } from "../readers/encoding.ts";

/** A file's bytes, or with "-" those of stdin. */
export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    return await (path === "-" ? buffer(process.stdin) : readFile(path));
  } catch (error) {
    throw new UsageError(
      "no_such_path",
      `Cannot read ${path}: ${messageOf(error)}`,
      "Give a file, or - for standard input.",
    );
  }
}

export async function readText(path: string): Promise<string> {
  const bytes = await readBytes(path);
  return decodeText({ bytes, name: path }, detectEncoding(bytes));
}
