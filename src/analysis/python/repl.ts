import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { z } from "zod";
import { builtFile } from "../../core/built-file.ts";
import { FatalError } from "../../core/errors.ts";
import { FONT_FILES } from "../charts/font.ts";
import { Child } from "../child.ts";
import type { EngineLimits, TableInfo } from "../engine.ts";
import { overLimit, ProgramError } from "../limits.ts";
import { noPython } from "../messages.ts";
import { type LaunchOptions, launchFor, type Sandbox } from "./launch.ts";
import { Tracer } from "./trace.ts";
import type { Node } from "./tree.ts";

const MODULES = ["repl", "frames", "figures"];
/** A launcher may have to fetch an image first. */
const OWN_WORK = { seconds: 600, outputMb: 1 };

const texts = z.array(z.string());

// Generated code runs in the process that sends this, so none of it is taken on trust.
const ReplOutput = z.object({
  tables: z.array(
    z.object({
      name: z.string(),
      columns: z.array(
        z.object({ name: z.string(), type: z.enum(["integer", "number", "date", "datetime", "boolean", "text"]) }),
      ),
      rows: z.array(z.array(z.union([z.string(), z.number(), z.boolean(), z.null()]))),
    }),
  ),
  value: z.string().nullable(),
  printed: z.string(),
  figures: z.array(
    z.object({
      png: z.string(),
      svg: z.string(),
      facts: z.object({
        title: z.string(),
        texts,
        marks: z.int(),
        axesLabelled: z.boolean(),
        missingGlyphs: texts,
        clipped: texts,
      }),
    }),
  ),
});
export type ReplOutput = z.infer<typeof ReplOutput>;

const ReplReply = z.object({
  tree: z.array(z.custom<Node>((node) => typeof node === "object" && node !== null)).default([]),
  output: ReplOutput.optional(),
  error: z.object({ message: z.string(), line: z.int().nullable() }).optional(),
  over: z.enum(["memoryMb", "rows"]).optional(),
  links: texts.default([]),
});
type ReplReply = z.infer<typeof ReplReply>;

/** One Python process, with what is known of its variables. */
export class Repl {
  readonly tracer = new Tracer();
  readonly loaded = new Set<string>();
  readonly sandbox: Sandbox;
  private readonly child: Child;
  private readonly limits: EngineLimits;

  private constructor(child: Child, sandbox: Sandbox, limits: EngineLimits) {
    this.child = child;
    this.sandbox = sandbox;
    this.limits = limits;
  }

  static async start(options: LaunchOptions, signal?: AbortSignal): Promise<Repl> {
    const launch = await launchFor(options);
    const sources = await Promise.all(
      MODULES.map(async (name) => [name, await readFile(builtFile(`python/${name}.py`), "utf8")]),
    );
    const repl = new Repl(new Child(launch), launch.sandbox, options.limits);
    try {
      await repl.send(Object.fromEntries(sources), undefined, signal);
      await repl.send({ op: "open", limits: options.limits }, FONT_FILES.regular, signal);
      return repl;
    } catch (error) {
      await repl.close();
      if (!(error instanceof ProgramError)) throw error;
      const cause = `it did not start through ${basename(launch.command)}. ${error.message}`;
      throw noPython.error(FatalError, { cause, byLauncher: launch.sandbox === "launcher" });
    }
  }

  get alive(): boolean {
    return this.child.alive;
  }

  async load({ name, columns }: TableInfo, csvPath: string, signal?: AbortSignal): Promise<void> {
    await this.send({ op: "load", name, columns }, csvPath, signal);
    this.loaded.add(name);
  }

  async run(code: string, signal?: AbortSignal): Promise<ReplReply> {
    return this.check(await this.child.call({ op: "run", code }, { limits: this.limits, signal }));
  }

  close(): Promise<void> {
    return this.child.kill();
  }

  private async send(message: object, file: string | undefined, signal?: AbortSignal): Promise<void> {
    const size = file ? { bytes: (await stat(file)).size } : {};
    const body = file ? createReadStream(file) : undefined;
    try {
      await this.check(
        await this.child.call({ ...message, ...size }, { limits: { ...this.limits, ...OWN_WORK }, signal, body }),
      );
    } finally {
      body?.destroy();
    }
  }

  private async check(message: unknown): Promise<ReplReply> {
    const reply = ReplReply.safeParse(message).data;
    if (reply && reply.over !== "memoryMb") return reply;
    await this.close();
    throw reply
      ? overLimit("memoryMb", this.limits)
      : new ProgramError("error", "The Python process sent a malformed reply.");
  }
}
