import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { builtFile } from "../../src/core/built-file.ts";
import { folder } from "./files.ts";

/** Runs the built command in a scratch folder, which is its home too, with no keys but those given. */
export async function uratori(args: string[], { cwd = folder(), env = {}, stdin = "" } = {}) {
  const child = spawn(process.execPath, [builtFile("cli.js"), ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, URATORI_HOME: `${cwd}/.home`, URATORI_ENCODERS: "off", ...env },
  });
  child.stdin.on("error", () => {}).end(stdin);
  const [out, err, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { out, err, code };
}
