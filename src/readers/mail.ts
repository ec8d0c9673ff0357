import PostalMime, { type Address } from "postal-mime";
import type { Content } from "./content.ts";
import { formatOfName, type SourceFile } from "./file.ts";
import { parsePage } from "./html/page.ts";
import { pageParts } from "./html/parts.ts";
import { toContent } from "./parts.ts";
import { readText } from "./text/markdown.ts";

const MOST_ATTACHMENTS = 50;
const [LINE_FEED, RETURN] = [10, 13];

export interface Mail {
  body: Content;
  attachments: SourceFile[];
  /** The names of the attachments that are of no kind that can be read, or are past the limit. */
  unread: string[];
}

function written(addresses: (Address | undefined)[] = []): string {
  return addresses
    .flatMap((each) => each?.group ?? each ?? [])
    .map(({ name, address }) => (name && address ? `${name} (${address})` : name || address))
    .join(", ");
}

/** The day on the sender's clock, which the time in UTC may not give. */
function dayOf(header = ""): string | undefined {
  const time = Date.parse(`${/\d{1,2} \w{3} \d{4}/.exec(header)?.[0]} UTC`);
  return Number.isNaN(time) ? undefined : new Date(time).toISOString().slice(0, 10);
}

/** Of a mail's two bodies the HTML is read, since that is the one shown, with its strikes and tables. */
export async function openMail(file: SourceFile): Promise<Mail> {
  // Old Macs end lines with a carriage return alone.
  const lines = file.bytes.includes(LINE_FEED)
    ? file.bytes
    : file.bytes.map((byte) => (byte === RETURN ? LINE_FEED : byte));
  const mail = await PostalMime.parse(lines);
  const publishedAt = dayOf(mail.headers.find(({ key }) => key === "date")?.value);
  const fields = { Subject: mail.subject, From: written([mail.from]), To: written(mail.to), Date: publishedAt };
  const header = Object.entries(fields).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  const { blocks, ...body } = mail.html
    ? toContent(pageParts(parsePage(mail.html, file)))
    : readText((mail.text ?? "").replace(/\r\n?/g, "\n"));
  const top = toContent([{ kind: "paragraph", spans: [{ text: header.join("\n") }] }]);
  // Lines of the decoded body are not the file's.
  const unplaced = blocks.map((block) => (block.kind === "paragraph" ? { ...block, locator: undefined } : block));

  const files = mail.attachments.flatMap(({ filename, mimeType, content, related }): SourceFile[] => {
    const name = filename ?? (mimeType === "message/rfc822" ? "message.eml" : undefined);
    const bytes = typeof content === "string" ? Buffer.from(content) : new Uint8Array(content);
    return name && !related ? [{ bytes, name, uri: file.uri }] : [];
  });
  const attachments = files.filter(({ name }) => formatOfName(name)).slice(0, MOST_ATTACHMENTS);
  return {
    body: { ...body, title: mail.subject, publishedAt, blocks: [...top.blocks, ...unplaced] },
    attachments,
    unread: files.filter((each) => !attachments.includes(each)).map(({ name }) => name),
  };
}
