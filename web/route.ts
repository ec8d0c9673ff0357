import { useEffect, useState } from "preact/hooks";
import { remember } from "./stored.ts";

export type Route =
  { screen: "compose" } | { screen: "history"; query: string } | { screen: "run" | "edit"; id: string };

export const LINKS = {
  compose: "#/",
  history: "#/history",
  search: (query: string): string => `#/history?${new URLSearchParams({ q: query })}`,
  run: (id: string): string => `#/runs/${id}`,
  edit: (id: string): string => `#/runs/${id}/edit`,
};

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
  const [path = "", parameters] = location.hash.split("?");
  const [, id, edit] = /^#\/runs\/(\w+)(\/edit)?$/.exec(path) ?? [];
  if (id) return { screen: edit ? "edit" : "run", id };
  if (path === LINKS.history) return { screen: "history", query: new URLSearchParams(parameters).get("q") ?? "" };
  return { screen: "compose" };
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
