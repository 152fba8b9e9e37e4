/** The open work as a post for the forums at conwaylife.com. Load this with `import()`. */

import { failure } from "../../problems/problem.ts";
import { hexOf } from "../../story/colours.ts";
import { labelTags } from "../../story/figures/read.ts";
import { storedTags } from "../../story/tags.ts";
import { exportFile } from "../files/blobs.ts";
import type { App } from "../shell/app.ts";
import { formatBytes } from "../shell/numbers.ts";
import { MOST_COPIED_BYTES } from "../shell/transfer.ts";
import { post } from "./post.ts";
import { t } from "./strings.ts";

/** The post, and what to say once it has been copied. */
export async function postOf(app: App): Promise<{ text: string; done: string }> {
  const file = await exportFile(app, "rle");
  if (file.size > MOST_COPIED_BYTES) throw failure("too-large-to-copy", { size: formatBytes(file.size) });
  const { status, camera } = app.stage.state;
  if (!status) throw failure("crashed");
  const { notes, grid } = status;
  const { width, height, ratio } = camera.screen;
  const tags = [...labelTags(notes.labels), ...storedTags(notes)];
  const text = post({
    rle: await file.text(),
    comments: notes.comments,
    tags: tags.map((tag) => ({ ...tag, color: hexOf(tag.color) ?? undefined })),
    view: camera.view,
    screen: { width: width / ratio, height: height / ratio },
    lattice: camera.lattice,
    isBounded: grid !== null,
  });
  return { text, done: t(tags.some(({ kind }) => kind === "paste") ? "withoutPastes" : "copied") };
}
