/** What can be done to a selection: the actions, and the bar that shows while there is one. */

import { html, nothing } from "lit";
import {
  Contrast,
  Copy,
  Crop,
  Ellipsis,
  FastForward,
  FlipHorizontal2,
  FlipVertical2,
  type IconNode,
  PaintBucket,
  RotateCcwSquare,
  RotateCwSquare,
  Scissors,
  Shrink,
  SquareArrowOutUpRight,
  SquareArrowRight,
  SquareDashedMousePointer,
  Trash2,
  X,
} from "lucide";
import type { NamedEdit, Transform } from "#wasm/boundless.js";
import { failure } from "../../problems/problem.ts";
import type { Rect } from "../../sim/types.ts";
import type { Action } from "../shell/actions.ts";
import type { App } from "../shell/app.ts";
import { ask, textField } from "../shell/ask.ts";
import { parseCount } from "../shell/numbers.ts";
import { copyText, MOST_COPIED_BYTES } from "../shell/transfer.ts";
import { actionButton, type Content, flyout, icon, keyHint } from "../shell/widgets.ts";
import { type Editor, editorOf } from "./editor.ts";
import { menuRows } from "./menu.ts";
import { arrowKeys, lastCell, sizeText, spanning, stepped } from "./rects.ts";
import { selectionLayer } from "./select-tool.ts";
import { t } from "./strings.ts";

type Name = keyof typeof t.table;

function action(editor: Editor, name: Name, shape: IconNode, keys: string[], run: Action["run"]): Action {
  const id = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const enabled = (): boolean => editor.hasSelection;
  return { id, group: "selection", title: () => t(name), icon: shape, keys, enabled, run };
}

function edit(editor: Editor, change: NamedEdit): Promise<void> {
  return editor.withSelection((rect) =>
    editor.app.stage.request("editSelection", { rect, edit: change, state: editor.app.stage.state.options.pen }),
  );
}

/** Gives every cell of the selection the state that the tools draw. */
function fill(editor: Editor): Promise<void> {
  const { stage } = editor.app;
  return editor.withSelection((rect) =>
    stage.request("fillSelection", { rect, density: 1, seed: 0n, state: stage.state.options.pen }),
  );
}

/** Flips and turns act on the pending paste if there is one, and else on the selection. */
function transformActions(editor: Editor): Action[] {
  const { paste } = editor;
  const transform = (name: Transform, shape: IconNode, key: string): Action => ({
    ...action(editor, name, shape, [key], () => (paste.active ? paste.transform(name) : edit(editor, name))),
    enabled: () => paste.active || editor.hasSelection,
  });
  // The icons are named after their axes.
  return [
    transform("flipX", FlipVertical2, "X"),
    transform("flipY", FlipHorizontal2, "Y"),
    transform("clockwise", RotateCwSquare, ">"),
    transform("anticlockwise", RotateCcwSquare, "<"),
  ];
}

function clipboardActions(editor: Editor): Action[] {
  const { app } = editor;
  const copy = (isCut: boolean) => (): Promise<void> =>
    editor.withSelection(async (rect) => {
      const copied = app.stage.request("copySelection", { rect, longest: MOST_COPIED_BYTES });
      // Ctrl+V pastes what the clipboard holds, so a copy that stays in the worker leaves a note there.
      const text = copied.then((text) => text ?? t("keptHere", { size: sizeText(rect) }));
      const done = copied.then((whole) => (whole === null ? text : undefined));
      // A failure is told once, by the `await` below.
      Promise.all([copyText(app, text, done), done]).catch(() => {});
      editor.paste.copied = { text: await text, rule: app.status?.rule ?? null };
      return isCut ? app.stage.request("editSelection", { rect, edit: "clearInside" }) : rect;
    });
  // Words that are selected in a panel keep the keys.
  const enabled = (): boolean => editor.hasSelection && !getSelection()?.toString();
  return [
    { ...action(editor, "cut", Scissors, ["Mod+X"], copy(true)), enabled },
    { ...action(editor, "copy", Copy, ["Mod+C"], copy(false)), enabled },
  ];
}

function advanceActions(editor: Editor): Action[] {
  const { app } = editor;
  const advance = (inside: boolean, by: bigint): Promise<void> =>
    editor.withSelection((rect) => app.stage.request("advanceSelection", { rect, inside, by }));
  const advanceBy = (): Promise<void> =>
    ask(app, {
      title: () => t("advanceBy"),
      fields: () => textField("count", t("generations"), "100", t("countHint")),
      buttons: () => ({ outside: t("outside"), inside: t("inside") }),
      submit(values, button): void {
        const count = parseCount(values("count"));
        if (count === undefined) throw failure("typed-count");
        void app.attempt(() => advance(button === "inside", count));
      },
    });
  return [
    { ...action(editor, "advanceInside", SquareArrowRight, ["Mod+Space"], () => advance(true, 1n)), repeats: true },
    {
      ...action(editor, "advanceOutside", SquareArrowOutUpRight, ["Shift+Space"], () => advance(false, 1n)),
      repeats: true,
    },
    action(editor, "advanceBy", FastForward, [], advanceBy),
  ];
}

function frameActions(editor: Editor): Action[] {
  const { app } = editor;
  const told = (rect: Rect): Rect => {
    app.announce(t("selected", { size: sizeText(rect), x: rect.x, y: rect.y }));
    return rect;
  };
  const selectAll = (): Promise<void> =>
    editor.selectFound(async () => {
      const { bounds } = await app.life.stats();
      if (bounds) app.run("tool-select");
      else app.toast(t("nothingAlive"));
      return bounds && told(bounds);
    });
  const shrink = (): Promise<void> =>
    editor.withSelection(async (rect) => {
      const bounds = await app.stage.request("boundsWithin", rect);
      if (!bounds) app.toast(t("nothingAlive"));
      return told(bounds ?? rect);
    });
  const nudge = (key?: string): Promise<void> =>
    editor.withSelection(async (rect) => {
      const { camera } = app.stage.state;
      // One step would turn triangles upside down.
      const to = stepped(rect, key, camera.lattice.name === "triangular" ? 2n : 1n);
      const moved = app.stage.request("moveSelection", { rect, to });
      app.stage.attempt(app.stage.request("endStroke", null));
      return told(await moved);
    });
  const resize = (key?: string): Promise<void> =>
    editor.withSelection((rect) => told(spanning(rect, stepped(lastCell(rect), key))));
  const held = { repeats: true, keysOnly: true };
  return [
    { ...action(editor, "selectAll", SquareDashedMousePointer, ["Mod+A"], selectAll), enabled: () => true },
    {
      ...action(editor, "deselect", X, ["Mod+K", "Escape"], () => editor.select(null)),
      enabled: () => !!editor.selection,
    },
    action(editor, "shrink", Shrink, ["Shift+A"], shrink),
    { ...action(editor, "nudge", X, arrowKeys("Alt+"), nudge), ...held },
    { ...action(editor, "resize", X, arrowKeys("Alt+Shift+"), resize), ...held },
  ];
}

function renderBar(editor: Editor): Content {
  const { app } = editor;
  if (!editor.selection || editor.paste.active) return nothing;
  const more = menuRows(
    app,
    ["shrink", "anticlockwise", "invert", "solid-fill", "random-fill", "clear-outside"],
    ["advance-inside", "advance-outside", "advance-by", "keep-part"],
  );
  const keys = html`<p class="hint row editor-keys wide-only">
    <span class="grow">${t("nudge")}</span>${keyHint("Alt+ArrowRight")}
  </p>`;
  const buttons = (...ids: string[]): Content => ids.map((id) => actionButton(app, id));
  return html`<div class="card strip editor-bar" role="group" aria-label=${t("selection")}>
    ${buttons("cut", "copy", "clear-inside")}<span class="divider wide-only"></span>
    ${buttons("clockwise", "flip-x", "flip-y")}${flyout(t("more"), icon(Ellipsis), [more, keys])}
    <span class="divider wide-only"></span>${buttons("deselect")}
  </div>`;
}

export function addSelectionControls(app: App): void {
  const editor = editorOf(app);
  app.addTo("dock", () => renderBar(editor));
  app.addActions(
    ...frameActions(editor),
    ...clipboardActions(editor),
    ...transformActions(editor),
    action(editor, "invert", Contrast, [], () => edit(editor, "invert")),
    action(editor, "solidFill", PaintBucket, [], () => fill(editor)),
    // The key that a Mac calls delete is Backspace.
    action(editor, "clearInside", Trash2, ["Delete", "Backspace"], () => edit(editor, "clearInside")),
    action(editor, "clearOutside", Crop, ["Shift+Delete", "Shift+Backspace"], () => edit(editor, "clearOutside")),
    ...advanceActions(editor),
  );
  app.stage.addLayer(selectionLayer(editor));
}
