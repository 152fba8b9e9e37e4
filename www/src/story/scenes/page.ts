/** The host page's side of a story: links to scenes, and steps that bring scenes on as they are scrolled to. */

const MARKED = "[data-life-scene]";

function sceneOf(marked: Element): string {
  return marked.getAttribute("data-life-scene")?.trim() ?? "";
}

/** The scene of `element` that a click asks for, if any. */
export function linkedScene(event: Event, element: HTMLElement): string | null {
  const link = (event.target as Element).closest(MARKED);
  const { ctrlKey, metaKey, shiftKey } = event as MouseEvent;
  if (!(link instanceof HTMLAnchorElement) || ctrlKey || metaKey || shiftKey || element.id === "") return null;
  const own = new URL(`#${element.id}`, location.href);
  return link.hash === own.hash && link.pathname === own.pathname ? sceneOf(link) : null;
}

export function isWhollyInView(element: Element): boolean {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && top >= -1 && bottom <= innerHeight + 1;
}

export class Steps {
  #watching: AbortController | null = null;
  #current: Element | null = null;

  constructor(
    private readonly element: HTMLElement,
    private readonly arrive: (scene: string) => void,
  ) {}

  watch(on: boolean): void {
    if (on === (this.#watching !== null)) return;
    this.#watching?.abort();
    this.#watching = on ? new AbortController() : null;
    if (!this.#watching) return;
    // Capturing hears a box that scrolls inside the page too.
    const options = { capture: true, passive: true, signal: this.#watching.signal };
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.#look(), options);
    this.#look();
  }

  /** Scrolls to a scene's step, and says whether it has one. */
  scrollTo(scene: string): boolean {
    const step = this.#steps().find((each) => sceneOf(each) === scene);
    if (!step) return false;
    step.scrollIntoView({ block: "center", behavior: "instant" });
    const short = step.getBoundingClientRect().top - this.#line(step);
    if (short >= 0) scrollBy({ top: short + 1, behavior: "instant" });
    this.#choose(step);
    return true;
  }

  /** What is marked, other than links, in the nearest box round the element that has any. */
  #steps(): Element[] {
    for (let box = this.element.parentElement; box; box = box.parentElement) {
      const steps = box.querySelectorAll(`${MARKED}:not(a)`);
      if (steps.length > 0) return Array.from(steps);
    }
    return [];
  }

  /** The height at which a step is being read: the middle of the window, or of what an element above it leaves. */
  #line(step: Element): number {
    const [own, text] = [this.element.getBoundingClientRect(), step.getBoundingClientRect()];
    const isAbove = own.left < text.right && text.left < own.right && own.bottom < 0.75 * innerHeight;
    return (innerHeight + (isAbove ? Math.max(0, own.bottom) : 0)) / 2;
  }

  #look(): void {
    const steps = this.#steps().filter((step) => step.getClientRects().length > 0);
    const [first] = steps;
    if (!first) return;
    const line = this.#line(first);
    const step = steps.findLast((each) => each.getBoundingClientRect().top <= line) ?? first;
    if (step === this.#current) return;
    this.#choose(step);
    this.arrive(sceneOf(step));
  }

  #choose(step: Element): void {
    this.#current?.removeAttribute("aria-current");
    this.#current = step;
    step.setAttribute("aria-current", "step");
  }
}
