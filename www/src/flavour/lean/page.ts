/** An embed has one worker, which answers every request. */

import type { Client } from "../../sim/client.ts";

export function dispatcherFor(client: Client): Pick<Client, "request"> {
  return client;
}
