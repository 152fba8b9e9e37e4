/** When to save what can be made again: the passing of time, and the way it is shown. Times are in milliseconds. */

const AFTER_REST = 100;
const WHILE_MOVING = 2000;
/** In a long run, saving takes about one part in this many of the time, and so does exporting the cells. */
const SHARE = 20;

export class Pace {
  /** The desk has changed since it was last captured. */
  stale = false;
  #dueAt = Infinity;
  #latestAt = Infinity;
  #saveCost = 0;
  /** When the present cells may next be exported, and whether time has passed since they last were. */
  #exportAt = 0;
  #travelled = false;

  get nextAt(): number {
    return this.stale ? this.#dueAt : this.#travelled ? this.#exportAt : Infinity;
  }

  hurry(): void {
    this.stale = true;
    this.#dueAt = this.#latestAt = 0;
  }

  /** Plans a save for when things come to rest, or for a while later if they do not. */
  moved(now: number, playing: boolean): void {
    this.stale = true;
    this.#latestAt = Math.min(this.#latestAt, now + Math.max(WHILE_MOVING, this.#saveCost * SHARE));
    this.#dueAt = playing ? this.#latestAt : Math.min(this.#latestAt, now + AFTER_REST);
  }

  timePassed(): void {
    this.#travelled = true;
  }

  /** Nothing can be saved until the next change, which will plan a save of its own. */
  postpone(): void {
    this.stale = true;
    this.#dueAt = this.#latestAt = Infinity;
  }

  captured(): void {
    this.stale = false;
    this.#dueAt = this.#latestAt = Infinity;
  }

  saved(cost: number): void {
    this.#saveCost = cost;
  }

  shouldExport(now: number): boolean {
    return this.#travelled && now >= this.#exportAt;
  }

  exported(now: number, cost: number): void {
    this.#travelled = false;
    this.#exportAt = now + cost * SHARE;
  }
}
