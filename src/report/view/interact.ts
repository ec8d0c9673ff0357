import { DOUBTFUL } from "../../core/standing.ts";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };
const TIP_OFFSET = 14;
const DOUBTS = DOUBTFUL.map((standing) => `.claim.${standing}`).join();
/** The state of the entry that an open sheet adds to the browser's history. */
const SHEET = "evidence";

/** The cell that holds a value, or else the quote that does, or else the first. */
function quoteIn(card: HTMLElement, value = ""): Element | undefined {
  const marks = [...card.querySelectorAll("td mark"), ...card.querySelectorAll("p mark")];
  const texts = marks.map(({ textContent }) => textContent ?? "");
  return marks[texts.indexOf(value)] ?? marks[texts.findIndex((text) => text.includes(value))] ?? marks[0];
}

/** Scrolls the panel, a wide table in it and the page, just far enough to show a quote. */
function reveal(card: HTMLElement, quote: Element | undefined): void {
  const cards = card.parentElement;
  if (!cards) return;
  cards.scrollTop = 0;
  if (!quote) return;
  const [frame, box] = [cards.getBoundingClientRect(), quote.getBoundingClientRect()];
  cards.scrollTop = Math.min(box.bottom + 32 - frame.bottom, box.top - frame.top - 32);
  quote.closest(".scroller")?.scrollBy(box.right + 32 - frame.right, 0);
  // Near the top of the page, the panel's foot is below the window's.
  if (frame.bottom > innerHeight + 1) scrollBy(0, Math.max(0, quote.getBoundingClientRect().bottom + 32 - innerHeight));
}

/** Shows a chart's values beside the pointer. */
function showValues(root: HTMLElement, listening: AbortController): void {
  const tip = root.appendChild(Object.assign(document.createElement("div"), { className: "tip", hidden: true }));
  let mouse: PointerEvent | undefined;
  const follow = (pointer: PointerEvent): void => {
    const { clientX, clientY } = pointer;
    const target = document.elementFromPoint(clientX, clientY);
    mouse = pointer.pointerType === "mouse" ? pointer : undefined;
    const values = target instanceof SVGElement ? target.dataset.values : undefined;
    tip.hidden = !values;
    if (!values) return;
    tip.textContent = values;
    tip.style.left = `${Math.min(clientX + TIP_OFFSET, innerWidth - tip.offsetWidth - TIP_OFFSET)}px`;
    tip.style.top = `${Math.max(0, clientY - tip.offsetHeight - TIP_OFFSET)}px`;
  };
  document.addEventListener("pointermove", follow, listening);
  document.addEventListener("pointerdown", follow, listening);
  // Scrolling brings another mark under a mouse that rests, and no event says so.
  document.addEventListener("scroll", () => (mouse ? follow(mouse) : tip.toggleAttribute("hidden", true)), listening);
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
  const isSheet = (): boolean => all(".panel").some((panel) => getComputedStyle(panel).position === "fixed");
  let chosen: HTMLElement | undefined;

  function clear(): void {
    for (const element of all("[data-chosen]")) element.removeAttribute("data-chosen");
    chosen = undefined;
  }

  function choose(item: HTMLElement | undefined, figure?: string): void {
    const card = item && byId(item.dataset.card ?? "");
    if (!card) return;
    clear();
    chosen = item;
    const parts = [item, card].flatMap((part) => [...part.querySelectorAll<HTMLElement>(`[data-figure="${figure}"]`)]);
    const value = parts.at(-1)?.dataset.value;
    const quote = quoteIn(card, value);
    for (const element of [item, card, ...parts]) element.setAttribute("data-chosen", "");
    if (value) quote?.setAttribute("data-chosen", "");
    // An arrow of the panel keeps the focus, so that it can be pressed again.
    const staysPut = card.contains(document.activeElement) || document.activeElement?.matches(".panel-bar button");
    if (!staysPut) card.focus({ preventScroll: true });
    item.scrollIntoView({ block: "nearest" });
    reveal(card, quote);
    // On a narrow screen the panel covers the text like a page of its own, so Back must close it.
    if (isSheet() && history.state !== SHEET) history.pushState(SHEET, "");
  }

  function close(): void {
    if (chosen) openerOf(chosen)?.focus({ preventScroll: true });
    clear();
  }

  function dismiss(): void {
    close();
    if (history.state === SHEET) history.back();
  }

  /** Goes to the next or the previous claim that matches, round and round. */
  function step(by: number, selector = root.querySelector(".only-doubts :checked") ? DOUBTS : "[data-card]"): void {
    // The appendix repeats claims that are in the text.
    const items = all("[data-card]").filter(
      (item) => item === chosen || (item.matches(selector) && !item.matches(".appendix :not(.removed)")),
    );
    const index = chosen ? items.indexOf(chosen) : -1;
    choose(items.at(index < 0 ? Math.min(by, 0) : (index + by) % items.length));
  }

  function onSwitch(): void {
    if (root.querySelector(".only-doubts :checked") && !chosen?.matches(DOUBTS)) step(1);
  }

  function onClick(event: MouseEvent): void {
    if (!(event.target instanceof Element)) return;
    const control = event.target.closest<HTMLElement>("a, button");
    const item = event.target.closest<HTMLElement>("[data-card]") ?? undefined;
    const figure = event.target.closest<HTMLElement>("[data-figure]")?.dataset.figure;
    if (!control) {
      // Dragging over a sentence selects its text and nothing else.
      if (getSelection()?.isCollapsed !== false) choose(item, figure);
      return;
    }
    const href = control.getAttribute("href");
    if (href && !href.startsWith("#")) return;
    // The page around the report may use the address's fragment for itself.
    event.preventDefault();
    if (control.dataset.step) step(Number(control.dataset.step));
    else if (control.dataset.cycle) step(1, `.claim.${control.dataset.cycle}`);
    else if (control.dataset.figure) choose(chosen, figure);
    else if (control.matches(".close")) dismiss();
    else if (item && control.matches(".opener, .cites")) choose(item);
    else if (href) byId(href.slice(1))?.focus();
  }

  function onKey(event: KeyboardEvent): void {
    if (!chosen || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const by = STEPS[event.key];
    if (event.key === "Escape") dismiss();
    else if (
      by &&
      event.target instanceof Element &&
      event.target.matches(".card, .panel-bar *, .opener, [data-figure]")
    ) {
      event.preventDefault();
      step(by);
    }
  }

  /** The sheet must not cover a control beyond the report that the keyboard has reached. */
  function onFocus({ target }: FocusEvent): void {
    if (target instanceof Element && !root.contains(target) && target.matches(":focus-visible") && isSheet()) clear();
  }

  root.setAttribute("data-live", "");
  const listening = new AbortController();
  root.addEventListener("click", onClick, listening);
  root.addEventListener("keydown", onKey, listening);
  root.addEventListener("change", onSwitch, listening);
  addEventListener("focusin", onFocus, listening);
  addEventListener("popstate", close, listening);
  showValues(root, listening);
  return () => listening.abort();
}
