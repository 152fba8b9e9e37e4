/** The populations that are known along one work's timeline, in order of generation. */

import type { Sample } from "../../sim/findings.ts";
import type { Status } from "../../sim/types.ts";
import { clamp } from "../../view/camera.ts";

type Reading = Pick<Status, "canRedo" | "generation" | "countedAt" | "population" | "timeline">;

/** Past this many samples, those that lie closest together are dropped. */
export const MOST_SAMPLES = 16_384;

/** The worker counts a timeline this long in full, and a longer one in more than `COARSEST` samples. */
const COUNTED_IN_FULL = 8192n;
const COARSEST = 512n;

/** A generation before which two timelines that follow each other agree. */
function parting(before: Reading, after: Reading): bigint {
  // An edit keeps all that came before it. Only after an undo is there something to redo, and then the edit that
  // counts is the one which was taken back.
  if (!after.canRedo) return after.timeline.editedAt;
  return clamp(after.generation, 0n, before.timeline.editedAt);
}

export class Series {
  samples: Sample[] = [];
  private last: Reading | null = null;

  record(reading: Reading): void {
    const { last } = this;
    const { generation, countedAt, population, timeline } = reading;
    this.last = reading;
    if (last && timeline.id !== last.timeline.id) this.samples.length = this.indexOf(parting(last, reading));
    this.samples.length = this.indexOf(timeline.end + 1n);
    this.samples.splice(0, this.indexOf(timeline.start));
    // A count that lags may be of the timeline before this one.
    if (countedAt !== generation) return;
    const index = this.indexOf(generation);
    const known = this.samples[index]?.generation === generation;
    this.samples.splice(index, Number(known), { generation, population });
    if (this.samples.length > MOST_SAMPLES) this.thin();
  }

  /** Whether so many generations are missing that it would show. */
  get hasGaps(): boolean {
    const { samples, last } = this;
    if (!last) return false;
    const { start, end } = last.timeline;
    const widest = end - start > COUNTED_IN_FULL ? (end - start) / COARSEST : 1n;
    const ends = [start - 1n, ...samples.map((sample) => sample.generation), end + 1n];
    return ends.some((generation, index) => generation - (ends[index - 1] ?? generation) > widest);
  }

  /** Adds samples that were counted afterwards. */
  fill(samples: readonly Sample[]): void {
    const byGeneration = new Map([...this.samples, ...samples].map((sample) => [sample.generation, sample]));
    this.samples = [...byGeneration.values()].sort((a, b) => Number(a.generation - b.generation));
    if (this.samples.length > MOST_SAMPLES) this.thin();
  }

  /** The place of the first sample at or after `generation`. */
  private indexOf(generation: bigint): number {
    let [low, high] = [0, this.samples.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.samples[middle] as Sample).generation < generation) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  csv(): string {
    return `generation,population\n${this.samples.map(({ generation, population }) => `${generation},${population}\n`).join("")}`;
  }

  private thin(): void {
    const { samples } = this;
    const span = (samples.at(-1) as Sample).generation - (samples[0] as Sample).generation;
    const spacing = span / BigInt(MOST_SAMPLES / 2) + 1n;
    const slot = (index: number): bigint | undefined => samples[index] && samples[index].generation / spacing;
    this.samples = samples.filter((_, index) => index === samples.length - 1 || slot(index) !== slot(index - 1));
  }
}
