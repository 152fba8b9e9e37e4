// The little that a scenario needs of a browser which Playwright cannot drive.

interface Spot {
  x: number;
  y: number;
}

export interface Driver {
  open(address: string): Promise<unknown>;
  /** Runs a function in the page, and waits for it. Its arguments and its result must be JSON. */
  run<Result>(script: (...args: never[]) => Result, ...args: unknown[]): Promise<Awaited<Result>>;
  /** Presses the mouse at the first spot, moves to each of the others, and lets go. */
  drag(...spots: Spot[]): Promise<unknown>;
  /** A character, `Enter` or `Escape`. */
  press(key: string): Promise<unknown>;
  /** Turns to a window that the page has opened. False if there is none yet. */
  followPopup(): Promise<boolean>;
  close(): Promise<unknown>;
}

export interface Engine {
  /** What to install, if anything is missing. */
  missing: string | undefined;
  /** Starts the browser with a fresh profile. */
  launch(): Promise<Driver>;
}

export const WINDOW = { width: 1280, height: 800 };
