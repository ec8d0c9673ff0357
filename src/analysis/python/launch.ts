// Finds Python and a sandbox, and says how to start the one inside the other.

import { execFile } from "node:child_process";
import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { z } from "zod";
import { FatalError, messageOf } from "../../core/errors.ts";
import type { Env } from "../../core/request.ts";
import { inherited, type Launch } from "../child.ts";
import type { EngineLimits } from "../engine.ts";
import { noPython, noSandbox } from "../messages.ts";

export type Sandbox = "bubblewrap" | "launcher" | "none";

interface PythonLaunch extends Launch {
  sandbox: Sandbox;
}

export interface LaunchOptions {
  env: Env;
  unsandboxed: boolean;
  limits: EngineLimits;
  /** An empty folder, for a process that gets none from its sandbox. */
  folder: string;
}

/** The modules come on the first line of stdin, so a launcher needs no mounts. */
const BOOTSTRAP = `import json, os, sys, tempfile, importlib.abc, importlib.util
for name in ("OMP", "OPENBLAS", "MKL"): os.environ[name + "_NUM_THREADS"] = "1"
if "" in sys.path: sys.path.remove("")
os.chdir(tempfile.mkdtemp())
sources = json.loads(sys.stdin.buffer.readline())
class Given(importlib.abc.Loader):
    def find_spec(self, name, *_): return importlib.util.spec_from_loader(name, self) if name in sources else None
    def exec_module(self, module): exec(compile(sources[module.__name__], module.__name__, "exec"), vars(module))
sys.meta_path.insert(0, Given())
import repl
repl.main()`;

const SURVEY = `import importlib.util, json, site, sys
print(json.dumps({
    "executable": sys.executable,
    "prefixes": [sys.prefix, sys.base_prefix],
    "userSite": site.getusersitepackages() if site.ENABLE_USER_SITE else "",
    "missing": [name for name in ("pandas", "matplotlib") if not importlib.util.find_spec(name)],
}))`;

const Installation = z.object({
  executable: z.string().min(1),
  prefixes: z.array(z.string()),
  userSite: z.string(),
  missing: z.array(z.string()),
});
type Installation = z.infer<typeof Installation>;

const SYSTEM_PATHS = [
  ...["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share"],
  ...["/etc/ld.so.cache", "/etc/alternatives", "/etc/matplotlibrc"],
];
/** What a launcher or a version manager's shim needs to find its way. None of it is a key. */
const HOST_VARIABLES = [
  ...["PATH", "HOME", "SystemRoot", "USERPROFILE", "APPDATA", "XDG_RUNTIME_DIR", "PYENV_ROOT", "PYENV_VERSION"],
  ...["DOCKER_HOST", "DOCKER_CONTEXT", "DOCKER_CONFIG", "CONTAINER_HOST"],
];
const WORK = "/scratch";
const WORK_MB = 256;

async function output(command: string, args: readonly string[], env: Launch["env"], cwd?: string): Promise<string> {
  return (await promisify(execFile)(command, args, { env, cwd, timeout: 30_000 })).stdout;
}

export async function launchFor({ env, unsandboxed, limits, folder }: LaunchOptions): Promise<PythonLaunch> {
  const host = inherited(HOST_VARIABLES, { ...process.env, ...env });
  const scratch = { TMPDIR: folder, TEMP: folder };
  const [launcher, ...options] = wordsOf(env.URATORI_PYTHON_LAUNCHER ?? "");
  if (launcher) {
    const args = [...options, "-c", BOOTSTRAP];
    return { sandbox: "launcher", command: launcher, args, env: { ...host, ...scratch }, cwd: folder };
  }

  const python = await findPython(env.URATORI_PYTHON || (process.platform === "win32" ? "python" : "python3"), host);
  const run = ["-B", "-c", BOOTSTRAP];
  try {
    const args = await bubblewrapArgs(python, limits, host);
    await output("bwrap", [...args, python.executable, "-c", ""], host);
    return {
      sandbox: "bubblewrap",
      command: "bwrap",
      args: [...args, python.executable, ...run],
      env: host,
      cwd: folder,
    };
  } catch (error) {
    if (unsandboxed)
      return { sandbox: "none", command: python.executable, args: run, env: { ...host, ...scratch }, cwd: folder };
    throw noSandbox.error(FatalError, { cause: causeOf(error) }, error);
  }
}

async function findPython(name: string, host: Launch["env"]): Promise<Installation> {
  let python: Installation;
  try {
    // Away from the user's folder, whose json.py would be imported.
    const command = /[\\/]/.test(name) ? resolve(name) : name;
    python = Installation.parse(JSON.parse(await output(command, ["-c", SURVEY], host, dirname(process.execPath))));
  } catch (error) {
    throw noPython.error(FatalError, { cause: `${basename(name)}: ${causeOf(error)}` }, error);
  }
  if (python.missing.length === 0) return python;
  throw noPython.error(FatalError, { cause: `${basename(name)} lacks ${python.missing.join(" and ")}.` });
}

async function bubblewrapArgs(python: Installation, limits: EngineLimits, host: Launch["env"]): Promise<string[]> {
  // Not whole prefixes: a virtual environment may be a project's folder, with its .env.
  const installed = python.prefixes
    .flatMap((prefix) => [prefix, realpathSync(prefix)])
    .flatMap((prefix) => ["bin", "lib", "lib64", "pyvenv.cfg"].map((part) => join(prefix, part)));
  const readable = new Set([...SYSTEM_PATHS, ...installed, python.userSite].filter(Boolean));
  const canLimitSize = (await output("bwrap", ["--help"], host)).includes("--size");
  const variables = { HOME: WORK, TMPDIR: WORK, LANG: "C.UTF-8", PYTHONPATH: python.userSite };
  return [
    ...["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--clearenv"],
    ...Object.entries(variables).flatMap(([name, value]) => ["--setenv", name, value]),
    ...(canLimitSize ? ["--size", String(Math.max(WORK_MB, limits.outputMb) * 2 ** 20)] : []),
    ...["--tmpfs", WORK, "--dev", "/dev"],
    ...[...readable].flatMap((path) => ["--ro-bind-try", path, path]),
    ...["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", WORK],
  ];
}

function causeOf(error: unknown): string {
  const { code, stderr } = error as { code?: string; stderr?: string };
  return code === "ENOENT" ? "it is not installed." : (stderr?.trim() || messageOf(error)).slice(-300);
}

/** Split at spaces, except within quotes. No shell is involved. */
function wordsOf(command: string): string[] {
  return (command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );
}
