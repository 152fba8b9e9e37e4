/** The work that is open: its name, whether it is anybody's own, and what must happen before another replaces it. */

import type { Stage } from "../../element/stage.ts";
import { Drafts } from "./drafts.ts";
import { preference } from "./preferences.ts";

export class Work {
  readonly drafts: Drafts;
  private readonly demoId = preference<string>("demoWork", "");

  constructor(private readonly stage: Stage) {
    this.drafts = new Drafts(stage);
  }

  /** Empty if it has none. */
  get name(): string {
    const { status } = this.stage.state;
    return status ? status.notes.name || status.fileName : "";
  }

  /** The id of the work that the page last opened with by itself. */
  get demo(): string {
    return this.demoId.value;
  }

  /** It is that work, and has not been edited. */
  get isDemo(): boolean {
    const { status } = this.stage.state;
    return status?.work === this.demo && status.edit === null;
  }

  /** Nothing would be lost with it: it is empty, or the demo. */
  get pristine(): boolean {
    return !this.stage.state.status?.bounds || this.isDemo;
  }

  markAsDemo(): void {
    this.demoId.value = this.stage.state.status?.work ?? "";
  }

  /** Puts text that is still being typed into the work. A request that is made next comes after that. */
  settle(): void {
    this.stage.attempt(this.drafts.commit());
  }

  /** Saves at once what would be saved soon. Resolves to whether all that was made is in the store. */
  save(): Promise<boolean> {
    return this.stage.request("saveNow", null);
  }
}
