import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { UsageError } from "../core/errors.ts";
import { fileNameIn, type RunRequest } from "../core/request.ts";
import { giveWay } from "../core/waiting.ts";
import { type Database, sql } from "./database.ts";
import { storageError } from "./faults.ts";
import { unknownUpload } from "./messages.ts";

const SCHEME = "upload:";
const LONGEST_NAME_BYTES = 200;
const BYTES_A_TURN = 2 ** 20;

export interface Upload {
  /** What a run's `docs` or `data` names it by: upload:HASH/NAME. */
  id: string;
  name: string;
  size: number;
}

export function isUpload(doc: unknown): doc is `upload:${string}` {
  return typeof doc === "string" && doc.startsWith(SCHEME);
}

/** A name that is safe as a file's on any worker. The end is kept, since the extension says how to read it. */
function safeName(name: string): string {
  const characters = [...(name.normalize("NFC").split(/[\\/]/).at(-1) ?? "").replace(/[\p{Cc}\p{Cs}<>:"|?*]/gu, "_")];
  const kept = characters.slice(-LONGEST_NAME_BYTES);
  while (Buffer.byteLength(kept.join("")) > LONGEST_NAME_BYTES) kept.shift();
  return kept.join("").replace(/^[.\s]+|[.\s]+$/g, "") || "file";
}

/** In turns, as a large file would keep other requests waiting. */
async function hashOf(name: string, content: Uint8Array): Promise<string> {
  const hash = createHash("sha256").update(`${name}/`);
  for (let at = 0; at < content.length; at += BYTES_A_TURN) {
    await giveWay();
    hash.update(content.subarray(at, at + BYTES_A_TURN));
  }
  return hash.digest("hex").slice(0, 32);
}

function hashIn(id: string): string {
  return /^upload:([0-9a-f]{32})\//.exec(id)?.[1] ?? "";
}

function missing(id: string): UsageError {
  return unknownUpload.error(UsageError, { name: fileNameIn(id) });
}

/** Files that users sent. They live in the database, and each machine copies out those that its runs read. */
export class Uploads {
  readonly #database: Database;
  readonly #home: string;
  #scratch: Promise<string> | undefined;

  constructor(database: Database, home: string) {
    this.#database = database;
    this.#home = home;
  }

  /** The same name and content give the same id, so sending a file twice stores and indexes it once. */
  async put(givenName: string, content: Uint8Array): Promise<Upload> {
    const name = safeName(givenName);
    const hash = await hashOf(name, content);
    await this.#database.write(
      sql`INSERT INTO uploads VALUES (${hash}, ${name}, ${new Date().toISOString()}, ${content})
          ON CONFLICT (id) DO UPDATE SET created_at = excluded.created_at`,
    );
    return { id: `${SCHEME}${hash}/${name}`, name, size: content.byteLength };
  }

  /** Throws a UsageError for the first upload that the request names and the store does not hold. */
  async check({ options }: RunRequest): Promise<void> {
    for (const id of [...(options.docs ?? []), ...(options.data ?? [])].filter(isUpload)) await this.#nameOf(id);
  }

  /** The request with each upload replaced by the path of a copy on this machine. */
  async localize(request: RunRequest): Promise<RunRequest> {
    const options = { ...request.options };
    const local = async <T>(doc: T): Promise<T | string> => (isUpload(doc) ? this.pathOf(doc) : doc);
    if (options.docs) options.docs = await Promise.all(options.docs.map(local));
    if (options.data) options.data = await Promise.all(options.data.map(local));
    return { ...request, options };
  }

  /** The path of a copy on this machine. */
  async pathOf(id: string): Promise<string> {
    const name = await this.#nameOf(id);
    const folder = join(await this.#folder(), hashIn(id));
    const path = join(folder, name);
    if (existsSync(path)) return path;

    const [row] = await this.#database.query<{ content: ArrayBuffer }>(
      sql`SELECT content FROM uploads WHERE id = ${hashIn(id)}`,
    );
    if (!row) throw missing(id);
    const temporary = join(folder, `.${randomUUID()}`);
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await writeFile(temporary, Buffer.from(row.content));
      await rename(temporary, path);
    } catch (error) {
      await rm(temporary, { force: true });
      throw storageError(error, path);
    }
    return path;
  }

  /** Removes those that were sent before `time` and that no run names. */
  async removeUnused(time: Date): Promise<void> {
    const removed = await this.#database.query<{ id: string }>(
      sql`DELETE FROM uploads WHERE created_at < ${time.toISOString()}
          AND NOT EXISTS (SELECT 1 FROM runs WHERE request LIKE '%upload:' || uploads.id || '%') RETURNING id`,
    );
    for (const { id } of removed) await rm(join(await this.#folder(), id), { recursive: true, force: true });
  }

  async close(): Promise<void> {
    if (this.#scratch) await rm(await this.#scratch, { recursive: true, force: true });
  }

  async #folder(): Promise<string> {
    if (this.#home !== ":memory:") return resolve(this.#home, "uploads");
    this.#scratch ??= mkdtemp(join(tmpdir(), "uratori-uploads-"));
    return this.#scratch;
  }

  async #nameOf(id: string): Promise<string> {
    const [row] = await this.#database.query<{ name: string }>(sql`SELECT name FROM uploads WHERE id = ${hashIn(id)}`);
    if (!row) throw missing(id);
    return row.name;
  }
}
