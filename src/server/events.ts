import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import { publishedEvent } from "./published.ts";
import type { Service } from "./service.ts";

/** Well under the minute after which proxies commonly drop a silent connection. */
const KEEP_ALIVE_MS = 15_000;

/** A run's events after the one numbered `after`, until the run stops, the client leaves or the server does. */
export async function streamEvents(c: Context, service: Service, id: string, after: number): Promise<Response> {
  const { agent, streams, onError, keepAliveMs = KEEP_ALIVE_MS } = service;
  // Once the stream has begun, it is too late to say that there is no such run.
  await agent.runs.get(id);
  c.header("X-Accel-Buffering", "no");
  return streamSSE(c, async (stream) => {
    const control = new AbortController();
    const keepAlive = (): Promise<unknown> => stream.write(": keep-alive\n\n");
    const timer = setInterval(keepAlive, keepAliveMs);
    streams.add(control);
    stream.onAbort(() => control.abort());
    try {
      await keepAlive();
      for await (const event of agent.runs.events(id, { after, signal: control.signal })) {
        await stream.writeSSE({ id: String(event.seq), data: JSON.stringify(publishedEvent(event)) });
      }
    } catch (error) {
      onError(error);
    } finally {
      clearInterval(timer);
      streams.delete(control);
    }
  });
}
