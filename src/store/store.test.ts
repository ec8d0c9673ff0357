import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import Sqlite from "libsql";
import { describe, expect, onTestFinished, test } from "vitest";
import { DATABASES, emptyDatabase } from "../../test/support/databases.ts";
import { folder } from "../../test/support/files.ts";
import { queryPostgres } from "../../test/support/postgres.ts";
import { SupersededError } from "./faults.ts";
import type { Change } from "./lease.ts";
import { openStore } from "./open.ts";
import { type NewRun, noProgress } from "./records.ts";

const AWKWARD = "裏取り \0 \ud800 '; DROP TABLE runs; -- ? $1";

function newRun(id: string, options = {}): NewRun {
  const request = { workflow: "research", input: AWKWARD, lang: "ja", today: "2026-01-15", options } as const;
  return { id, createdAt: "2026-01-15T00:00:00.000Z", request };
}

const event = (seq: number) => ({ runId: "A", seq, at: "", type: "warning", code: "x", message: AWKWARD }) as const;
const entry = { key: `once:${AWKWARD}`, kind: "fetch", label: "", at: "", ms: 1, reply: AWKWARD } as const;
const item = { kind: "passage", hash: "h", text: AWKWARD, source: { uri: "text:a", title: "a" } } as const;
const bytes = Buffer.from([0, 255, 1]);
const EVERY_CHANGE: Change[] = [
  { type: "event", event: event(1) },
  { type: "step", entry },
  { type: "evidence", item },
  { type: "file", name: "data/売上.csv", content: bytes },
  { type: "progress", progress: { ...noProgress(), plan: [AWKWARD] } },
  { type: "checkpoint", checkpoint: { thread: "A", namespace: "", id: "1", parent: null, body: bytes }, values: [] },
];

async function open(place: Parameters<typeof openStore>[0]) {
  const store = await openStore(place);
  onTestFinished(() => store.close());
  return store;
}

async function contents(store: Awaited<ReturnType<typeof open>>) {
  return {
    events: await store.events("A"),
    journal: await store.journal("A"),
    evidence: await store.evidence("A"),
    file: await store.file("A", "data/売上.csv"),
    checkpoints: (await store.checkpoints.find({ thread: "A" })).length,
  };
}
const NOTHING = { events: [], journal: [], evidence: [], file: undefined, checkpoints: 0 };

describe.each(DATABASES)("the store on %s", (kind) => {
  test("gives another connection back any text and bytes unchanged", async (context) => {
    const place = await emptyDatabase(kind, context);
    const [store, other] = await Promise.all([open(place), open(place)]);
    await (await store.begin(newRun("A"))).write(EVERY_CHANGE);

    const all = { events: [event(1)], journal: [entry], evidence: [item], file: bytes, checkpoints: 1 };
    expect(await contents(other)).toEqual(all);
    expect(await other.run("A")).toMatchObject({ ...newRun("A"), status: "running", progress: { plan: [AWKWARD] } });
    expect(await other.list()).toMatchObject([{ id: "A", input: AWKWARD, status: "running" }]);
  });

  test("stores an empty file", async (context) => {
    const store = await open(await emptyDatabase(kind, context));
    await (await store.begin(newRun("A"))).write([{ type: "file", name: "empty", content: Buffer.alloc(0) }]);
    expect(await store.file("A", "empty")).toHaveLength(0);
  });

  test("lets a superseded holder write nothing", async (context) => {
    const place = await emptyDatabase(kind, context);
    const [store, other] = [await open(place), await open(place)];
    const stale = await store.begin(newRun("A"));
    const successor = await other.acquire((await other.run("A"))!);

    await expect(stale.write(EVERY_CHANGE)).rejects.toThrow(SupersededError);
    await expect(stale.release("complete", undefined, EVERY_CHANGE)).rejects.toThrow(SupersededError);
    expect([await stale.standing(), await successor!.standing()]).toEqual(["superseded", "held"]);
    expect(await contents(other)).toEqual(NOTHING);
    expect(await other.status("A")).toBe("running");
  });

  test("gives a run to one of several that take it at once", async (context) => {
    const place = await emptyDatabase(kind, context);
    const stores = await Promise.all([open(place), open(place), open(place)]);
    await stores[0].enqueue(newRun("A"), 10);
    const run = (await stores[0].run("A"))!;
    expect((await Promise.all(stores.map((store) => store.acquire(run)))).filter(Boolean)).toHaveLength(1);
  });

  test("writes a batch whole or not at all, and goes on after a failed one", async (context) => {
    const store = await open(await emptyDatabase(kind, context));
    const lease = await store.begin(newRun("A"));
    const broken = { type: "file", name: "x", content: null } as unknown as Change;
    await expect(lease.write([...EVERY_CHANGE, broken])).rejects.toMatchObject({ code: "storage" });
    expect(await contents(store)).toEqual(NOTHING);
    await lease.write(EVERY_CHANGE);
    expect(await store.lastSeq("A")).toBe(1);
  });

  test("shows a run as interrupted as soon as its holder is gone", async (context) => {
    const place = await emptyDatabase(kind, context);
    const [store, other] = [await open(place), await open(place)];
    await (await store.begin(newRun("A"))).abandon();
    expect(await other.status("A")).toBe("interrupted");
    expect(await other.waiting()).toEqual([]);
  });

  test("caps the queue, and finds the accepted runs that nobody is working on", async (context) => {
    const store = await open(await emptyDatabase(kind, context));
    const accepted = [];
    for (const id of "ABCD") accepted.push(await store.enqueue(newRun(id), 3));
    expect(accepted).toEqual([true, true, true, false]);

    await store.acquire((await store.run("A"))!);
    await (await store.acquire((await store.run("B"))!))!.abandon();
    expect(await store.waiting()).toEqual(["B", "C"]);
  });

  test("passes a request to cancel to the holder, and forgets it once the run has stopped", async (context) => {
    const store = await open(await emptyDatabase(kind, context));
    const lease = await store.begin(newRun("A"));
    await store.requestCancel("A");
    expect(await lease.standing()).toBe("cancelled");
    await lease.release("cancelled", undefined, []);
    expect(await store.run("A")).toMatchObject({ status: "cancelled", cancelRequested: false });
  });

  test("lists newest first in pages, and finds ids by their start", async (context) => {
    const store = await open(await emptyDatabase(kind, context));
    for (const id of ["01AA", "01AZ", "01B0"]) await store.enqueue(newRun(id), 10);
    expect((await store.list({ limit: 2 })).map(({ id }) => id)).toEqual(["01B0", "01AZ"]);
    expect((await store.list({ before: "01AZ" })).map(({ id }) => id)).toEqual(["01AA"]);
    expect(await store.idsStartingWith("01A", 5)).toEqual(["01AZ", "01AA"]);
  });

  test("removes all of a run, unless it was acquired meanwhile", async (context) => {
    const store = await open(await emptyDatabase(kind, context));
    const lease = await store.begin(newRun("A"));
    const outdated = (await store.run("A"))!;
    await lease.release("complete", undefined, EVERY_CHANGE);
    expect(await store.remove(outdated)).toBe(false);
    expect(await store.remove((await store.run("A"))!)).toBe(true);
    expect(await contents(store)).toEqual(NOTHING);
  });

  test("copies an upload out under a harmless name, and keeps it while a run names it", async (context) => {
    const place = await emptyDatabase(kind, context);
    const store = await open(place);
    const used = await store.uploads.put("../../売上\0.csv", bytes);
    const unused = await store.uploads.put("..", bytes);
    const run = newRun("A", { data: [used.id] });
    await store.enqueue(run, 10);
    await store.uploads.removeUnused(new Date(Date.now() + 1000));

    const [path = ""] = (await store.uploads.localize(run.request)).options.data!;
    expect([dirname(dirname(path)), basename(path)]).toEqual([join(place.home, "uploads"), "売上_.csv"]);
    expect(readFileSync(path)).toEqual(bytes);
    const gone = newRun("B", { docs: [unused.id] }).request;
    await expect(store.uploads.check(gone)).rejects.toMatchObject({ code: "unknown_upload" });
  });

  test("says so when it is used after closing", async (context) => {
    const store = await open(await emptyDatabase(kind, context));
    await store.close();
    await expect(store.list()).rejects.toMatchObject({ code: "storage" });
  });
});

test("a newer SQLite database is refused and left untouched", async () => {
  const home = folder();
  const path = join(home, "uratori.db");
  const newer = new Sqlite(path);
  newer.exec("CREATE TABLE future (x); PRAGMA user_version = 999");
  newer.close();
  const before = readFileSync(path);
  await expect(openStore({ home })).rejects.toMatchObject({
    code: "newer_store",
    message: expect.stringContaining("format 999"),
  });
  expect(readFileSync(path).equals(before)).toBe(true);
});

test("a newer PostgreSQL database is refused and left untouched", async (context) => {
  const place = await emptyDatabase("PostgreSQL", context);
  const url = place.databaseUrl!;
  await queryPostgres(url, "CREATE SCHEMA uratori; CREATE TABLE uratori.format AS SELECT 999 AS version");
  await expect(openStore(place)).rejects.toMatchObject({ code: "newer_store" });
  expect(await queryPostgres(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'uratori'")).toHaveLength(1);
});

test("a damaged database is named, with what to do", async () => {
  const home = folder();
  writeFileSync(join(home, "uratori.db"), "not a database, though long enough to have a header".repeat(10));
  const error = await openStore({ home }).catch((cause) => cause);
  expect(`${error.message} ${error.hint}`).toMatch(/uratori\.db.*damaged/);
});

test("an address that is not PostgreSQL's is refused without being repeated", async () => {
  const error = await openStore({ home: ":memory:", databaseUrl: "mysql://me:secret@" }).catch((cause) => cause);
  expect(error.code).toBe("bad_database_url");
  expect(error.message + error.hint).not.toContain("secret");
});
