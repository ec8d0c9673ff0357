// The script of a saved report.
import { interact } from "./interact.ts";

const TIP_OFFSET = 14;

/** Shows a chart's values beside the pointer. */
function showValues(root: HTMLElement): void {
  const tip = root.appendChild(Object.assign(document.createElement("div"), { className: "tip", hidden: true }));
  const follow = ({ target, clientX, clientY }: PointerEvent): void => {
    const values = target instanceof SVGElement ? target.dataset.values : undefined;
    tip.hidden = !values;
    if (!values) return;
    tip.textContent = values;
    tip.style.left = `${Math.min(clientX + TIP_OFFSET, innerWidth - tip.offsetWidth - TIP_OFFSET)}px`;
    tip.style.top = `${Math.max(0, clientY - tip.offsetHeight - TIP_OFFSET)}px`;
  };
  document.addEventListener("pointermove", follow);
  document.addEventListener("pointerdown", follow);
  document.addEventListener("scroll", () => tip.toggleAttribute("hidden", true));
}

for (const root of document.querySelectorAll<HTMLElement>(".report")) {
  interact(root);
  showValues(root);
}
