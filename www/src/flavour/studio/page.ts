/** The app has a second worker, for studies. */

import type { Client } from "../../sim/client.ts";
import { isStudy, scholarOf } from "../../sim/scholar.ts";

/** Takes each request to the worker that answers it. */
export function dispatcherFor(client: Client): Pick<Client, "request"> {
  const scholar = scholarOf(client);
  return {
    request: (kind, args, options) =>
      isStudy(kind) ? (scholar.study(kind, args, options) as Promise<never>) : client.request(kind, args, options),
  };
}
