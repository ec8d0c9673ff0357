import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { SourceError, UsageError } from "../core/errors.ts";
import { unknownEncoding } from "./data-messages.ts";
import { unsupportedFormat } from "./messages.ts";

const SAMPLE_BYTES = 64 * 1024;
/** Python's names, which people type. */
const ALIASES: Record<string, string> = { cp932: "shift_jis", eucjp: "euc-jp", utf16: "utf-16", "utf-8-sig": "utf-8" };

interface Chardetng {
  memory: WebAssembly.Memory;
  __wbindgen_malloc(length: number): number;
  encodingdetector_new(): number;
  encodingdetector_feed(detector: number, bytes: number, length: number, isLast: number): void;
  encodingdetector_guess(result: number, detector: number, domain: number, length: number, allowsUtf8: number): void;
}

let compiled: WebAssembly.Module | undefined;

/** Firefox's detector. Its package imports its WebAssembly as a module, which Node 20 cannot do, so it is called here. */
function chardetng(bytes: Uint8Array, domain: "jp" | "com"): string {
  const path = createRequire(import.meta.url).resolve("chardetng-wasm/dist/chardetng_wasm_bg.wasm");
  compiled ??= new WebAssembly.Module(readFileSync(path));
  const imports = { "./chardetng_wasm_bg.js": { __wbindgen_throw: (): void => {} } };
  const wasm = new WebAssembly.Instance(compiled, imports).exports as unknown as Chardetng;
  const copied = (content: Uint8Array): [address: number, length: number] => {
    const address = wasm.__wbindgen_malloc(content.length);
    new Uint8Array(wasm.memory.buffer).set(content, address);
    return [address, content.length];
  };
  const [detector, result] = [wasm.encodingdetector_new(), wasm.__wbindgen_malloc(8)];
  wasm.encodingdetector_feed(detector, ...copied(bytes), 0);
  wasm.encodingdetector_guess(result, detector, ...copied(Buffer.from(domain)), 1);
  const [name, length] = new Uint32Array(wasm.memory.buffer, result, 2);
  return Buffer.from(wasm.memory.buffer, name, length).toString().toLowerCase();
}

/** The standard name of the encoding that the user asked for. */
export function encodingNamed(label: string): string {
  const name = normalizeEncoding(ALIASES[label.toLowerCase()] ?? label);
  if (!name || name === "replacement") throw unknownEncoding.error(UsageError, { label });
  return name;
}

/** Decodes a file piece by piece; `more` says that another piece follows. */
export function createDecoder(encoding: string): (bytes: Uint8Array, more?: boolean) => string {
  const decoder = new TextDecoder(encoding);
  return (bytes, more = false) => decoder.decode(bytes, { stream: more });
}

/** A stray byte or a cut last character does not undo the rest. Other encodings seldom spell UTF-8 by chance. */
function isMostlyUtf8(sample: Uint8Array): boolean {
  const beyondAscii = createDecoder("utf-8")(sample, true).replace(/\p{ASCII}+/gu, "");
  const sound = beyondAscii.replaceAll("\ufffd", "").length;
  return sound > 2 * (beyondAscii.length - sound);
}

/** `bytes` may be a part of a file. `declared` is what its server or its markup says. */
export function detectEncoding(bytes: Uint8Array, declared = ""): string {
  const claimed = normalizeEncoding(declared) ?? "utf-8";
  const marked = getBOMEncoding(bytes);
  if (marked || isUtf8(bytes)) return marked ?? (claimed === "iso-2022-jp" ? claimed : "utf-8");
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 64);
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  if (isMostlyUtf8(bytes.subarray(start, start + 16 * SAMPLE_BYTES))) return "utf-8";
  // Servers name these for any file.
  if (!/^(?:utf-|windows-1252|replacement)/.test(claimed)) return claimed;
  const guess = chardetng(sample, "com");
  // Banks write names in half-width kana, which the detector allows only where it expects Japanese.
  const hasKana = guess !== "utf-8" && /[ｦ-ﾟ]{3}/.test(createDecoder("shift_jis")(sample));
  return hasKana && chardetng(sample, "jp") === "shift_jis" ? "shift_jis" : guess;
}

/** A file's text, with every line ending as \n. */
export function decodeText(file: { bytes: Uint8Array; name: string }, encoding: string): string {
  const text = createDecoder(encoding)(file.bytes);
  const controls: string[] = text.slice(0, 4096).match(/(?![\s\x80-\x9f])\p{Cc}/gu) ?? [];
  if (controls.includes("\0") && controls.length > 4) throw unsupportedFormat.error(SourceError, { file: file.name });
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}
