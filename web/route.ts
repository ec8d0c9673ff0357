import { useEffect, useState } from "preact/hooks";
import { remember } from "./stored.ts";

export type Route = { screen: "compose" } | { screen: "history" } | { screen: "run"; id: string };

export const LINKS = { compose: "#/", history: "#/history", run: (id: string): string => `#/runs/${id}` };

export function go(link: string): void {
  location.hash = link;
}

/** The token comes in the fragment, which no server or proxy sees. It is kept, and taken out of the address bar. */
function takeToken(): void {
  const token = /^#token=(.+)$/.exec(location.hash)?.[1];
  if (!token) return;
  remember("token", token);
  history.replaceState(null, "", LINKS.compose);
}

function currentRoute(): Route {
  takeToken();
  const id = /^#\/runs\/(\w+)$/.exec(location.hash)?.[1];
  return id ? { screen: "run", id } : { screen: location.hash === LINKS.history ? "history" : "compose" };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
