/** Time as a reader has it: it stands still while the element cannot be seen. */

/** A stall counts for no more than this, and an element that is out of sight is looked at again this often. */
const LONGEST_TICK_MS = 250;

export class Clock {
  /** Until the browser has said otherwise, so that a call in the first frame is not taken for an unseen one. */
  #onScreen = true;

  /** `changed` is called once the element's place is known, and whenever it comes into view or leaves it. */
  constructor(element: Element, changed: (onScreen: boolean) => void) {
    new IntersectionObserver((entries) => {
      this.#onScreen = entries.at(-1)?.isIntersecting ?? false;
      changed(this.#onScreen);
    }).observe(element);
  }

  get seen(): boolean {
    return this.#onScreen && !document.hidden;
  }

  /** Waits for the next frame, and gives the seconds that have been seen to pass. */
  async tick(): Promise<number> {
    const [before, seen] = [performance.now(), this.seen];
    await new Promise((resolve) => {
      const timer = setTimeout(resolve, LONGEST_TICK_MS);
      if (seen) requestAnimationFrame(() => resolve(clearTimeout(timer)));
    });
    return seen ? Math.min(performance.now() - before, LONGEST_TICK_MS) / 1000 : 0;
  }
}
