import { isAscii, isUtf8 } from "node:buffer";
import { SourceError, UsageError } from "../core/errors.ts";

const WESTERN = "windows-1252";
const SAMPLE_BYTES = 256 * 1024;
// Node 20 decodes windows-1252 as Latin-1, which has control codes in these places (0x80 to 0x9F).
const WESTERN_SIGNS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const ALIASES: Record<string, string> = { cp932: "shift_jis", eucjp: "euc-jp", utf16: "utf-16", "utf-8-sig": "utf-8" };

function standardName(label: string): string | undefined {
  try {
    return new TextDecoder(ALIASES[label.toLowerCase()] ?? label).encoding;
  } catch {
    return undefined;
  }
}

/** The standard name of the encoding that the user asked for. */
export function encodingNamed(label: string): string {
  const name = standardName(label);
  if (name) return name;
  throw new UsageError(
    "unknown_encoding",
    `"${label}" is not a known encoding.`,
    "Use a name such as utf-8, utf-16le, shift_jis, euc-jp or windows-1252.",
  );
}

/** Decodes a file piece by piece; `more` says that another piece follows. */
export function createDecoder(encoding: string): (bytes: Uint8Array, more?: boolean) => string {
  const decoder = new TextDecoder(encoding);
  return (bytes, more = false) => {
    const text = decoder.decode(bytes, { stream: more });
    if (encoding !== WESTERN) return text;
    return text.replace(/[\x80-\x9f]/g, (code) => WESTERN_SIGNS.charAt(code.charCodeAt(0) - 0x80));
  };
}

function utf16Order(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const head = bytes.subarray(0, 512);
  if (!head.includes(0)) return undefined;
  const zeros = (parity: number): number => head.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) < head.length / 20) return undefined;
  if (odd > 8 * even) return "utf-16le";
  return even > 8 * odd ? "utf-16be" : undefined;
}

/** Western text can be valid Shift_JIS by chance, but then its kanji stand inside Latin words: Müller, M・ler. */
function readsAsJapanese(sample: Uint8Array, encoding: string): boolean {
  const text = createDecoder(encoding)(sample, true);
  const runs = text.match(/[^\0-\x7f]+/g) ?? [];
  const broken = text.match(/[\ufffd\ue000-\uf8ff\x80-\x9f]/g)?.length ?? 0;
  const stray = text.match(
    /(?<=[A-Za-z])[^\0-\x7f](?![^\0-\x7f])|(?<![^\0-\x7f])([^\0-\x7f](?=[A-Za-z])|[｡-ﾟ](?![^\0-\x7f]))/g,
  );
  return broken <= runs.join("").length / 200 && (stray?.length ?? 0) <= runs.length / 2;
}

/** `bytes` may be a file's head alone. What a server or page declares counts unless the bytes are plainly Unicode. */
export function detectEncoding(bytes: Uint8Array, declared?: string): string {
  const utf16 = utf16Order(bytes);
  if (utf16) return utf16;
  const claimed = declared === undefined ? undefined : standardName(declared);
  if (isUtf8(bytes)) return claimed === "iso-2022-jp" && isAscii(bytes) ? claimed : "utf-8";
  if (claimed && !claimed.startsWith("utf-") && claimed !== WESTERN) return claimed;

  const firstHighByte = bytes.findIndex((byte) => byte > 0x7f);
  const sample = bytes.subarray(Math.max(0, firstHighByte - 1), firstHighByte + SAMPLE_BYTES);
  const asUtf8 = createDecoder("utf-8")(sample, true);
  const sound = asUtf8.match(/[^\0-\x7f\ufffd]/g)?.length ?? 0;
  if (sound > 4 * (asUtf8.match(/\ufffd/g)?.length ?? 0)) return "utf-8";
  return ["euc-jp", "shift_jis"].find((encoding) => readsAsJapanese(sample, encoding)) ?? WESTERN;
}

/** A file's text, with every line ending as \n. */
export function decodeText(file: { bytes: Uint8Array; name: string }, encoding: string): string {
  const text = createDecoder(encoding)(file.bytes);
  const controls: string[] = text.slice(0, 4096).match(/(?![\s\x80-\x9f])\p{Cc}/gu) ?? [];
  if (controls.includes("\0") && controls.length > 4) {
    throw new SourceError(
      "unsupported_format",
      `${file.name} is not text, nor in another format that can be read.`,
      "Use Markdown, text, HTML, PDF, DOCX, XLSX, CSV or JSON.",
    );
  }
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}
