import { render } from "preact";
import { App } from "./app.tsx";
import { addManners } from "./manners.ts";

const root = document.getElementById("app") ?? document.body;
addManners(root);
render(<App />, root);
