/** Opening a pattern by button, drop or paste. */

import { html, nothing } from "lit";
import { FolderOpen } from "lucide";
import type { App } from "../shell/app.ts";
import { isForField } from "../shell/keyboard.ts";
import { icon } from "../shell/widgets.ts";
import { t } from "./strings.ts";

async function openFiles(app: App, [file, ...others]: File[]): Promise<void> {
  if (file && (await app.open(file, file.name)) && others.length) app.toast(t("onlyFirst"), { level: "warning" });
}

/** A file that names no rule is in Life, by every format's custom. A few pasted rows are for the rule in force. */
export function openText(app: App, text: string): Promise<boolean> {
  return app.open(text, undefined, app.status?.rule);
}

export function opening(app: App): void {
  // No `accept`: the format is told by content, and phones grey out extensions that they do not know.
  const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  document.body.append(picker);
  picker.addEventListener("change", async () => {
    await openFiles(app, [...(picker.files ?? [])]);
    // Otherwise the same file could not be chosen twice running.
    picker.value = "";
  });
  app.addActions({
    id: "open",
    group: "file",
    title: () => t("open"),
    icon: FolderOpen,
    keys: ["Mod+O"],
    place: "top-wide",
    run: () => picker.click(),
  });

  const receive = (event: Event, data: DataTransfer | null, takeText: (text: string) => boolean): void => {
    const text = data?.getData("text/plain");
    // Word and Excel put a picture of what was copied beside its text.
    const files = [...(data?.files ?? [])].filter((file) => !(text && file.type.startsWith("image/")));
    if (files.length ? event.type === "paste" && isForField(event) : !text || isForField(event)) return;
    event.preventDefault();
    if (files.length) void openFiles(app, files);
    else if (text && !takeText(text)) void openText(app, text);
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
