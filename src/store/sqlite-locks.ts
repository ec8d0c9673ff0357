import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import type { Locks } from "./database.ts";

/** For a database that no other process can see. */
export function memoryLocks(): Locks {
  const held = new Set<string>();
  return {
    async hold(name): Promise<() => Promise<void>> {
      held.add(name);
      return async () => void held.delete(name);
    },
    isHeld: async (name) => held.has(name),
  };
}

/**
 * Each lock is an empty SQLite file in an exclusive transaction, which gives us the system's file locks on every
 * platform. Unlike a process id, they are right after a reboot and between containers.
 */
export function fileLocks(folder: string): Locks {
  const own = new Set<string>();
  return {
    async hold(name): Promise<() => Promise<void>> {
      mkdirSync(folder, { recursive: true });
      const file = new Sqlite(join(folder, name));
      file.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
      own.add(name);
      return async () => {
        if (!own.delete(name)) return;
        file.close();
        rmSync(join(folder, name), { force: true });
      };
    },
    async isHeld(name): Promise<boolean> {
      if (own.has(name)) return true;
      const path = join(folder, name);
      if (!existsSync(path)) return false;
      const file = new Sqlite(path);
      try {
        file.exec("PRAGMA user_version");
      } catch (error) {
        if ((error as { code?: string }).code === "SQLITE_BUSY") return true;
        throw error;
      } finally {
        file.close();
      }
      rmSync(path, { force: true });
      return false;
    },
  };
}
