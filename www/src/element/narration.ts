/** Fetches the code for figures and stories when an element first has any. */

import { failure } from "../problems/problem.ts";
import type { Teller } from "../story/index.ts";
import type { Setting, Turn } from "../story/part.ts";

export class Narration {
  #teller: Promise<Teller> | null = null;
  #wanted = false;

  constructor(private readonly setting: Setting) {
    setting.stage.on("change", ({ status }) => this.#want(!!(status?.notes.story || status?.notes.labels[0])));
  }

  /** The element's children may have changed. */
  sync(): void {
    // With `story`, the code should be there before the script is.
    this.#want(/<life-| story=/.test(this.setting.element.outerHTML));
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

  /** Follows the page's links to scenes until `signal` says that the element has left it. */
  connect(signal: AbortSignal): void {
    const follow = (event: Event): void => {
      if (!(event.target as Element).closest?.("[data-life-scene]")) return;
      this.setting.stage.attempt(this.teller().then(({ scenes }) => scenes.follow(event)));
    };
    addEventListener("click", follow, { signal });
  }

  /** Keeps a method's place among the others while its code is fetched. */
  inTurn(work: (scenes: Teller["scenes"], turn: Turn) => Promise<void>): Promise<void> {
    const { stage } = this.setting;
    const { client, director } = stage;
    const turn = { lastPause: client.lastPause, moves: director.moves, come: client.request("wake", null) } as Turn;
    stage.attempt(client.request("wake", new Promise((end) => Object.assign(turn, { end }))));
    return this.teller()
      .then(({ scenes }) => work(scenes, turn))
      .finally(turn.end);
  }

  #want(wanted: boolean): void {
    if (!wanted || this.#wanted) return;
    this.#wanted = true;
    this.setting.stage.attempt(this.teller());
  }
}
