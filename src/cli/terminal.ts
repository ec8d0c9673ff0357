/** Sources' and models' text must not be able to move the cursor or retitle the window. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "");
}

/** The deliverable: all that goes to stdout. */
export function print(text: string): void {
  process.stdout.write(`${printable(text).trimEnd()}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Progress and notices, on stderr. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}
