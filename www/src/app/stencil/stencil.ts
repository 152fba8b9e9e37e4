/** From shades to a stencil: which places of a grid are to hold a cell. Rust reads the result as a pattern. */

export interface Grid<Values> {
  readonly width: number;
  readonly height: number;
  /** In reading order. */
  readonly values: Values;
}

/** 1 for a cell. */
export type Stencil = Grid<Uint8Array>;

/**
 * `ink` goes from 0 to 1, and a place with more than `threshold` gets a cell. Dithering hands each place's error on to
 * those after it, as Floyd and Steinberg do, so that a shade becomes a density. `threshold` is then the shade that
 * fills half of the places.
 */
export function cut({ width, height, values: ink }: Grid<Float32Array>, threshold: number, dither: boolean): Stencil {
  const values = new Uint8Array(width * height);
  const gamma = Math.log(0.5) / Math.log(threshold);
  // Each has a spare place at both ends.
  let [errors, below] = [new Float32Array(width + 2), new Float32Array(width + 2)];
  const add = (row: Float32Array, at: number, error: number): void => {
    row[at] = (row[at] as number) + error;
  };
  for (let y = 0; y < height; y += 1) {
    for (let x = 0; x < width; x += 1) {
      const shade = ink[y * width + x] as number;
      const wanted = dither ? shade ** gamma + (errors[x + 1] as number) : shade;
      // An empty background stays empty, whatever is handed on to it.
      const cell = shade > 0.02 && wanted > (dither ? 0.5 : threshold) ? 1 : 0;
      values[y * width + x] = cell;
      if (!dither) continue;
      const error = (wanted - cell) / 16;
      add(errors, x + 2, 7 * error);
      add(below, x, 3 * error);
      add(below, x + 1, 5 * error);
      add(below, x + 2, error);
    }
    [errors, below] = [below, errors.fill(0)];
  }
  return { width, height, values };
}

/** The stencil without its empty margins. */
export function trimmed({ width, height, values }: Stencil): Stencil {
  const rows = Array.from({ length: height }, (_, y) => values.subarray(y * width, (y + 1) * width));
  const isUsed = (row: Uint8Array): boolean => row.includes(1);
  const used = rows.filter(isUsed);
  if (used.length === 0) return { width: 0, height: 0, values: new Uint8Array(0) };
  const left = Math.min(...used.map((row) => row.indexOf(1)));
  const across = Math.max(...used.map((row) => row.lastIndexOf(1))) + 1 - left;
  const kept = rows.slice(rows.findIndex(isUsed), rows.findLastIndex(isUsed) + 1);
  const inside = new Uint8Array(across * kept.length);
  for (const [y, row] of kept.entries()) inside.set(row.subarray(left, left + across), y * across);
  return { width: across, height: kept.length, values: inside };
}

/** RLE that names no rule, so that it is taken to be in the one in force. */
export function asPattern({ width, height, values }: Stencil, name: string): string {
  const letters = new TextDecoder().decode(values.map((cell) => (cell ? "o" : "b").charCodeAt(0)));
  const rows = Array.from({ length: height }, (_, y) => letters.slice(y * width, (y + 1) * width));
  return `#N ${name.replace(/\s+/g, " ").trim().slice(0, 80)}\nx = ${width}, y = ${height}\n${rows.join("$\n")}!\n`;
}
