/**
 * Runs in the page, and now and then holds up a worker's messages or a paint for up to `most` milliseconds, as a busy
 * machine does. It brings out races that would fail one run in many, and costs no processor time.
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

  // Callbacks that wait for one frame still run together, in order.
  const request = requestAnimationFrame;
  let held: Promise<unknown> | null = null;
  window.requestAnimationFrame = (callback) => {
    held ??= Promise.resolve(stall()).then(() => (held = null));
    void held.then(() => request(callback));
    return 0;
  };
}
