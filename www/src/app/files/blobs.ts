/** Files of any size, made without holding up the page: their text never becomes a string on its thread. */

import type { ExportFormat } from "../../sim/types.ts";
import type { App } from "../shell/app.ts";

/** Browsers compress on the page's thread, a piece at a time. */
const PIECE_BYTES = 128 * 1024;

export function exportFile(app: App, format: ExportFormat, signal?: AbortSignal): Promise<Blob> {
  return app.stage.request("exportFile", { format, view: app.life.view }, { signal });
}

export function gzipped(file: Blob): Promise<Blob> {
  let sent = 0;
  const pieces = new ReadableStream<BufferSource>({
    async pull(controller): Promise<void> {
      controller.enqueue(await file.slice(sent, sent + PIECE_BYTES).arrayBuffer());
      sent += PIECE_BYTES;
      if (sent >= file.size) controller.close();
    },
  });
  return new Response(pieces.pipeThrough(new CompressionStream("gzip"))).blob();
}
