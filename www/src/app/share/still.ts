/** The picture that an embed shows where no script runs. */

import type { App } from "../shell/app.ts";
import { areaOf, type Framing } from "./framing.ts";
import { Easel } from "./picture/easel.ts";
import { gif } from "./picture/gif.ts";

/** The picture is part of a snippet, so it is the largest of these sizes that keeps within so many bytes. */
const SIZES = [480, 240, 120];
const MOST_BYTES = 6000;

/** A `<noscript>` with a small picture of the present generation and its figures. */
export async function stillMarkup(app: App, framing: Framing, signal: AbortSignal): Promise<string> {
  const area = areaOf(app, framing);
  const scope = { area, subject: area ? framing : "whole" } as const;
  for (const size of SIZES) {
    // A GIF has a palette, which makes it a fraction of the size of a canvas's PNG.
    const order = { ...scope, size, frames: 1, step: null, round: null, delay: 0 };
    const { file, width, height } = await Easel.lend(app.stage, { signal, onProgress() {} }, (easel) =>
      gif(easel, order),
    );
    if (file.size > MOST_BYTES && size !== SIZES.at(-1)) continue;
    const data = btoa(String.fromCharCode(...new Uint8Array(await file.arrayBuffer())));
    // These mean something in HTML, Markdown or MDX.
    const alt = app.title.replace(/[&<>"'{}*_`[\]\\\p{Cc}]/gu, (mark) => `&#${mark.charCodeAt(0)};`);
    return `<noscript><img alt="${alt}" width="${width}" height="${height}" src="data:image/gif;base64,${data}" /></noscript>`;
  }
  return "";
}
