/** An embed has one worker, which answers every request. It moves to a larger one if it must. */

import { failure } from "../../problems/problem.ts";
import type { Client } from "../../sim/client.ts";

export function dispatcherFor(client: Client): Pick<Client, "request"> {
  client.prepareMove = async (ask, leave) => {
    const moving = await import("../../sim/moving.ts").catch(() => null);
    if (!moving) throw failure("engine-unreachable");
    return moving.prepare(ask, leave);
  };
  return client;
}
