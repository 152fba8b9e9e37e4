/** Between generations, which have any size, and the positions of a slider. */

import { clamp } from "../../view/camera.ts";

const MOST_STEPS = 2000n;

export class Scale {
  /** The last position. While the timeline is short, each position is one generation. */
  readonly steps: number;
  private readonly span: bigint;

  constructor(
    private readonly start: bigint,
    end: bigint,
  ) {
    this.span = end - start;
    this.steps = Number(clamp(this.span, 0n, MOST_STEPS));
  }

  positionOf(generation: bigint): number {
    if (this.span === 0n) return 0;
    return Number((2n * (generation - this.start) * BigInt(this.steps) + this.span) / (2n * this.span));
  }

  generationAt(position: number): bigint {
    return this.start + (BigInt(position) * this.span) / BigInt(this.steps || 1);
  }
}
