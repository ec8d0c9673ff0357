import type { RunEvent } from "../../core/event.ts";
import type { Flags } from "../flags.ts";
import { note, printable } from "../terminal.ts";

/** Progress on stderr: lines that stay, and at a terminal a status below them that is redrawn. */
export interface Display {
  readonly isLive: boolean;
  line(text: string): void;
  status(lines: readonly string[]): void;
  /** The log of events, where it is asked for as JSON lines. */
  event(event: RunEvent): void;
  /** Lets something else write to the terminal, above the status. */
  aside(write: () => void): void;
  close(): void;
}

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;

const SILENT: Display = { isLive: false, line() {}, status() {}, event() {}, aside: (write) => write(), close() {} };

async function liveDisplay(): Promise<Display> {
  const { createLogUpdate } = await import("log-update");
  const update = createLogUpdate(process.stderr, { showCursor: true });
  let current: readonly string[] = [];

  function draw(): void {
    const frame = SPINNER[Math.floor(Date.now() / FRAME_MS) % SPINNER.length];
    if (current.length > 0) update(current.map((line) => `${frame} ${printable(line)}`).join("\n"));
  }

  function aside(write: () => void): void {
    update.clear();
    write();
    draw();
  }

  const timer = setInterval(draw, FRAME_MS).unref();
  return {
    ...SILENT,
    isLive: true,
    line: (text) => aside(() => note(text)),
    status(lines): void {
      current = lines;
    },
    aside,
    close(): void {
      clearInterval(timer);
      update.clear();
    },
  };
}

export async function openDisplay(style: Flags["log"] = "auto"): Promise<Display> {
  if (style === "none") return SILENT;
  if (style === "json") return { ...SILENT, event: (event) => process.stderr.write(`${JSON.stringify(event)}\n`) };
  const isTerminal = process.stderr.isTTY && process.env.TERM !== "dumb";
  return style === "auto" && isTerminal ? liveDisplay() : { ...SILENT, line: note };
}
