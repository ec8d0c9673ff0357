import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Guarded } from "./guarded.ts";

/** Taken before `.env` is read: a folder that could move the home could bring a record that vouches for itself. */
const SHELL_HOME = process.env.URATORI_HOME;

const digest = (text: string): string => createHash("sha256").update(text).digest("hex");
const fingerprint = ({ file, name, value }: Guarded): string => digest(JSON.stringify([file, name, value]));

/** The working folder's record has a line for each setting, hashed, since an address may hold a password. */
function recordPath(): string {
  const home = SHELL_HOME && SHELL_HOME !== ":memory:" ? resolve(SHELL_HOME) : join(homedir(), ".uratori");
  return join(home, "trusted", digest(realpathSync(".")));
}

export function notTrusted(settings: readonly Guarded[]): Guarded[] {
  if (settings.length === 0) return [];
  const path = recordPath();
  const trusted = existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
  return settings.filter((setting) => !trusted.includes(fingerprint(setting)));
}

/** Trusts these settings in the working folder, and no others. */
export function recordTrust(settings: readonly Guarded[]): void {
  const path = recordPath();
  if (settings.length === 0) {
    rmSync(path, { force: true });
    return;
  }
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, settings.map(fingerprint).join("\n"), { mode: 0o600 });
}
