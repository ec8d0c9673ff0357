import { isDeepStrictEqual } from "node:util";
import type { RunnableConfig } from "@langchain/core/runnables";
import {
  BaseCheckpointSaver,
  type ChannelVersions,
  type Checkpoint,
  type CheckpointListOptions,
  type CheckpointMetadata,
  type CheckpointPendingWrite,
  type CheckpointTuple,
  getCheckpointId,
  maxChannelVersion,
  type PendingWrite,
  TASKS,
  WRITES_IDX_MAP,
} from "@langchain/langgraph-checkpoint";
import { giveWay } from "../core/waiting.ts";
import type {
  CheckpointAddress,
  CheckpointChange,
  Checkpoints,
  Encoded,
  StoredCheckpoint,
} from "../store/checkpoints.ts";

function configOf({ thread, namespace, id }: CheckpointAddress): RunnableConfig {
  return { configurable: { thread_id: thread, checkpoint_ns: namespace, checkpoint_id: id } };
}

function addressOf({ configurable = {} }: RunnableConfig, id: string | undefined): CheckpointAddress {
  if (!configurable.thread_id || !id) throw new Error("A checkpoint needs a thread_id and a checkpoint_id");
  return { thread: configurable.thread_id, namespace: configurable.checkpoint_ns ?? "", id };
}

/** LangGraph's checkpoints on our store. `save` is the run's claim, so they are fenced like its other writes. */
export class Checkpointer extends BaseCheckpointSaver {
  readonly #stored: Checkpoints;
  readonly #save: (change: CheckpointChange) => Promise<void>;

  constructor(stored: Checkpoints, save: (change: CheckpointChange) => Promise<void>) {
    super();
    this.#stored = stored;
    this.#save = save;
  }

  async getTuple(config: RunnableConfig): Promise<CheckpointTuple | undefined> {
    const { thread_id: thread, checkpoint_ns: namespace = "" } = config.configurable ?? {};
    if (thread === undefined) return undefined;
    const [found] = await this.#stored.find({ thread, namespace, id: getCheckpointId(config) || undefined }, 1);
    return found && this.#load(found);
  }

  async *list(config: RunnableConfig, options: CheckpointListOptions = {}): AsyncGenerator<CheckpointTuple> {
    const { thread_id: thread, checkpoint_ns: namespace, checkpoint_id: id } = config.configurable ?? {};
    const before = options.before?.configurable?.checkpoint_id;
    const wanted = Object.entries(options.filter ?? {});
    let left = options.limit ?? Number.POSITIVE_INFINITY;
    for (const found of await this.#stored.find({ thread, namespace, id, before })) {
      if (left <= 0) return;
      const tuple = await this.#load(found);
      const metadata: Record<string, unknown> = { ...tuple.metadata };
      if (!wanted.every(([name, value]) => isDeepStrictEqual(metadata[name], value))) continue;
      left -= 1;
      yield tuple;
    }
  }

  async put(
    config: RunnableConfig,
    { channel_values: current, ...checkpoint }: Checkpoint,
    metadata: CheckpointMetadata,
    newVersions: ChannelVersions,
  ): Promise<RunnableConfig> {
    const at = addressOf(config, checkpoint.id);
    const [, body] = await this.serde.dumpsTyped({ checkpoint, metadata });
    const changed = Object.entries(newVersions).filter(([channel]) => channel in current);
    const values = await Promise.all(
      changed.map(async ([channel, version]) => ({
        ...(await this.#encode(channel, current[channel])),
        version: String(version),
      })),
    );
    const parent = config.configurable?.checkpoint_id ?? null;
    await this.#save({ type: "checkpoint", checkpoint: { ...at, parent, body }, values });
    return configOf(at);
  }

  async putWrites(config: RunnableConfig, pending: PendingWrite[], task: string, path = ""): Promise<void> {
    const at = addressOf(config, config.configurable?.checkpoint_id);
    const writes = await Promise.all(
      pending.map(async ([channel, value], index) => ({
        ...(await this.#encode(channel, value)),
        task,
        path,
        ordinal: WRITES_IDX_MAP[channel] ?? index,
      })),
    );
    await this.#save({ type: "taskWrites", at, writes });
  }

  deleteThread(thread: string): Promise<void> {
    return this.#save({ type: "dropThread", thread });
  }

  async #encode(channel: string, plain: unknown): Promise<Encoded> {
    await giveWay();
    const [encoding, value] = await this.serde.dumpsTyped(plain);
    return { channel, encoding, value };
  }

  async #writesAt(at: CheckpointAddress): Promise<CheckpointPendingWrite[]> {
    const writes = await this.#stored.writes(at);
    return Promise.all(
      writes.map(async ({ task, channel, encoding, value }) => [
        task,
        channel,
        await this.serde.loadsTyped(encoding, value),
      ]),
    );
  }

  async #load(stored: StoredCheckpoint): Promise<CheckpointTuple> {
    const { checkpoint, metadata }: Pick<CheckpointTuple, "checkpoint" | "metadata"> = await this.serde.loadsTyped(
      "json",
      stored.body,
    );
    const versions = Object.entries(checkpoint.channel_versions).map(([channel, version]): [string, string] => [
      channel,
      String(version),
    ]);
    checkpoint.channel_values = {};
    for (const { channel, encoding, value } of await this.#stored.values(stored, versions)) {
      checkpoint.channel_values[channel] = await this.serde.loadsTyped(encoding, value);
    }

    const tuple = { config: configOf(stored), checkpoint, metadata, pendingWrites: await this.#writesAt(stored) };
    if (stored.parent === null) return tuple;
    const parent = { ...stored, id: stored.parent };
    if (checkpoint.v < 4) await this.#adoptSends(checkpoint, parent);
    return { ...tuple, parentConfig: configOf(parent) };
  }

  /** Before LangGraph's format 4, a checkpoint's Sends stood among its parent's writes. Every saver must read both. */
  async #adoptSends(checkpoint: Checkpoint, parent: CheckpointAddress): Promise<void> {
    const sends = (await this.#writesAt(parent)).filter(([, channel]) => channel === TASKS);
    const versions = Object.values(checkpoint.channel_versions);
    checkpoint.channel_values[TASKS] = sends.map(([, , send]) => send);
    checkpoint.channel_versions[TASKS] = versions.length > 0 ? maxChannelVersion(...versions) : 1;
  }
}
