import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { inLanguage } from "../src/core/language.ts";
import type { ServerSetup } from "../src/server/routes/schemas.ts";
import { get, REFUSED } from "./api.ts";
import { useDrops } from "./compose/attachments.tsx";
import { NEW_REQUEST } from "./compose/draft.ts";
import { ComposeScreen, EditScreen } from "./compose/screens.tsx";
import { addDropped, transfers } from "./compose/uploads.ts";
import { Gate } from "./gate.tsx";
import { History } from "./history.tsx";
import { codeOf, useLoaded } from "./hooks.ts";
import { LabelsContext, useLabels } from "./labels/context.ts";
import { en, type Labels } from "./labels/en.ts";
import { ja } from "./labels/ja.ts";
import { Waiting } from "./parts.tsx";
import { go, LINKS, type Route, useRoute } from "./route.ts";
import { RunScreen } from "./run/screen.tsx";
import { remember, useStored } from "./stored.ts";

type Theme = keyof Labels["themes"];
const NEXT_THEME: Record<Theme, Theme> = { auto: "light", light: "dark", dark: "auto" };

function TopBar({ route }: { route: Route }): VNode {
  const labels = useLabels();
  const [theme = "auto", setTheme] = useStored<Theme>("theme");
  const themeName = `${labels.theme}: ${labels.themes[theme]}`;
  const other = labels.otherLanguage;
  useLayoutEffect(() => document.documentElement.setAttribute("data-theme", theme), [theme]);
  return (
    <header class="top-bar">
      <a class="brand" href={LINKS.compose}>
        <img src="icon.svg" alt="" width="24" height="24" />
        <span>Uratori</span>
      </a>
      <nav aria-label={labels.menu}>
        {(["compose", "history"] as const).map((screen) => (
          <a key={screen} href={LINKS[screen]} aria-current={route.screen === screen ? "page" : undefined}>
            {labels[screen]}
          </a>
        ))}
      </nav>
      <button type="button" class="button plain" lang={other.lang} onClick={() => remember("lang", other.lang)}>
        {other.name}
      </button>
      <button
        type="button"
        class="button plain theme"
        title={themeName}
        aria-label={themeName}
        onClick={() => setTheme(NEXT_THEME[theme])}
      />
    </header>
  );
}

function Routed({ route, setup }: { route: Route; setup: ServerSetup }): VNode {
  // Files that are dropped on a screen with no box begin a new request.
  useDrops(window, (dropped) => {
    addDropped(NEW_REQUEST, dropped, setup);
    go(LINKS.compose);
  });
  if (route.screen === "run") return <RunScreen key={route.id} id={route.id} setup={setup} />;
  if (route.screen === "edit") return <EditScreen key={route.id} id={route.id} setup={setup} />;
  return route.screen === "history" ? <History key={route} query={route.query} /> : <ComposeScreen setup={setup} />;
}

function Screen({ route }: { route: Route }): VNode {
  const { value: setup, error } = useLoaded((signal) => get<ServerSetup>("setup", signal), []);
  const [refused, setRefused] = useState(false);
  useEffect(() => {
    const refuse = (): void => setRefused(true);
    addEventListener(REFUSED, refuse);
    return () => removeEventListener(REFUSED, refuse);
  }, []);

  if (refused || codeOf(error) === "bad_token") return <Gate refused />;
  return setup ? <Routed route={route} setup={setup} /> : <Waiting error={error} />;
}

export function App(): VNode {
  const route = useRoute();
  const [token] = useStored<string>("token");
  const [lang = navigator.language] = useStored<string>("lang");
  const labels = inLanguage(lang, { en, ja });
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => document.documentElement.setAttribute("lang", labels.lang), [labels]);
  // An upload is the one thing that closing the tab would lose.
  useEffect(() => {
    addEventListener("beforeunload", (event) => transfers.value.some(({ error }) => !error) && event.preventDefault());
  }, []);
  // As on loading a page, reading starts at the top, unless the screen has put the cursor in a field.
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [route]);

  return (
    <LabelsContext.Provider value={labels}>
      <TopBar route={route} />
      <main ref={main} tabIndex={-1}>
        {token ? <Screen key={token} route={route} /> : <Gate refused={false} />}
      </main>
    </LabelsContext.Provider>
  );
}
