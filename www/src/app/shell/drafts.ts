/**
 * Text that is still being typed. It is stored at every key, under the work that it is for, so it outlives a reload
 * and cannot land on another work.
 *
 * A field shows `get(name) ?? its value`, calls `set` on input, and `drop` once the text is used or given up. Text
 * that belongs in the notes also has a `writesTo`, by which it gets there even if its field never loses the focus.
 */

import type { Stage } from "../../element/stage.ts";
import type { Notes } from "../../sim/types.ts";

const PREFIX = "boundless.1.draft ";

/** Gets what follows the kind in the field's name, such as a label's position. */
type Writer = (text: string, notes: Notes, ...place: string[]) => Partial<Notes>;

export class Drafts {
  /** By work and field. */
  private readonly texts = new Map<string, string>();
  private readonly unstored = new Set<string>();
  private readonly writers = new Map<string, Writer>();

  constructor(private readonly stage: Stage) {
    try {
      for (const [key, text] of Object.entries(localStorage)) if (key.startsWith(PREFIX)) this.texts.set(key, text);
    } catch {
      // Without storage, drafts last for the visit.
    }
  }

  /** Some text for the notes would be lost with the page. */
  get unsaved(): boolean {
    return [...this.unstored].some((key) => this.writers.has(key.split(" ")[2] ?? ""));
  }

  get(field: string): string | undefined {
    return this.texts.get(this.keyOf(field));
  }

  /** A field's name is its kind, and then any words that tell it from others of that kind. */
  set(field: string, text: string): void {
    const key = this.keyOf(field);
    this.texts.set(key, text);
    try {
      localStorage.setItem(key, text);
      this.unstored.delete(key);
    } catch {
      this.unstored.add(key);
    }
  }

  drop(field: string): void {
    this.remove(this.keyOf(field));
  }

  writesTo(kind: string, writer: Writer): void {
    this.writers.set(kind, writer);
  }

  /** Puts the present work's drafts into its notes. The request is made at once, so it comes before any later one. */
  async commit(): Promise<void> {
    const { status } = this.stage.state;
    if (!status) return;
    const written = new Map<string, string>();
    let notes: Partial<Notes> = {};
    for (const [key, text] of this.texts) {
      const [, work, kind = "", ...place] = key.split(" ");
      const writer = this.writers.get(kind);
      if (!writer || work !== encodeURIComponent(status.work)) continue;
      notes = { ...notes, ...writer(text, { ...status.notes, ...notes }, ...place) };
      written.set(key, text);
    }
    if (written.size === 0 || !(await this.stage.request("amendNotes", { work: status.work, notes }))) return;
    for (const [key, text] of written) if (this.texts.get(key) === text) this.remove(key);
  }

  private keyOf(field: string): string {
    return `${PREFIX}${encodeURIComponent(this.stage.state.status?.work ?? "")} ${field}`;
  }

  private remove(key: string): void {
    this.texts.delete(key);
    this.unstored.delete(key);
    try {
      localStorage.removeItem(key);
    } catch {
      // Then it was never stored.
    }
  }
}
