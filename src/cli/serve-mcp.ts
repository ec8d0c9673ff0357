import { once } from "node:events";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { createMcpServer } from "../mcp/server.ts";
import { checkDocs, sortDocs } from "../search/docs.ts";
import { EXIT } from "./exit.ts";
import type { Flags } from "./flags.ts";
import { withAgent } from "./with-agent.ts";

/** Serves until the client closes stdin. Clients start servers in any folder, so no run folder is written there. */
export function serveMcp(flags: Flags): Promise<void> {
  return withAgent(
    flags,
    async (agent, { docs = [], data = [], signal }) => {
      checkDocs([...docs, ...data]);
      const server = createMcpServer(agent, sortDocs([...docs, ...data]).paths);
      await server.connect(new StdioServerTransport());
      await Promise.race([once(process.stdin, "end"), once(signal, "abort")]);
      await agent.close();
      await server.close();
      return EXIT.ok;
    },
    {},
  );
}
