/** The figure tool, whose code is fetched when it is first chosen. */

import { nothing } from "lit";
import { asNotes, storedTags } from "../../story/tags.ts";
import type { Drag, Pointer, Tool } from "../../view/tool.ts";
import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { Later } from "../shell/later.ts";

/** After a reload, a label's text that was still being typed is put into the work before any tool is chosen. */
function keepDrafts({ work: { drafts } }: App): void {
  drafts.writesTo("label", (typed, { labels }, column = "0", row = "0") => {
    const [x, y, text] = [BigInt(column), BigInt(row), typed.trim()];
    const others = labels.filter((label) => label.x !== x || label.y !== y);
    return { labels: text ? [...others, { x, y, text }] : others };
  });
  drafts.writesTo("figure", (typed, notes, place) =>
    asNotes(
      storedTags(notes).map((tag, at) => (`${at}` === place && typed.trim() ? { ...tag, text: typed.trim() } : tag)),
    ),
  );
}

interface FigureTool extends Tool {
  /** `again` says that its key was pressed while it was in hand, which asks for the next kind of figure. */
  chosen(again: boolean): Promise<void>;
}

export function figureTool(app: App): FigureTool {
  const later = new Later(app, async () => (await import("./bars.ts")).startFigures(app));
  keepDrafts(app);
  app.addTo("dock", () => (editorOf(app).toolName === "label" ? later.part?.render() : nothing));

  /** A press that comes before the code is passed on after it. */
  const pressEarly = (pointer: Pointer): Drag => {
    const drag = later.get().then(
      ({ tool }) => tool.press(pointer),
      () => null,
    );
    return {
      move: (to) => void drag.then((begun) => begun?.move(to)),
      release: (at) => void drag.then((begun) => begun?.release?.(at)),
    };
  };
  return {
    get cursor(): string {
      return later.part?.tool.cursor ?? "text";
    },
    press: (pointer) => (later.part ? later.part.tool.press(pointer) : pressEarly(pointer)),
    hover: (pointer) => later.part?.tool.hover?.(pointer),
    async chosen(again): Promise<void> {
      const part = await later.get();
      if (again) part.nextKind();
    },
  };
}
