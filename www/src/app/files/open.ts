/** Opening patterns, rule files and folders, by button, drop or paste. */

import { html, nothing } from "lit";
import { FolderInput, FolderOpen } from "lucide";
import type { App } from "../shell/app.ts";
import { isForField } from "../shell/keyboard.ts";
import { Later } from "../shell/later.ts";
import { preference } from "../shell/preferences.ts";
import { icon } from "../shell/widgets.ts";
import { patternCalled } from "./named.ts";
import { t } from "./strings.ts";

const NAME = /^[\p{L}\d][^\n$!=_]{0,60}$/u;

/** A file that names no rule is in Life, by every format's custom. A few pasted rows are for the rule in force. */
export function openText(app: App, text: string): Promise<boolean> {
  return app.open(text, undefined, app.status?.rule);
}

/** Takes text that was pasted or dropped. A library pattern's name stands for that pattern. */
export async function receiveText(app: App, text: string, take = app.takePaste): Promise<void> {
  // Cells are taken at once, since the next key may already be meant for them.
  const named = NAME.test(text.trim()) && (await patternCalled(text).catch(() => undefined));
  const cells = named ? await named.text() : text;
  if (!take(cells)) await openText(app, cells);
}

/** Only the kinds that browsers can show: Linux calls a `.rle` file `image/rle`. */
function isPicture({ type }: File): boolean {
  return /^image\/(a?png|jpeg|gif|webp|avif|bmp|svg|tiff|hei[cf]|jxl)/.test(type);
}

export function opening(app: App): void {
  /** The name of the folder whose patterns were last listed. */
  const lastFolder = preference<string>("folder", "");
  const receiver = new Later(app, async () => new (await import("./receiver.ts")).Receiver(app, lastFolder));
  app.sorter = () => receiver.get();
  const openFiles = (files: File[]): Promise<boolean> => {
    const [file] = files;
    if (file && isPicture(file) && files.length === 1) return app.attempt(() => app.takePicture(file));
    if (file && files.length === 1 && !/\.(rule|table|tree)\b/i.test(file.name)) return app.open(file, file.name);
    return app.attempt(async () => (await receiver.get()).takeFiles(files));
  };
  const openFolder = (files: File[]): Promise<boolean> =>
    app.attempt(async () =>
      (await receiver.get()).takeFolder(files.map((file) => ({ file, path: file.webkitRelativePath }))),
    );

  // No `accept`: the format is told by content, and phones grey out extensions that they do not know.
  const chooser = (
    options: { multiple: true } | { webkitdirectory: true },
    take: (files: File[]) => Promise<unknown>,
  ): HTMLInputElement => {
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true }, options);
    input.addEventListener("change", () => {
      const files = [...(input.files ?? [])];
      // Otherwise the same file could not be chosen twice running.
      input.value = "";
      void take(files);
    });
    return input;
  };
  const [picker, folderPicker] = [
    chooser({ multiple: true }, openFiles),
    chooser({ webkitdirectory: true }, openFolder),
  ];
  document.body.append(picker);
  const group = "file";
  app.addActions(
    {
      id: "open",
      group,
      title: () => t("open"),
      icon: FolderOpen,
      keys: ["Mod+O"],
      place: "top-wide",
      run: () => picker.click(),
    },
    { id: "open-folder", group, title: () => t("openFolder"), icon: FolderInput, run: () => folderPicker.click() },
  );
  // A copy of the files would miss what Golly saves there later, so an earlier visit's list is not kept.
  const name = lastFolder.value;
  if (name) {
    app.addActions({
      id: "reopen-folder",
      group,
      title: () => t("reopenFolder", { name }),
      icon: FolderInput,
      keys: ["Shift+O"],
      place: "menu",
      enabled: () => !app.action("choices"),
      run: () => {
        app.toast(t("folderGone", { name }), { holds: () => !app.action("choices") });
        folderPicker.click();
      },
    });
  }

  const receive = (event: Event, data: DataTransfer | null, takeText: (text: string) => boolean): void => {
    const text = data?.getData("text/plain");
    // Word and Excel put a picture of what was copied beside its text. A picture itself may come with its name or address.
    const isWording = (file: File): boolean =>
      !!text && text !== file.name && !/^(https?|file|blob|data):\S+$/.test(text);
    const files = [...(data?.files ?? [])].filter((file) => !(isPicture(file) && isWording(file)));
    if (files.length ? event.type === "paste" && isForField(event) : !text || isForField(event)) return;
    event.preventDefault();
    // The browser gives these only during the event.
    const entries = [...(data?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (entries.some((entry) => entry.isDirectory))
      void app.attempt(async () => (await receiver.get()).takeEntries(entries));
    else if (files.length) void openFiles(files);
    else if (text) void app.attempt(() => receiveText(app, text, takeText));
  };
  addEventListener("paste", (event) => receive(event, event.clipboardData, app.takePaste));

  let dragging = false;
  const setDragging = (value: boolean): void => {
    if (dragging !== value) app.refresh();
    dragging = value;
  };
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files") && isForField(event)) return setDragging(false);
    event.preventDefault();
    setDragging(true);
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || setDragging(false));
  addEventListener("drop", (event) => {
    setDragging(false);
    receive(event, event.dataTransfer, () => false);
  });
  app.addTo("cursor", () =>
    dragging
      ? html`<div class="drop"><div class="card stack">${icon(FolderOpen)}<h2>${t("drop")}</h2><p class="hint">${t("formats")}</p></div></div>`
      : nothing,
  );
}
