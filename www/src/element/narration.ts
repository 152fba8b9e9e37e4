/** Fetches the code for figures and stories when an element first has any. */

import { failure } from "../problems/problem.ts";
import type { Teller } from "../story/index.ts";
import type { Setting } from "../story/part.ts";

export class Narration {
  #teller: Promise<Teller> | null = null;
  #wanted = false;

  constructor(private readonly setting: Setting) {
    setting.stage.on("change", ({ status }) => this.#want(!!(status?.notes.story || status?.notes.labels[0])));
  }

  /** The element's children may have changed. */
  sync(): void {
    this.#want(/<life-/.test(this.setting.element.innerHTML));
  }

  /** If the download fails, the next call tries again. */
  teller(): Promise<Teller> {
    this.#teller ??= import("../story/index.ts").then(
      ({ Teller }) => new Teller(this.setting),
      () => {
        this.#teller = null;
        throw failure("engine-unreachable");
      },
    );
    return this.#teller;
  }

  #want(wanted: boolean): void {
    if (!wanted || this.#wanted) return;
    this.#wanted = true;
    this.setting.stage.attempt(this.teller());
  }
}
