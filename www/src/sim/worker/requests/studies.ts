/**
 * Analysis, which runs in a second worker so that it does not slow the run.
 *
 * The engine's worker makes a specimen of the pattern. The other opens it in a session of its own, studies that, and
 * frees it.
 */

import { type Scope, Session } from "#wasm/boundless.js";
import { keepPresent, pack, unpack } from "../blocks.ts";
import { aside, edit, type Handler, type Job, read } from "../handler.ts";
import { analysisStudies } from "./analysis.ts";
import { benchStudies } from "./bench.ts";
import { pictureStudies } from "./picture.ts";

export const studies = { ...analysisStudies, ...benchStudies, ...pictureStudies };
export type Study = keyof typeof studies;

/** Blocks in one `Blob`, which passes through the page without being copied there. */
export interface Specimen {
  readonly root: string;
  /** Each block's name and length, in order. */
  readonly index: string;
  readonly bytes: Blob;
  /** What was left of the memory limit. */
  readonly spareMiB: number;
}

export const studyRequests = {
  specimen: read(function* (
    session,
    { scope, withPresent }: { scope: Scope; withPresent: boolean },
    host,
  ): Job<Specimen> {
    if (withPresent) yield* keepPresent(session);
    const capture = session.capture();
    host.detach();
    const [index, parts]: [string[], Blob[]] = [[], []];
    const put: Parameters<typeof pack>[3] = async (blocks) => {
      index.push(...blocks.map(({ name, bytes }) => `${name}:${bytes.length}`));
      parts.push(new Blob(blocks.map(({ bytes }) => bytes)));
    };
    try {
      const root = yield* pack(session, capture, scope, put, false);
      return { root, index: index.join(), bytes: new Blob(parts), spareMiB: session.spareMemory() };
    } finally {
      capture.free();
    }
  }),

  study: aside(function* (_own, order: { kind: Study; args: unknown; specimen: Specimen; memoryMiB: number }, host) {
    const session = new Session();
    try {
      yield* open(session, order.specimen);
      session.setMemoryLimit(order.memoryMiB);
      const handler: Handler<never, unknown> = studies[order.kind];
      return yield* handler.start(session, order.args as never, host);
    } finally {
      session.free();
    }
  }),

  /** Makes the specimen this worker's own work. */
  adopt: edit((session, specimen: Specimen) => open(session, specimen)),
};

function* open(session: Session, specimen: Specimen): Job<void> {
  const blocks = split(specimen, (yield specimen.bytes.arrayBuffer()) as ArrayBuffer);
  // As a desk, because the pattern must fit however little is left to study it with.
  yield* unpack(session, specimen.root, async (names) => names.map((name) => blocks.get(name)), { scope: "desk" });
}

function split({ index }: Specimen, buffer: ArrayBuffer): Map<string, Uint8Array> {
  const blocks = new Map<string, Uint8Array>();
  let offset = 0;
  for (const entry of index.split(",")) {
    const [name = "", length] = entry.split(":");
    blocks.set(name, new Uint8Array(buffer, offset, Number(length)));
    offset += Number(length);
  }
  return blocks;
}
