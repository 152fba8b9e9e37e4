/** The part in hand: the cells of the paste or the selection, and how they repeat. */

import type { Part, Track } from "../../sim/findings.ts";
import type { Point, Rect, Status } from "../../sim/types.ts";
import { type Editor, editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { type Key, Tied } from "../shell/tied.ts";

/** A selection that is still being drawn or nudged is left alone for this long. */
const QUIET_MS = 80;

export interface Held {
  readonly part: Part;
  readonly tracks: readonly Track[];
  /** The frame that the part is in. */
  readonly frame: Rect;
  /** The generation that the tracks count from. */
  readonly generation: bigint;
}

function shifted(point: Point, from: Point, to: Point): Point {
  return { x: point.x + to.x - from.x, y: point.y + to.y - from.y };
}

export class Hand {
  private readonly editor: Editor;
  /** Where the cells were when they were asked for. Moving them needs no new answer. */
  private readonly taken: Tied<{ held?: Held | null }>;

  constructor(private readonly app: App) {
    this.editor = editorOf(app);
    this.taken = new Tied(
      app.stage,
      (status) => this.keyOf(status),
      (outdated) => {
        const taken: { held?: Held | null } = {};
        const take = async (): Promise<void> => {
          // Nobody asked for this, so a failure only leaves the part undescribed.
          taken.held = await this.ask(outdated).catch(() => null);
          if (!outdated.aborted) this.editor.changed();
        };
        const timer = setTimeout(take, this.editor.paste.shape || this.editor.drag ? 0 : QUIET_MS);
        outdated.addEventListener("abort", () => clearTimeout(timer));
        return taken;
      },
    );
  }

  /** The frame of the paste or the selection, as it is on the screen. */
  get frame(): Rect | null {
    const { paste, selection } = this.editor;
    return paste.shape ? paste.placed(paste.shape) : selection;
  }

  /** The part where it is now. Undefined until it is known, and null if its cells are none or too many. */
  get held(): Held | null | undefined {
    const { frame } = this;
    if (!frame) return null;
    // A run takes the cells out of a selection.
    const { playing, jump } = this.app.stage.state;
    if ((playing || jump) && !this.editor.paste.shape) return undefined;
    const { held } = this.taken.value;
    if (!held) return held;
    const moved = (point: Point): Point => shifted(point, held.frame, frame);
    const generation = this.app.status?.generation ?? 0n;
    const tracks = held.tracks.map((track) => ({
      ...track,
      envelope: { ...track.envelope, ...moved(track.envelope) },
      middle: moved(track.middle),
      generation: track.generation - held.generation + generation,
    }));
    return { part: { ...held.part, corner: moved(held.part.corner) }, tracks, frame, generation };
  }

  /** The part, after the edits that are under way. */
  take(): Promise<Held | null> {
    return this.editor.inTurn(() => this.ask());
  }

  private keyOf({ rule, edition, branch, generation }: Status): Key {
    const { paste, drag, selection } = this.editor;
    if (paste.shape) return [paste.shape, rule, edition];
    return drag ? [drag, generation] : [selection, branch, generation];
  }

  private async ask(signal?: AbortSignal): Promise<Held | null> {
    const { paste, drag, selection } = this.editor;
    const frame = paste.shape ?? selection;
    if (!frame) return null;
    const held = paste.shape ? "paste" : drag ? "dragged" : frame;
    const found = await this.app.stage.request("partInHand", held, signal ? { signal } : {});
    return found && { ...found, frame: found.frame ?? frame };
  }
}
