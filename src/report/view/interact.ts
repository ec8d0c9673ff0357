const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Scrolls the panel, and a wide table in it, just far enough to show a card's first quote. */
function revealQuote(card: HTMLElement): void {
  const cards = card.parentElement;
  const quote = card.querySelector("td mark") ?? card.querySelector("mark");
  if (!cards) return;
  cards.scrollTop = 0;
  if (!quote) return;
  const [frame, box] = [cards.getBoundingClientRect(), quote.getBoundingClientRect()];
  cards.scrollTop = Math.min(box.bottom + 32 - frame.bottom, box.top - frame.top - 32);
  const table = quote.closest(".scroller");
  if (table && box.right > frame.right) table.scrollLeft += box.left - frame.left - 32;
}

/**
 * Makes a rendered report answer to mouse and keyboard, and gives the function that undoes this. It only moves
 * attributes about, so the saved file needs neither Preact nor the Markdown parser.
 */
export function interact(root: HTMLElement): () => void {
  const all = (selector: string): HTMLElement[] => [...root.querySelectorAll<HTMLElement>(selector)];
  const byId = (id: string): HTMLElement | null => root.querySelector(`#${CSS.escape(id)}`);
  const openerOf = (item: HTMLElement): HTMLElement | null =>
    item.querySelector(`.opener[href="#${CSS.escape(item.dataset.card ?? "")}"]`);
  let chosen: HTMLElement | undefined;

  function clear(): void {
    for (const element of all("[data-chosen]")) element.removeAttribute("data-chosen");
    chosen = undefined;
  }

  function choose(item: HTMLElement | undefined): void {
    const card = item && byId(item.dataset.card ?? "");
    if (!card) return;
    clear();
    chosen = item;
    for (const element of [item, card]) element.setAttribute("data-chosen", "");
    card.focus({ preventScroll: true });
    item.scrollIntoView({ block: "nearest" });
    revealQuote(card);
  }

  function close(): void {
    if (chosen) openerOf(chosen)?.focus({ preventScroll: true });
    clear();
  }

  /** Goes to the next or the previous claim that matches, round and round. */
  function step(by: number, selector = "[data-card]"): void {
    // The appendix repeats claims that are in the text.
    const items = all(selector).filter((item) => item === chosen || !item.matches(".appendix :not(.removed)"));
    const index = chosen ? items.indexOf(chosen) : -1;
    choose(items.at(index < 0 ? Math.min(by, 0) : (index + by) % items.length));
  }

  function onClick(event: MouseEvent): void {
    if (!(event.target instanceof Element)) return;
    const control = event.target.closest<HTMLElement>("a, button");
    const item = event.target.closest<HTMLElement>("[data-card]") ?? undefined;
    if (!control) {
      // Dragging over a sentence selects its text and nothing else.
      if (getSelection()?.isCollapsed !== false) choose(item);
      return;
    }
    const href = control.getAttribute("href");
    if (href && !href.startsWith("#")) return;
    // The page around the report may use the address's fragment for itself.
    event.preventDefault();
    if (control.dataset.step) step(Number(control.dataset.step));
    else if (control.dataset.cycle) step(1, `.claim.${control.dataset.cycle}`);
    else if (control.matches(".close")) close();
    else if (item && control.matches(".opener, .cites")) choose(item);
    else if (href) byId(href.slice(1))?.focus();
  }

  function onKey(event: KeyboardEvent): void {
    if (!chosen || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const by = STEPS[event.key];
    if (event.key === "Escape") close();
    else if (by && event.target instanceof Element && event.target.matches(".card, .panel-bar *, .opener")) {
      event.preventDefault();
      step(by);
    }
  }

  root.setAttribute("data-live", "");
  root.addEventListener("click", onClick);
  root.addEventListener("keydown", onKey);
  return () => {
    root.removeEventListener("click", onClick);
    root.removeEventListener("keydown", onKey);
  };
}
