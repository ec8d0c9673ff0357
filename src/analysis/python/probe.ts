import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FatalError } from "../../core/errors.ts";
import type { Env } from "../../core/request.ts";
import { DEFAULT_LIMITS } from "../limits.ts";
import type { Sandbox } from "./launch.ts";
import { Repl } from "./repl.ts";

type PythonProbe =
  | {
      ok: true;
      sandbox: Sandbox;
      /** Such as "Python 3.12.3, pandas 2.2.2, matplotlib 3.9.0". */
      versions: string;
    }
  | { ok: false; code: string; message: string; hint: string };

const VERSIONS = `import importlib, importlib.util, platform
found = [name for name in ("pandas", "matplotlib", "scipy", "sklearn") if importlib.util.find_spec(name)]
print("Python " + platform.python_version(), *(f"{name} {importlib.import_module(name).__version__}" for name in found), sep=", ")`;

/** Starts the Python engine as a run would, and says what it found or what is missing. */
export async function probePython(env: Env, unsandboxed = false): Promise<PythonProbe> {
  const folder = await mkdtemp(join(tmpdir(), "uratori-"));
  let repl: Repl | undefined;
  try {
    repl = await Repl.start({ env, unsandboxed, limits: DEFAULT_LIMITS, folder });
    const { output, error } = await repl.run(VERSIONS);
    return { ok: true, sandbox: repl.sandbox, versions: output?.printed.trim() ?? error?.message ?? "" };
  } catch (error) {
    if (error instanceof FatalError) return { ok: false, code: error.code, message: error.message, hint: error.hint };
    throw error;
  } finally {
    await repl?.close();
    await rm(folder, { recursive: true, force: true });
  }
}
