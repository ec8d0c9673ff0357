import * as vitest from "vitest";
import { createDatabase, NO_POSTGRES, POSTGRES_URL, queryPostgres } from "../../test/support/postgres.ts";
import { openStore } from "../store/open.ts";
import { Checkpointer } from "./checkpointer.ts";
import { newRun } from "./lifecycle.ts";

// LangGraph's suite expects the test functions as globals.
Object.assign(globalThis, vitest);
const { validate } = await import("@langchain/langgraph-checkpoint-validation");

function validateOn(checkpointerName: string, databaseUrl?: string) {
  const closers = new Map<Checkpointer, () => Promise<void>>();
  validate({
    checkpointerName,
    async createCheckpointer() {
      const store = await openStore({ home: ":memory:", databaseUrl });
      const lease = await store.begin(newRun({ workflow: "ask", input: "", lang: "en", today: "", options: {} }));
      const checkpointer = new Checkpointer(store.checkpoints, (change) => lease.write([change]));
      closers.set(checkpointer, () => store.close());
      return checkpointer;
    },
    async destroyCheckpointer(checkpointer) {
      await closers.get(checkpointer)?.();
      if (databaseUrl)
        await queryPostgres(databaseUrl, "TRUNCATE uratori.checkpoints, uratori.channel_values, uratori.task_writes");
    },
  });
}

validateOn("the checkpointer on SQLite");

if (POSTGRES_URL) {
  const { url, drop } = await createDatabase();
  vitest.afterAll(drop);
  validateOn("the checkpointer on PostgreSQL", url);
} else {
  vitest.test("the checkpointer on PostgreSQL", ({ skip }) => skip(NO_POSTGRES));
}
