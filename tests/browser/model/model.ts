// What the test knows: the open tabs, whether storage is full, and everything that has been made.

import { isDeepStrictEqual } from "node:util";
import type { Screen, Tab } from "./tab.ts";

export interface Drawing {
  readonly screen: Screen;
  /** It was made at this generation or later, and has run on from there by itself. */
  readonly since: bigint;
  readonly step: number;
}

export class Model {
  /** The one in front is first. */
  readonly tabs: Tab[];
  readonly drawings: Drawing[] = [];
  /** The name of the open work at every attempt to edit. Nothing else may add a work or a version. */
  readonly edits: string[] = [];
  /** The names on the shelf, the oldest first. */
  readonly parts: string[] = [];
  full = false;
  step = 0;

  constructor(
    first: Tab,
    readonly address: string,
  ) {
    this.tabs = [first];
  }

  get tab(): Tab {
    return this.tabs[0];
  }

  /** Notes an edit, which changed `before`, if that is known, into `screen`. Returns whether it changed anything. */
  made(screen: Screen, { before, since = screen.generation }: { before?: Screen; since?: bigint } = {}): boolean {
    this.edits.push(screen.name);
    if (isDeepStrictEqual(screen, before)) return false;
    this.drawings.push({ screen, since, step: this.step });
    this.tab.unsaved ||= this.full;
    return true;
  }
}
