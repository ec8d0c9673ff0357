import type { SearchService } from "../../core/choices.ts";
import type { Env } from "../../core/request.ts";
import type { Web } from "../../core/sources.ts";
import type { Resolver } from "./guard.ts";
import type { LiveWeb } from "./live-web.ts";
import { chooseServices, otherAddressOf } from "./services.ts";

export interface WebOptions {
  search: SearchService;
  env: Env;
  /** The addresses that the user gave. Only these may be on a private network. */
  userUrls?: readonly string[];
  /** Replaces the system's DNS lookup for pages. */
  resolve?: Resolver;
}

/** The web for one run. What does the work is loaded on first use, since most runs on local files never need it. */
export function createWeb({ search, env, userUrls = [], resolve }: WebOptions): Web {
  const services = chooseServices(search, env);
  let loading: Promise<LiveWeb> | undefined;
  const live = (): Promise<LiveWeb> => {
    loading ??= import("./live-web.ts").then(({ LiveWeb }) => new LiveWeb({ services, env, userUrls, resolve }));
    return loading;
  };
  return {
    services: services.map(({ name }) => name),
    otherAddresses: Object.fromEntries(
      services.map((service) => [service.id, otherAddressOf(service)]).filter(([, address]) => address),
    ),
    find: async (run, query) => (await live()).find(run, query),
    search: async (run, query) => (await live()).search(run, query),
    read: async (run, url) => (await live()).read(run, url),
    download: async (run, url) => (await live()).download(run, url),
  };
}
