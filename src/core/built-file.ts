import { createRequire } from "node:module";

/** The path of a file in the build, such as a child process's entry, from the source and the bundle alike. */
export function builtFile(name: string): string {
  return createRequire(import.meta.url).resolve(`#dist/${name}`);
}
