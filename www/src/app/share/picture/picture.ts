/** What every kind of picture comes to. */

export interface Picture {
  readonly file: Blob;
  readonly extension: "png" | "svg" | "gif" | "mp4" | "webm";
  readonly width: number;
  readonly height: number;
  /** Of a GIF: its length, and whether its last frame leads straight into its first. */
  readonly film?: { readonly frames: number; readonly seamless: boolean };
  /** Of a video. */
  readonly seconds?: number;
  /** How many labels it leaves out. */
  readonly omitted?: number;
}

export async function pngOf(canvas: HTMLCanvasElement): Promise<Picture> {
  const file = await new Promise<Blob | null>((done) => canvas.toBlob(done));
  if (!file) throw new Error("This browser gave no picture of its canvas.");
  return { file, extension: "png", width: canvas.width, height: canvas.height };
}

/** The progress of a frame, after the fifth that planning takes. */
export function shareOf(frame: number, frames: number): number {
  return 0.2 + (0.8 * frame) / frames;
}
