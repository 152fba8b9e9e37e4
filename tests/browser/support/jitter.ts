/**
 * Runs in the page, and now and then holds up a worker's messages, a redraw or a paint for up to `most` milliseconds,
 * as a busy machine does. It brings out races that would fail one run in many, and costs no processor time.
 */
export function jitter(most: number): void {
  const stall = () => Math.random() < 0.2 && new Promise((resolve) => setTimeout(resolve, most * Math.random()));

  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      let line = Promise.resolve();
      this.addEventListener("message", (event) => {
        if (!event.isTrusted) return;
        event.stopImmediatePropagation();
        const deliver = () => void this.dispatchEvent(new MessageEvent("message", { data: event.data }));
        line = line.then(stall).then(deliver);
        // As with real messages, all that one starts must run before the next arrives.
        line = line.then(() => scheduler.postTask(() => {}));
      });
    }
  };

  // The app redraws its controls on a timer with no delay. Such timers keep their order.
  const later = setTimeout;
  let timers: Promise<unknown> = Promise.resolve();
  window.setTimeout = (callback, ...rest) => {
    if (rest.length > 0) return later(callback, ...rest);
    timers = timers.then(stall).then(() => later(callback));
    return 0;
  };

  // Callbacks that wait for one frame still run together, in order.
  const request = requestAnimationFrame;
  let held: Promise<unknown> | null = null;
  window.requestAnimationFrame = (callback) => {
    held ??= Promise.resolve(stall()).then(() => (held = null));
    void held.then(() => request(callback));
    return 0;
  };
}
