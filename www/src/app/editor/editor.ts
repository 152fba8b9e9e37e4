/** What the parts of the editor share, and what other features may ask of it. */

import type { Point, Rect } from "../../sim/types.ts";
import type { Tool } from "../../view/tool.ts";
import type { App } from "../shell/app.ts";
import { Tied } from "../shell/tied.ts";
import { Paste } from "./paste.ts";
import { sameRect } from "./rects.ts";

export type ToolName = "draw" | "erase" | "line" | "rectangle" | "select" | "label" | "pan" | "pick";

const editors = new WeakMap<App, Editor>();

export function editorOf(app: App): Editor {
  const editor = editors.get(app) ?? new Editor(app);
  editors.set(app, editor);
  return editor;
}

export class Editor {
  readonly paste: Paste;
  /** The cell that the keyboard's cursor is on, while it is shown. */
  keyCursor: Point | null = null;
  /** While the selection is dragged. It is a new object whenever the cells change by more than moving. */
  drag: object | null = null;
  private chosen: { name: ToolName; tool: Tool | null } = { name: "pan", tool: null };
  /** A selection belongs to its work. */
  private readonly selected: Tied<{ rect: Rect | null }>;
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  /** Those of the waiting that are undos or redos, and have made their requests. */
  private askedAhead = 0;
  private selecting = 0;
  /** How many selections have been made or let go of. Moving one does not count, since moves may overlap. */
  private selections = 0;

  constructor(readonly app: App) {
    this.paste = new Paste(this);
    this.selected = new Tied(
      app.stage,
      ({ work }) => [work],
      () => ({ rect: null }),
    );
  }

  get toolName(): ToolName {
    return this.chosen.name;
  }

  get selection(): Rect | null {
    return this.selected.value.rect;
  }

  /** Whether work is under way. A key that follows at once must wait for it, not be turned away. */
  get busy(): boolean {
    return this.waiting > 0;
  }

  /** Whether there is a selection, or one is on its way. */
  get hasSelection(): boolean {
    return this.selection !== null || this.selecting > 0;
  }

  choose(name: ToolName, tool: Tool | null): void {
    this.chosen = { name, tool };
    this.paste.end();
    this.changed();
  }

  /** Makes a new selection, or none. The cells that the old one carried are put down. */
  select(rect: Rect | null): void {
    if (this.selection) this.app.stage.attempt(this.app.stage.request("dropSelection", null));
    this.selected.value.rect = rect;
    this.selections += 1;
    this.changed();
  }

  /** Moves the selection to where `edit` takes its cells, unless it has been let go of by then. */
  async follow(edit: Promise<Rect | null> | Rect): Promise<void> {
    const [selected, selections] = [this.selected.value, this.selections];
    const after = await edit;
    if (selected.rect && selections === this.selections) selected.rect = after;
    this.changed();
  }

  /** Brings the pointer's tool, the layers and the bars up to date. */
  changed(): void {
    const { stage } = this.app;
    const tool = this.paste.active ? this.paste.tool : this.chosen.tool;
    if (tool !== stage.state.options.tool) stage.set({ tool });
    stage.repaintLayers();
    this.app.refresh();
  }

  /** Runs `work` after all earlier work, since an edit needs the rectangle that the one before it left. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    this.waiting += 1;
    const result = this.queue.then(work).finally(() => {
      this.waiting -= 1;
      this.drag &&= {};
    });
    this.queue = result.catch(() => {});
    return result;
  }

  /** Selects the rectangle that `find` gives, if it gives one. */
  selectFound(find: () => Promise<Rect | null>): Promise<void> {
    this.selecting += 1;
    const found = this.inTurn(async () => {
      const rect = await find();
      if (rect) this.select(rect);
    });
    return found.finally(() => {
      this.selecting -= 1;
    });
  }

  /** Changes the selection, if there is one, to the rectangle that `work` gives. */
  withSelection(work: (rect: Rect) => Promise<Rect | null> | Rect): Promise<void> {
    return this.inTurn(async () => {
      if (this.selection) await this.follow(work(this.selection));
    });
  }

  /** Undoes or redoes. If that moves the cells of a selection, the selection goes with them. */
  retrace(travel: () => Promise<unknown>): Promise<void> {
    const edited = (): Promise<Rect | undefined> => this.app.stage.request("editedSelection", null);
    const ask = () => Promise.all([edited(), travel(), edited()]);
    // Behind nothing but its like, it is asked for at once. Otherwise a later stroke would overtake it, and be undone.
    const asked = this.waiting === this.askedAhead ? ask() : null;
    asked?.catch(() => {});
    if (asked) this.askedAhead += 1;
    return this.inTurn(async () => {
      const [before, , after] = await (asked ?? ask());
      if (before && after && !sameRect(before, after)) await this.follow(after);
    }).finally(() => {
      if (asked) this.askedAhead -= 1;
    });
  }
}
