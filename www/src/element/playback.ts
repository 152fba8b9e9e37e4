/**
 * Whether the stage shows that it is playing.
 *
 * Play and pause are shown at once, so that a second press toggles back before the worker has answered the first.
 */

export class Playback {
  #anticipated: { readonly playing: boolean } | null = null;
  #inWorker = false;

  /** `changed` is called when a request begins or ends. */
  constructor(private readonly changed: (playing: boolean) => void) {}

  get playing(): boolean {
    return this.#anticipated?.playing ?? this.#inWorker;
  }

  /** Shows `playing` until `work` has ended, or a later request has taken its place. */
  anticipate<Result>(playing: boolean, work: Promise<Result>): Promise<Result> {
    const anticipated = { playing };
    this.#anticipated = anticipated;
    this.changed(playing);
    const done = (): void => {
      if (this.#anticipated !== anticipated) return;
      this.#anticipated = null;
      this.changed(this.#inWorker);
    };
    work.then(done, done);
    return work;
  }

  /** Takes the worker's word. */
  hear(playing: boolean): void {
    this.#inWorker = playing;
  }
}
