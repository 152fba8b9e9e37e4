/** The populations that the page has seen along the timeline, in order of generation. */

import type { Status } from "../../sim/types.ts";

export interface Sample {
  readonly generation: bigint;
  readonly population: bigint;
}

type Reading = Pick<Status, "revision" | "generation" | "countedAt" | "population" | "timeline">;

/** Past this many samples, those that lie closest together are dropped. */
export const MOST_SAMPLES = 16_384;

export class Series {
  samples: Sample[] = [];
  private last: Reading | null = null;

  record(reading: Reading): void {
    const { last } = this;
    const { revision, generation, countedAt, population, timeline } = reading;
    this.last = reading;
    if (last && revision !== last.revision) {
      // An edit keeps the past. Whatever lands before the present, or on another timeline, may not.
      const edited = timeline.start === last.timeline.start && generation >= last.generation;
      this.samples = this.samples.filter((sample) => edited && sample.generation < generation);
    }
    const index = this.indexOf(countedAt);
    const known = this.samples[index]?.generation === countedAt;
    this.samples.splice(index, Number(known), { generation: countedAt, population });
    if (this.samples.length > MOST_SAMPLES) this.thin();
  }

  /** The place of the first sample at or after `generation`. */
  indexOf(generation: bigint): number {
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
