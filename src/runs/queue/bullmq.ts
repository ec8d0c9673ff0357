import { createPostgresBackend, type PostgresPoolConfig, Queue, Worker } from "bullmq";
import { storageError } from "../../store/faults.ts";
import type { Dispatcher, Handler } from "./dispatcher.ts";

const NAME = "runs";
/** A worker that has not renewed its lock for this long is taken for dead. It renews four times as often. */
const LOCK_MS = 6000;
const STALL_CHECK_MS = 1000;

/** BullMQ on its PostgreSQL backend, in a schema of its own. It keeps the leases and notices dead workers. */
export async function openBullMq(url: string, onError: (error: unknown) => void): Promise<Dispatcher> {
  const connection: PostgresPoolConfig = { connectionString: url, schema: "uratori_queue", migrate: true, max: 4 };
  const queue = new Queue(NAME, { connection }, createPostgresBackend).on("error", onError);
  let worker: { close(): Promise<void> } | undefined;
  await queue.waitUntilReady().catch(async (error) => {
    await queue.close().catch(onError);
    throw storageError(error, "the queue at URATORI_DATABASE_URL");
  });

  return {
    detectsStalls: true,
    async add(id, begun): Promise<void> {
      // One job a run at a time. One that is added while another is ending waits for it rather than being lost.
      const deduplication = { id, keepLastIfActive: true };
      await queue.add("run", { id }, { deduplication, lifo: begun, removeOnComplete: true, removeOnFail: true });
    },
    async work(concurrency, handle: Handler): Promise<void> {
      const started = new Worker(
        NAME,
        (job, _token, signal) => handle(job.data.id, signal),
        {
          connection,
          concurrency,
          lockDuration: LOCK_MS,
          lockRenewTime: LOCK_MS / 2,
          stalledInterval: STALL_CHECK_MS,
          // The queue gives up on a run that keeps killing its workers, and says so in the run's result.
          maxStalledCount: 1000,
        },
        createPostgresBackend,
      );
      worker = started;
      started.on("error", onError).on("lockRenewalFailed", (jobs) => {
        for (const job of jobs) started.cancelJob(job, "interrupted");
      });
      // BullMQ puts a dead worker's runs at the back, where they would wait their turn a second time.
      started.on("stalled", (job) => {
        queue
          .getJob(job)
          .then((stalled) => stalled?.changePriority({ lifo: true }))
          .catch(onError);
      });
      await started.waitUntilReady();
    },
    async close(): Promise<void> {
      await worker?.close();
      await queue.close();
    },
  };
}
