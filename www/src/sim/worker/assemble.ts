/** Makes the parts of a worker, and hands each the ones that it needs. */

import { ownStatus } from "#flavour/status.ts";
import { Forecast } from "#wasm/boundless.js";
import { Lookout } from "./lookout.ts";
import { Meter } from "./meter.ts";
import { Player } from "./player.ts";
import { Publisher } from "./publisher.ts";
import { type Parts, Runner } from "./runner.ts";

/** The parts that depend on where the worker runs, and on whether it is the app's or an embed's. */
export type Outfit = Omit<Parts, "meter" | "lookout" | "player" | "publisher">;

export function assemble(outfit: Outfit, memory: WebAssembly.Memory): Runner {
  const { now, session, late, card } = outfit;
  const lookout = new Lookout(now, session, late, (insists) => Forecast.start(session, insists));
  const meter = new Meter(now, session, (milliseconds) => lookout.earn(milliseconds), card);
  const player = new Player(now, session, meter, lookout);
  const publisher = new Publisher(
    now,
    session,
    meter,
    () => ({
      heldBytes: memory.buffer.byteLength,
      ...ownStatus(session, card),
    }),
    outfit.dyer,
    card,
  );
  return new Runner({ ...outfit, lookout, meter, player, publisher });
}
