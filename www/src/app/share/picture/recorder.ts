/** Encodes a canvas's pictures as a video file. Load this with `import()`: its library is large. */

import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  type VideoCodec,
  WebMOutputFormat,
} from "mediabunny";
import { failure } from "../../../problems/problem.ts";

/** The codecs of each container, from the one that most players know. */
const CODECS: Record<"mp4" | "webm", VideoCodec[]> = { mp4: ["avc", "vp9", "av1"], webm: ["vp9", "vp8", "av1"] };
/** Sharp edges that all change at once need more than a camera's pictures do. */
const quality = new Quality("very-high");

type Container = keyof typeof CODECS;

export async function codecFor(
  container: Container,
  { width, height }: { width: number; height: number },
): Promise<VideoCodec> {
  // WebKit on Linux crashes if it is asked about encoders before anything has started its media library, as this does.
  document.createElement("video").canPlayType(`video/${container}`);
  const codec = await getFirstEncodableVideoCodec(CODECS[container], { width, height, quality });
  if (!codec) throw failure("no-video", { format: container === "mp4" ? "MP4" : "WebM" });
  return codec;
}

/** `paint` puts each frame on the canvas in turn, and takes as long as it needs. */
export async function record(
  canvas: HTMLCanvasElement,
  container: Container,
  frames: number,
  frameRate: number,
  paint: (frame: number) => Promise<void>,
): Promise<Blob> {
  const source = new CanvasSource(canvas, { codec: await codecFor(container, canvas), quality });
  const format = container === "mp4" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  output.addVideoTrack(source, { frameRate });
  try {
    await output.start();
    for (let frame = 0; frame < frames; frame += 1) {
      await paint(frame);
      await source.add(frame / frameRate, 1 / frameRate);
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return new Blob([output.target.buffer ?? ""], { type: format.mimeType });
}
