/** The populations that are known along the timeline, in order of generation. */

import type { Sample } from "../../sim/findings.ts";
import type { Status } from "../../sim/types.ts";

type Reading = Pick<Status, "revision" | "generation" | "countedAt" | "population" | "timeline">;

/** Past this many samples, those that lie closest together are dropped. */
export const MOST_SAMPLES = 16_384;

/** The worker counts a timeline this long in full, and a longer one in more than `COARSEST` samples. */
const COUNTED_IN_FULL = 8192n;
const COARSEST = 512n;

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

  /** The samples worth plotting. A run that died out went a little too far, and those generations are left out. */
  get plotted(): Sample[] {
    const { samples } = this;
    const now = this.last?.generation ?? 0n;
    const isIdle = (sample?: Sample): boolean => sample?.population === 0n && sample.generation >= now;
    let end = samples.length;
    while (isIdle(samples[end - 1]) && isIdle(samples[end - 2])) end--;
    return samples.slice(0, end);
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
