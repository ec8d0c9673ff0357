// The script of a saved report.
import { interact } from "./interact.ts";

for (const root of document.querySelectorAll<HTMLElement>(".report")) interact(root);
