/** The workbench's requests. What takes long is a study, and the part travels to it as text. */

import type { PasteMode } from "#wasm/boundless.js";
import type { Part } from "../../findings.ts";
import type { Rect } from "../../types.ts";
import { BY_HAND, edit, finish, read } from "../handler.ts";

export const benchRequests = {
  /**
   * The cells of a selection or of the paste, and how they repeat. A selection that is being dragged may have moved on
   * since the page last heard, so the answer says which `frame` it is about. Null if the cells are none or too many.
   */
  partInHand: read(function* (session, held: Rect | "dragged" | "paste", host) {
    const frame = held === "paste" ? undefined : held === "dragged" ? session.editedSelection() : held;
    const part = yield* finish(session.partInHand(frame));
    if (!part) return null;
    const [generation, tracking] = [session.generation(), session.tracks(part)];
    host.detach();
    return { part, frame, generation, tracks: yield* finish(tracking) };
  }),

  rephaseSelection: edit((session, { rect, by }: { rect: Rect; by: number }, host) => {
    host.stop();
    return finish(session.rephaseSelection(rect, by));
  }, BY_HAND),

  rephasePaste: read((session, by: number) => finish(session.rephasePaste(by))),

  putPart: edit(
    (session, { part, replacing }: { part: Part; replacing: Rect | null }) => finish(session.putPart(part, replacing)),
    BY_HAND,
  ),
};

export const benchStudies = {
  /** Without a `mode`, the part is among the cells already. */
  foresee: read((session, { part, frame, mode }: { part: Part; frame: Rect; mode: PasteMode | null }) =>
    finish(session.foresee(part, frame, mode)),
  ),

  collide: read((session, order: { part: Part; isPasted: boolean; first: number; end: number }) =>
    finish(session.collide(order.part, order.isPasted, order.first, order.end)),
  ),
};
