/**
 * The app's keeper. It captures each edit as it happens and writes the captures in order, each as a version of its
 * work. Between edits it keeps the tab's desk up to date, which is also what a new worker starts from.
 */

import type { Capture, Captured, Scope, Session } from "#wasm/boundless.js";
import type { Problem } from "../../problems/problem.ts";
import { keepPresent } from "../worker/blocks.ts";
import type { Clock } from "../worker/clock.ts";
import { explain, type Job } from "../worker/handler.ts";
import type { Keeper } from "../worker/keeper.ts";
import { type Glance, glance } from "./glance.ts";
import type { Keeping } from "./keeping.ts";
import { Pace } from "./pace.ts";
import { packed } from "./packing.ts";
import type { Parcel } from "./parcel.ts";
import { type Head, type Records, randomId, type Scene, type Version } from "./records.ts";
import { MissingBlock } from "./store.ts";
import type { Vault } from "./vault.ts";

/** A moment that waits to be written. */
interface Taken {
  readonly capture: Capture;
  readonly about: Captured;
  /** Null if the moment belongs to no work. */
  readonly glance: Glance | null;
  readonly savedAt: number;
  /** It is to be a version, unless it is one already. */
  readonly made: boolean;
  /** The edit that the work had before. If its head was there, it moves here. */
  readonly after: string | null;
  /** The edit changed the name in the notes. */
  readonly renames: boolean;
  /** It is to be a new work. */
  readonly copy?: {
    readonly work: string;
    readonly title: string;
    readonly done: () => void;
    readonly fail: (error: unknown) => void;
  };
}

/** Edits closer together than this come from a held key, and are one version unless they remove cells. */
const BURST_MS = 50;
const LONGEST_BURST_MS = 500;
const RETRY_MS = 2000;
/** A thumbnail that took longer than this is not drawn again for every click. */
const DEAR_GLANCE_MS = 8;

export class Archivist implements Keeper {
  #opened: Vault | null = null;
  readonly #queue: Taken[] = [];
  #writing: Taken | null = null;
  readonly #pace = new Pace();
  #seen: Pick<Captured, "work" | "edit" | "name"> = { work: "", edit: null, name: "" };
  /** Edits that came out of the vault, and so are nothing new. */
  readonly #reopened = new Set<string>();
  #opening = false;
  #shown: { work: string; scene: Scene } | null = null;
  #dear: { work: string; glance: Glance } | null = null;
  #editedAt = -Infinity;
  #queueDueAt = 0;
  #wroteAt = 0;
  #lastTime = 0;
  #trouble: Problem | null = null;
  readonly #waiting: ((safe: boolean) => void)[] = [];
  #changes = 0;
  #told = "";
  #toldBacklog: Parcel | null = null;

  constructor(
    private readonly now: Clock,
    private readonly timeOfDay: Clock,
    private readonly session: Session,
    private readonly openVault: (desk: string, backlog: Parcel, changed: () => void) => Vault,
    private readonly tell: (news: Keeping) => void,
  ) {}

  get vault(): Vault {
    if (!this.#opened) throw new Error("The page has not said which desk is its own.");
    return this.#opened;
  }

  /** Nothing is written before this. `backlog` is what an earlier worker could not write. */
  takeDesk(desk: string, backlog: Parcel): void {
    this.#toldBacklog ??= backlog;
    this.#opened ??= this.openVault(desk, backlog, () => {
      this.#changes += 1;
      this.#report();
    });
  }

  /** The page says nothing of its demo, so a desk is saved only once it has called this, or something is made. */
  show(work: string, scene: Scene): void {
    const playing = this.#shown?.scene.playing;
    this.#shown = { work, scene };
    if (playing === scene.playing) this.#pace.moved(this.now(), playing);
    else this.#pace.hurry();
    this.#report();
  }

  /** Runs a job that opens something from the vault, which is no edit. */
  *reopen(job: Job<void>): Job<void> {
    const before = this.session.history();
    this.#opening = true;
    try {
      yield* job;
    } finally {
      this.#opening = false;
      const { work, edit } = this.session.history();
      if (work !== before.work || edit !== before.edit) this.#reopened.add(`${work} ${edit}`);
      this.#seen = { work, edit, name: this.session.notes().name };
    }
  }

  /** Keeps the present as a new work, and resolves to its id. */
  saveAs(title: string): Promise<string> {
    return new Promise((done, fail) => {
      const work = randomId();
      this.#queue.push({ ...this.#take(true), copy: { work, title, done: () => done(work), fail } });
      this.#queueDueAt = 0;
      this.#report();
    });
  }

  /** Saves at once all that waits, and resolves to whether all that was made is then in the store. */
  saveNow(): Promise<boolean> {
    if (!this.#keepsDesk || !this.#opened) return Promise.resolve(!this.#unsaved);
    this.#queueDueAt = 0;
    this.#pace.hurry();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  changed(kind: "edit" | "travel"): void {
    if (this.#opening) return;
    const { stale } = this.#pace;
    if (kind === "edit") this.#edited();
    else if (this.#keepsDesk) {
      this.#pace.timePassed();
      this.#pace.moved(this.now(), this.#shown?.scene.playing ?? false);
    }
    if (kind === "edit" || stale !== this.#pace.stale) this.#report();
  }

  dueAt(): number {
    if (!this.#opened) return Infinity;
    const next = this.#queue.length > 0 ? this.#queueDueAt : this.#opening ? Infinity : this.#pace.nextAt;
    return Math.min(this.#trouble ? Math.max(next, this.#wroteAt + RETRY_MS) : next, this.#opened.retryAt);
  }

  *save(): Job<void> {
    const { vault } = this;
    // What was asked for during this save may have missed it.
    const waiting = this.#waiting.length;
    const retries = vault.retryAt <= this.now();
    try {
      if (retries) {
        yield vault.retry();
      } else {
        yield* this.#queue.length > 0 ? this.#saveEdit() : this.#saveDesk();
        this.#trouble = null;
      }
    } catch (error) {
      this.#trouble = explain(error);
      this.#pace.hurry();
    } finally {
      this.#writing = null;
      this.#wroteAt = this.now();
      this.#report();
    }
    if (this.#trouble || (!retries && this.#queue.length === 0)) {
      for (const resolve of this.#waiting.splice(0, waiting)) resolve(!this.#unsaved);
    }
    if (this.#waiting.length > 0) this.#pace.hurry();
    if (this.#queue.length === 0) yield vault.tidy();
  }

  get #unsaved(): boolean {
    return this.#queue.length > 0 || (this.#opened?.backlog.versions.length ?? 0) > 0;
  }

  get #keepsDesk(): boolean {
    return this.#shown !== null || this.#seen.edit !== null;
  }

  #edited(): void {
    const before = this.#seen;
    const { work, edit, canRedo } = this.session.history();
    this.#seen = { work, edit, name: this.session.notes().name };
    const same = work === before.work && edit === before.edit;
    if (same || edit === null || this.#reopened.has(`${work} ${edit}`)) {
      if (this.#keepsDesk || before.edit !== null) this.#pace.hurry();
      return;
    }

    const now = this.now();
    const burst = now < this.#editedAt + BURST_MS;
    let taken = this.#take(true);
    if (work === before.work) taken = { ...taken, after: before.edit, renames: this.#seen.name !== before.name };
    const last = this.#queue.at(-1);
    const grew = (taken.glance?.population ?? 0n) >= (last?.glance?.population ?? 0n);
    // What has just been undone is not part of what the undo gave, so it keeps its own version.
    if (burst && grew && !canRedo && last && last !== this.#writing && last.about.work === work && !last.copy) {
      taken = { ...taken, after: last.after, renames: taken.renames || last.renames };
      this.#queue.pop()?.capture.free();
    }
    this.#queue.push(taken);
    this.#pace.captured();
    this.#editedAt = now;
    this.#queueDueAt = burst ? Math.min(now + BURST_MS, this.#wroteAt + LONGEST_BURST_MS) : now;
  }

  #take(made: boolean): Taken {
    const capture = this.session.capture();
    const about = capture.describe();
    // Versions are ordered by their times, so no two may share one.
    this.#lastTime = Math.max(this.timeOfDay(), this.#lastTime + 1);
    const look = made || about.edit !== null ? this.#glance(about.work, made) : null;
    return { capture, about, glance: look, savedAt: this.#lastTime, made, after: null, renames: false };
  }

  #glance(work: string, hurried: boolean): Glance {
    const recent = hurried && this.#dear?.work === work ? this.#dear.glance : undefined;
    const startedAt = this.now();
    const found = glance(this.session, recent);
    if (found.thumbnail !== recent?.thumbnail) {
      const dear = this.now() > startedAt + DEAR_GLANCE_MS && found.population > 100_000n;
      this.#dear = dear ? { work, glance: found } : null;
    }
    return found;
  }

  *#saveEdit(): Job<void> {
    const taken = this.#queue[0] as Taken;
    const latest = !taken.copy && this.#queue.every((other) => other === taken || other.copy);
    try {
      yield* this.#write(taken, latest);
      taken.copy?.done();
    } catch (error) {
      if (!taken.copy || error instanceof WebAssembly.RuntimeError) throw error;
      taken.copy.fail(error);
    }
    this.#queue.shift();
    taken.capture.free();
  }

  *#saveDesk(): Job<void> {
    if (this.#pace.shouldExport(this.now())) {
      const startedAt = this.now();
      try {
        yield* keepPresent(this.session);
      } catch (error) {
        // Without these cells a save is still whole. It only takes longer to open.
        if (error instanceof WebAssembly.RuntimeError) throw error;
      }
      this.#pace.exported(this.now(), this.now() - startedAt);
      this.#pace.hurry();
    }
    // A desk must not hold an edit that has no version, as it would in the middle of a stroke.
    const { work, edit } = this.session.history();
    if (this.#queue.length > 0) return;
    if (this.#opening || work !== this.#seen.work || edit !== this.#seen.edit) return this.#pace.postpone();

    const startedAt = this.now();
    const taken = this.#take(false);
    this.#pace.captured();
    try {
      yield* this.#write(taken, true);
    } finally {
      taken.capture.free();
    }
    this.#pace.saved(this.now() - startedAt);
  }

  *#write(taken: Taken, withDesk: boolean): Job<void> {
    const { session, vault } = this;
    const scopes: Scope[] = withDesk && !vault.cramped ? ["work", "desk"] : ["work"];
    this.#writing = taken;
    for (let again = false; ; again = true) {
      try {
        const { roots, blocks } = yield* packed(session, taken.capture, scopes, vault);
        const scene = this.#sceneOf(taken.about.work);
        const [bare = "", root = bare] = roots;
        const desk = withDesk ? { id: vault.desk, root, bare, savedAt: taken.savedAt, scene } : null;
        yield vault.add(blocks, async () => ({ ...(await this.#recordsOf(taken, bare, scene)), desk }));
        return;
      } catch (error) {
        if (error instanceof WebAssembly.RuntimeError) throw error;
        session.forgetBlocks();
        if (again || !(error instanceof MissingBlock)) throw error;
      }
    }
  }

  #sceneOf(work: string): Scene | null {
    if (!this.#shown) return null;
    const { scene } = this.#shown;
    return this.#shown.work === work ? scene : { ...scene, view: null, loop: undefined, playing: false, link: "" };
  }

  async #recordsOf(taken: Taken, root: string, scene: Scene | null): Promise<Partial<Records>> {
    const { about, savedAt, copy } = taken;
    if (!taken.glance) return {};
    const [work, edit] = copy ? [copy.work, randomId()] : [about.work, about.edit as string];
    const name = about.name || about.fileName;
    const version: Version = { work, edit, root, savedAt, name, generation: about.generation, scene, ...taken.glance };
    if (copy) return { versions: [version], heads: [{ ...version, title: copy.title }] };

    const [old, known] = await Promise.all([this.vault.head(work), this.vault.version(work, edit)]);
    // A name that is typed into the notes takes over from one that was given in the gallery.
    const title = old && (!taken.renames || old.title === about.name) ? old.title : null;
    if (taken.made && !known) return { versions: [version], heads: [{ ...version, title }] };
    // Looking at an older version, here or in another tab, leaves the head where it is.
    if (!old || !known || (old.edit !== edit && old.edit !== taken.after)) return {};
    // A drawing that has died out is best known by its picture from before.
    const { thumbnail } = version.population > 0n ? version : known;
    const head: Head = { ...version, title, thumbnail, savedAt: old.savedAt };
    return { heads: [head] };
  }

  #report(): void {
    const backlog = this.#opened?.backlog;
    const state: Omit<Keeping, "type" | "backlog"> = {
      edit: this.#seen.edit,
      unsaved: this.#unsaved,
      settled: this.#queue.length === 0 && !this.#writing && !this.#pace.stale,
      fault: this.#trouble ?? this.#opened?.fault ?? (this.#opened?.cramped ? "cramped" : null),
      changes: this.#changes,
    };
    const text = JSON.stringify(state);
    if (text === this.#told) return;
    this.#told = text;
    const known = this.#toldBacklog;
    this.#toldBacklog = backlog ?? null;
    const fresh = backlog && backlog !== known && [...backlog.blocks].filter(([name]) => !known?.blocks.has(name));
    this.tell({ type: "keeping", ...state, backlog: fresh ? { ...backlog, blocks: new Map(fresh) } : null });
  }
}
