/** Sources' and models' text must not be able to move the cursor or retitle the window. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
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
