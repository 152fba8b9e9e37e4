/** The ways out of the page: downloads and the clipboard. */

import { html } from "lit";
import type { App } from "./app.ts";
import { t } from "./strings.ts";

/** Handing the system's clipboard more than this holds up the page. */
export const MOST_COPIED_BYTES = 8 * 2 ** 20;
/** Laying out a longer text would hold up the page. */
export const LONGEST_SHOWN = 120_000;

/** A pattern's name as that of a file, with an extension such as `rle.gz`. */
export function downloadName(title: string, extension: string): string {
  const name = title.replace(/\.(rle|cells|lif|life|mc|mcl|zip|json|txt)(\.gz)?$/i, "");
  // A file that was opened is saved under the name that it had.
  const words = name === title ? name.toLowerCase().match(/[\p{L}\p{N}]+/gu) : name.match(/[\p{L}\p{N}_]+/gu);
  return `${words?.join("-").slice(0, 60) ?? "pattern"}.${extension}`;
}

/** Saves `data` under the pattern's name, or another. */
export function download(app: App, data: BlobPart, extension: string, title = app.name): void {
  downloadAs(data, downloadName(title, extension));
}

export function downloadAs(data: BlobPart, name: string): void {
  // With no type, some browsers would add ".txt".
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Safari lets a page copy only during the click or key press, so text that is not ready goes in as a promise. */
async function writeClipboard(pending: string | Promise<string>): Promise<void> {
  if (typeof pending === "string" || typeof ClipboardItem === "undefined") {
    return navigator.clipboard.writeText(await pending);
  }
  const blob = pending.then((text) => new Blob([text], { type: "text/plain" }));
  // The caller hears of a failure from `pending` itself.
  blob.catch(() => {});
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/** Copies text and says so. Where the clipboard is denied, shows the text, ready to copy by hand. */
export async function copyText(
  app: App,
  pending: string | Promise<string>,
  done?: Promise<string | undefined>,
): Promise<void> {
  const written = writeClipboard(pending).then(
    () => true,
    () => false,
  );
  const text = await pending;
  if (await written) {
    app.toast((await done) ?? t("copied"));
  } else if (text.length > LONGEST_SHOWN) {
    app.toast(t("copyDeniedLong"), { level: "warning" });
  } else {
    const selectAll = (event: Event): void => (event.target as HTMLTextAreaElement).select();
    void app.dialog({
      title: () => t("copyByHand"),
      render: () => html`<p>${t("copyDenied")}</p>
        <textarea class="mono" rows="10" readonly autofocus aria-label=${t("copyByHand")} .value=${text} @focus=${selectAll}></textarea>`,
    });
  }
}
