/** Starting a paste, and its keys and bar. */

import { html, nothing } from "lit";
import { Blend, ClipboardPaste, FileInput, Stamp, X } from "lucide";
import type { PasteMode } from "#wasm/boundless.js";
import { failedAt, problem, problemOf } from "../../problems/problem.ts";
import { openText, receiveText } from "../files/open.ts";
import type { Action } from "../shell/actions.ts";
import type { App } from "../shell/app.ts";
import { holdsOnlyRules } from "../shell/problems.ts";
import { actionButton, type Content } from "../shell/widgets.ts";
import { keyDistance } from "./cell-cursor.ts";
import { type Editor, editorOf } from "./editor.ts";
import { pasteLayer } from "./paste-preview.ts";
import { arrowKeys, stepped } from "./rects.ts";
import { t } from "./strings.ts";

const NEXT_MODE: Record<PasteMode, PasteMode> = { or: "copy", copy: "xor", xor: "or" };
const MODE_NAMES = { or: "modeOr", copy: "modeCopy", xor: "modeXor" } as const;

function renderBar({ app, paste }: Editor): Content {
  if (!paste.active) return nothing;
  const buttons = (...ids: string[]): Content => ids.map((id) => actionButton(app, id));
  const mode = app.action("paste-mode")?.title();
  return html`<div class="card strip editor-bar" role="group" aria-label=${t("paste")}>
    <p class="hint wide-only">${t("pasteHint")}</p>
    ${buttons("clockwise", "flip-x", "flip-y")}
    <button type="button" class="icon-button paste-mode" data-action="paste-mode" title=${mode} aria-label=${mode} @click=${() => app.run("paste-mode")}>
      <span class="hint wide-only">${t("mode")}</span> ${t(MODE_NAMES[paste.mode])}
    </button>
    <span class="divider"></span>
    ${actionButton(app, "stamp", "icon-button primary narrow-only")}${buttons("open-paste", "end-paste")}
  </div>`;
}

export function addPasteControls(app: App): void {
  const editor = editorOf(app);
  const { paste } = editor;
  const float = async (text: string): Promise<void> => {
    try {
      await paste.start(text);
      if (text.includes("@RULE")) await (await app.sorter?.())?.adopt(text);
    } catch (error) {
      if (holdsOnlyRules(problemOf(error))) await (await app.sorter?.())?.takeRules(text);
      else failedAt((cause) => problem("cannot-paste", { cause }))(error);
    }
  };

  // With no work to paste into, a pattern opens whole, with its rule and notes. So does a snapshot.
  app.takePaste = (text: string): boolean => {
    if (!paste.isOwn(text) && (app.work.pristine || /^\s*\{\s*"/.test(text))) return false;
    void app.attempt(() => float(text));
    return true;
  };
  const pasteByButton = async (): Promise<void> => {
    const text = (await navigator.clipboard?.readText?.().catch(() => "")) || paste.copied?.text;
    if (!text) app.toast(t("nothingCopied"));
    else await receiveText(app, text);
  };
  const nextMode = (): void => {
    paste.mode = NEXT_MODE[paste.mode];
    app.announce(t("pasteMode", { mode: t(MODE_NAMES[paste.mode]) }));
    editor.changed();
  };
  const open = async (): Promise<void> => {
    if (paste.text && (await openText(app, paste.text))) paste.end();
  };

  const pending = (action: Omit<Action, "group">): Action => ({
    group: "selection",
    enabled: () => paste.active,
    ...action,
  });
  app.addActions(
    {
      id: "paste",
      group: "selection",
      title: () => t("paste"),
      icon: ClipboardPaste,
      keys: ["Mod+V"],
      nativeKeys: true,
      run: pasteByButton,
    },
    {
      id: "paste-mode",
      group: "selection",
      title: () => t("pasteMode", { mode: t(MODE_NAMES[paste.mode]) }),
      icon: Blend,
      keys: ["Shift+M"],
      run: nextMode,
    },
    pending({
      id: "move-paste",
      title: () => t("movePaste"),
      keys: arrowKeys(),
      repeats: true,
      keysOnly: true,
      run: (key) => paste.moveTo(stepped(paste.at, key, keyDistance(app))),
    }),
    pending({ id: "stamp", title: () => t("stamp"), icon: Stamp, keys: ["D"], run: () => paste.stamp() }),
    pending({ id: "open-paste", title: () => t("openPaste"), icon: FileInput, run: open }),
    pending({ id: "end-paste", title: () => t("endPaste"), icon: X, keys: ["Escape"], run: () => paste.end() }),
  );
  app.addTo("dock", () => renderBar(editor));
  app.stage.addLayer(pasteLayer(editor));
}
