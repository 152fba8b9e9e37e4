/** Keeps a pattern that is being followed in its frame, when it has outrun the camera. */

import type { Rect, Viewport } from "../types.ts";

/** `viewport` if it holds `bounds`, or else one of the same size that does. */
export function reaching(viewport: Viewport, bounds: Rect): Viewport {
  const [width, height] = [BigInt(viewport.width), BigInt(viewport.height)];
  const holds = ({ x, y, scale }: Viewport): boolean => {
    const shift = BigInt(scale);
    return (
      x <= bounds.x >> shift &&
      y <= bounds.y >> shift &&
      (bounds.x + bounds.width) >> shift < x + width &&
      (bounds.y + bounds.height) >> shift < y + height
    );
  };
  let found = viewport;
  for (let { scale } = viewport; !holds(found); scale += 1) {
    const x = ((bounds.x + bounds.width / 2n) >> BigInt(scale)) - width / 2n;
    const y = ((bounds.y + bounds.height / 2n) >> BigInt(scale)) - height / 2n;
    found = { ...viewport, x, y, scale };
  }
  return found;
}
