/** Export by download and by copy. */

import { html, nothing } from "lit";
import { Copy, Download, FileCog } from "lucide";
import { failure } from "../../problems/problem.ts";
import type { ExportFormat } from "../../sim/types.ts";
import type { App } from "../shell/app.ts";
import { formatBytes } from "../shell/numbers.ts";
import { choice, preference } from "../shell/preferences.ts";
import { copyText, download, downloadAs, MOST_COPIED_BYTES } from "../shell/transfer.ts";
import { actionButton, type Content, field, select, toggle } from "../shell/widgets.ts";
import { exportFile, gzipped } from "./blobs.ts";
import { t } from "./strings.ts";

const FORMATS = ["rle", "mc", "snapshot", "cells", "life105", "life106"] as const;
const WITH_STATES: readonly ExportFormat[] = ["rle", "mc", "snapshot"];
const EXTENSIONS: Record<ExportFormat, string> = {
  rle: "rle",
  mc: "mc",
  snapshot: "json",
  cells: "cells",
  life105: "lif",
  life106: "lif",
};
/** A format that lists so many cells takes megabytes, where a tree may take kilobytes. */
const MANY_CELLS = 1_000_000n;
const AS_TREES: readonly ExportFormat[] = ["mc", "snapshot"];

export function exporting(app: App): void {
  const format = choice("format", FORMATS);
  const gzip = preference<boolean>("gzip", false);

  /** The file, with a warning if other programs will get something in it wrong. */
  const exported = async (chosen: ExportFormat): Promise<Blob> => {
    const [file, caveat] = await Promise.all([
      exportFile(app, chosen),
      chosen !== "snapshot" && app.stage.request("caveat", chosen),
    ]);
    if (caveat) app.tell(caveat, "warning");
    return file;
  };
  const save = async (): Promise<void> => {
    const extension = EXTENSIONS[format.value];
    const file = await exported(format.value);
    if (gzip.value) download(app, await gzipped(file), `${extension}.gz`);
    else download(app, file, extension);
  };
  const copiedText = async (): Promise<string> => {
    const file = await exported(format.value);
    if (file.size > MOST_COPIED_BYTES) throw failure("too-large-to-copy", { size: formatBytes(file.size) });
    return file.text();
  };
  const copy = (): Promise<void> => copyText(app, copiedText());
  const hasFile = (): boolean => app.stage.state.look?.hasFile ?? false;
  const saveRule = async (): Promise<void> =>
    downloadAs((await app.stage.request("ruleFile", null)) ?? "", `${app.status?.ruleParts.body}.rule`);

  const render = (): Content => html`
    ${field(
      t("format"),
      select(
        FORMATS.map((name) => [name, t(name)] as const),
        format.value,
        (name) => {
          format.value = name;
        },
      ),
      t(`${format.value}Hint`),
    )}
    ${(app.status?.states ?? 2) > 2 && !WITH_STATES.includes(format.value) ? html`<p class="problem" role="status">${t("twoStates")}</p>` : nothing}
    ${(app.status?.population ?? 0n) > MANY_CELLS && !AS_TREES.includes(format.value) ? html`<p class="problem" role="status">${t("manyCells")}</p>` : nothing}
    ${toggle(t("gzip"), gzip.value, (on) => {
      gzip.value = on;
    })}
    <div class="row">${actionButton(app, "copy-text", "button grow")}${actionButton(app, "download", "button primary grow")}</div>
    ${hasFile() ? actionButton(app, "download-rule", "button") : nothing}`;

  const group = "file";
  app.addPanel({
    id: "export",
    group,
    title: () => t("export"),
    icon: Download,
    keys: ["Mod+S"],
    place: "menu",
    render,
  });
  app.addActions(
    { id: "download", group, title: () => t("download"), icon: Download, run: save },
    { id: "copy-text", group, title: () => t("copy"), icon: Copy, run: copy },
    { id: "download-rule", group, title: () => t("ruleFile"), icon: FileCog, enabled: hasFile, run: saveRule },
  );
}
