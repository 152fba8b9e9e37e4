/** Says what has gone wrong where no promise can: to the user by a notice, and to scripts by an `error` event. */

import { failure, isCancelled, problem, problemOf } from "../problems/problem.ts";
import { worded } from "../problems/wording.ts";
import type { Stop } from "../sim/messages.ts";
import { formatCount } from "./format.ts";
import { speakerFor } from "./speaker.ts";
import type { Notice } from "./stage.ts";

export class Reporter {
  #reported: Error | null = null;

  constructor(
    private readonly element: HTMLElement,
    private readonly notify: (notice: Notice) => void,
  ) {}

  report(error: Error): void {
    // A dead worker rejects every waiting request with one error.
    if (error === this.#reported || isCancelled(error)) return;
    this.#reported = error;
    this.notify({ level: "error", problem: problemOf(error) });
    void speakerFor(this.element).then((say) => {
      const told = worded(error, say);
      this.element.dispatchEvent(new ErrorEvent("error", { message: told.message, error: told }));
    });
  }

  explain(stop: Stop): void {
    if (stop.reason === "limit") this.report(failure("paused", { cause: stop.problem }));
    else this.notify({ level: "warning", problem: problem("population-cap", { cap: formatCount(stop.cap) }) });
  }
}
