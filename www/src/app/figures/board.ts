/** What the figure tool works on: the work's figures, the one that is selected, and what will be made next. */

import type { Notes } from "../../sim/types.ts";
import type { Figure } from "../../story/figures/read.ts";
import type { Tag } from "../../story/tags.ts";
import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { Tied } from "../shell/tied.ts";
import { figuresIn, type Kind, keyOf, replaced } from "./edits.ts";

interface Selection {
  key: string;
  /** The generation in which a hand last put it somewhere. */
  placedAt: bigint | null;
}

export class Board {
  kind: Kind = "label";
  /** Undefined for the theme's own. */
  colour: string | undefined;
  /** The generation on the screen, which the worker may be ahead of. */
  generation: bigint;

  private readonly listed: Tied<Map<string, Figure>>;
  private readonly selection: Tied<Selection>;

  constructor(readonly app: App) {
    this.generation = app.status?.generation ?? 0n;
    const list = ({ labels = [], story = "" }: Partial<Notes> = {}): Map<string, Figure> =>
      new Map(figuresIn({ labels, story }).map((figure) => [keyOf(figure.tag), figure]));
    this.listed = new Tied(
      app.stage,
      ({ work, revision }) => [work, revision],
      () => list(app.status?.notes),
    );
    this.selection = new Tied<Selection>(
      app.stage,
      ({ work }) => [work],
      () => ({ key: "", placedAt: null }),
    );
  }

  /** Whether the figure tool is in hand. */
  get active(): boolean {
    const editor = editorOf(this.app);
    return editor.toolName === "label" && !editor.paste.active;
  }

  get figures(): Figure[] {
    return [...this.listed.value.values()];
  }

  get selected(): Figure | null {
    return (this.active && this.listed.value.get(this.selection.value.key)) || null;
  }

  get placedAt(): bigint | null {
    return this.selection.value.placedAt;
  }

  find(tag: Tag): Figure | undefined {
    return this.listed.value.get(keyOf(tag));
  }

  select(tag: Tag | null): void {
    Object.assign(this.selection.value, { key: tag ? keyOf(tag) : "", placedAt: null });
    editorOf(this.app).changed();
  }

  /** Puts `tag` in the place of `old` as one undo step, and selects it. Either may be null, to add or to delete. */
  put(old: Tag | null, tag: Tag | null, placedAt: bigint | null = null): Promise<void> {
    const work = this.app.status?.work;
    return editorOf(this.app).inTurn(() => this.write(work, old, tag, placedAt));
  }

  /** Changes the selected figure as it is once earlier changes have been made. Null deletes it. */
  change(edit: (figure: Figure) => Tag | null | Promise<Tag>): Promise<void> {
    return editorOf(this.app).inTurn(async () => {
      const [{ selected, placedAt }, work] = [this, this.app.status?.work];
      if (selected) await this.write(work, selected.tag, await edit(selected), placedAt);
    });
  }

  private async write(
    work: string | undefined,
    old: Tag | null,
    tag: Tag | null,
    placedAt: bigint | null,
  ): Promise<void> {
    const { status, stage } = this.app;
    // An undo may have taken the figure away meanwhile.
    if (!status || status.work !== work || (old && !this.find(old))) return;
    const isSame = old && tag && keyOf(old) === keyOf(tag);
    if (!isSame) await stage.request("amendNotes", { work, notes: replaced(status.notes, old, tag) });
    this.select(tag);
    this.selection.value.placedAt = placedAt;
  }
}
