/**
 * Between generations, which have any size, and the positions of a slider. Both ways round to the nearest, so that a
 * position's generation gives that position back, and an arrow key never lands where it started.
 */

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
    const steps = BigInt(this.steps || 1);
    return this.start + (2n * BigInt(position) * this.span + steps) / (2n * steps);
  }
}
