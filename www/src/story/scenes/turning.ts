/** Turning to the next scene or the last, by a swipe across the caption or by the arrow keys. */

const LEAST_PIXELS = 40;
const KEYS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 };

/** `turn` is given 1 for the next scene, and -1 for the one before. */
export function turnOn(card: HTMLElement, turn: (by: number) => void): void {
  let start: PointerEvent | null = null;
  card.addEventListener("pointerdown", (event) => {
    // A mouse that is dragged over text is selecting it.
    start = event.pointerType === "mouse" ? null : event;
  });
  card.addEventListener("pointerup", ({ clientX, clientY }) => {
    const [across, down] = start ? [clientX - start.clientX, clientY - start.clientY] : [0, 0];
    if (Math.abs(across) >= Math.max(LEAST_PIXELS, Math.abs(down))) turn(-Math.sign(across));
    start = null;
  });
  card.addEventListener("keydown", (event) => turnByKey(event, turn));
}

export function turnByKey(event: KeyboardEvent, turn: (by: number) => void): void {
  const by = KEYS[event.key];
  if (!by || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  turn(by);
}
