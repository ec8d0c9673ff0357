// How keyboard and mouse behave on every screen, so that no control has to see to it itself.

/** When the control that has the focus disappears, whatever held it takes the focus, and Tab goes on from there. */
function keepFocus(root: HTMLElement): void {
  let path: HTMLElement[] = [];
  document.addEventListener("focusin", (event) => {
    path = event.composedPath().filter((node) => node instanceof HTMLElement);
  });
  new MutationObserver(() => {
    if (path[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const holder = path.find(({ isConnected }) => isConnected) ?? root;
    holder.tabIndex = -1;
    holder.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}

/** The second half of a double click would undo the first, or land on whatever has moved under the pointer. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail !== 2 || !(event.target instanceof Element)) return;
  if (!event.target.closest("a, button:not([data-step])")) return;
  event.preventDefault();
  event.stopPropagation();
}

function foldOnEscape({ key, target, isComposing }: KeyboardEvent): void {
  const details = key === "Escape" && !isComposing && target instanceof Element && target.closest("details[open]");
  if (!details) return;
  details.removeAttribute("open");
  details.querySelector("summary")?.focus();
}

export function addManners(root: HTMLElement): void {
  keepFocus(root);
  root.addEventListener("click", ignoreSecondClick, { capture: true });
  root.addEventListener("keydown", foldOnEscape);
}
