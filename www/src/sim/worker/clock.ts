/** Time, which the worker's parts are handed so that a test can be in charge of it. */

/** Milliseconds since some fixed moment. */
export type Clock = () => number;

export interface Alarm {
  /** Whether it is set to ring without a wait. */
  readonly imminent: boolean;
  /** Calls `ring` after `waitMs`, which may be `Infinity`, in place of any earlier wait. Messages are heard first. */
  set(waitMs: number, ring: () => void): void;
}

/** Timers cannot wait for much more than 24 days. Ringing early does no harm. */
const LONGEST_WAIT_MS = 60_000;

/** Without a wait it rings by a MessageChannel, which timers' 4 ms floor does not slow. */
export function systemAlarm(): Alarm {
  const { port1, port2 } = new MessageChannel();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const alarm = {
    imminent: false,
    set(waitMs: number, ring: () => void): void {
      clearTimeout(timer);
      if (waitMs <= 0) {
        alarm.imminent = true;
        port1.onmessage = (): void => {
          alarm.imminent = false;
          ring();
        };
        port2.postMessage(null);
      } else if (waitMs < Infinity) {
        timer = setTimeout(ring, Math.min(Math.ceil(waitMs), LONGEST_WAIT_MS));
      }
    },
  };
  return alarm;
}
