/** `boundless-life/engine`: the engine for scripts, in Node and in browsers, with no page and no worker. */

import type { Session } from "#wasm/boundless.js";
import { en } from "../problems/en.ts";
import { errorOf, failure, problem } from "../problems/problem.ts";
import { speaker, worded } from "../problems/wording.ts";
import type { Area, Cell, EngineChoice, ExportFormat, Identity, PasteOptions, Rect } from "../published.ts";
import { listed, toPlacement, toPoint, toRect, toState } from "../sim/cells.ts";
import { toCount } from "../sim/count.ts";
import { complete, textOf } from "../sim/pending.ts";
import { readReport } from "../sim/report.ts";
import { ENGINE_CHOICES } from "../sim/settings.ts";
import { readSource } from "../sim/source.ts";
import { type Resources, start } from "./start.ts";

export type { SearchOptions, SearchReport } from "../search/published.ts";
export { search, soup } from "./search.ts";
export type { Area, Cell, EngineChoice, ExportFormat, Identity, PasteOptions, Rect };

export interface LoadOptions {
  /** Replaces the rule that the pattern names. */
  readonly rule?: string;
  /** Whether a History or Super rule keeps its name and all its states. */
  readonly marks?: boolean;
  /** Whether a LifeViewer script in the comments takes effect: its pastes are made, and snapshots keep its figures. */
  readonly story?: boolean;
  /** `auto` by default. Results never depend on it. `gpu` is taken as `auto`, with a warning. */
  readonly engine?: EngineChoice;
  /** In MiB; 1,024 by default. */
  readonly maxMemory?: number;
}

/** A script has no page to take a language from. */
const say = speaker("en", en);

/** No name in the library is longer, so a whole file need not be looked up. */
const LONGEST_NAME = 100;

function named(source: unknown, library: Resources["library"]): string | undefined {
  return typeof source === "string" && source.length <= LONGEST_NAME
    ? library.get(source.trim().toLowerCase())
    : undefined;
}

type Settings = Required<Pick<LoadOptions, "engine" | "maxMemory">>;

function siblingOf(other: Session, { engine, maxMemory }: Settings): Session {
  const session = other.sibling();
  session.setEngine(engine === "gpu" ? "auto" : engine);
  session.setMemoryLimit(maxMemory);
  return session;
}

/** Cells, a rule and a generation. Its methods block until they are done, and throw an `Error` with a `code`. */
export class Universe {
  /** Whatever the reader dropped or doubted. */
  readonly warnings: readonly string[];
  #session: Session | null;
  readonly #resources: Resources;
  readonly #settings: Settings;

  private constructor(session: Session, resources: Resources, settings: Settings, warnings: readonly string[]) {
    this.#settings = settings;
    this.#session = session;
    this.#resources = resources;
    this.warnings = warnings;
  }

  /** Adds a `.rule` file for the universes that are loaded afterwards, and resolves to the rule's name. */
  static async addRule(text: string): Promise<string> {
    try {
      if (typeof text !== "string") throw failure("not-a-rule-file");
      return (await start()).rules.addRule(text);
    } catch (error) {
      throw worded(error, say);
    }
  }

  /** Reads a pattern in any format, gzipped or not, a snapshot, an apgcode or a name from the library. */
  static async load(source: string | Uint8Array | Blob, options: LoadOptions = {}): Promise<Universe> {
    let session: Session | undefined;
    try {
      const { rule, marks = false, story = false, engine = "auto", maxMemory = 1024 } = options;
      if (!ENGINE_CHOICES.includes(engine)) throw errorOf(problem("invalid-engine"), RangeError);
      if (!(maxMemory > 0)) throw errorOf(problem("invalid-max-memory"), RangeError);
      const resources = await start();
      session = siblingOf(resources.rules, { engine, maxMemory });
      const entry = named(source, resources.library);
      // The library's patterns in History and Super rules are there for their marks.
      session.setMarks(marks || (entry !== undefined && rule === undefined));
      const bytes = await readSource(entry ?? source);
      const { warnings } = complete(session.load(bytes, rule, undefined, undefined, undefined, story));
      session.setMarks(marks);
      if (engine === "gpu") warnings.push(problem("gpu-unused", { reason: problem("gpu-cannot-block") }));
      return new Universe(session, resources, { engine, maxMemory }, warnings.map(say));
    } catch (error) {
      session?.free();
      throw worded(error, say);
    }
  }

  /** Does the work of a public member, whose error must have a code and words. */
  #call<Result>(work: (session: Session) => Result): Result {
    try {
      if (!this.#session) throw failure("freed");
      return work(this.#session);
    } catch (error) {
      throw worded(error, say);
    }
  }

  /** The rule's canonical spelling. */
  get rule(): string {
    return this.#call((session) => session.summary().rule);
  }

  get generation(): bigint {
    return this.#call((session) => session.generation());
  }

  get population(): bigint {
    return this.#call((session) => session.count().population);
  }

  /** The smallest rectangle round the cells that are not in state 0; null when there are none. */
  get bounds(): Rect | null {
    return this.#call((session) => session.count().bounds);
  }

  step(generations: number | bigint = 1): void {
    this.#call(() => this.goTo(this.generation + toCount(generations, problem("number-of-generations"))));
  }

  /** Goes forwards, or back as far as the timeline reaches. Passing an earlier `set` repeats it. */
  goTo(generation: number | bigint): void {
    this.#call((session) => {
      const target = toCount(generation, problem("target-generation"));
      // History makes room only by forgetting whole steps, so each run has to be one.
      session.finish();
      while (!session.goTo(target, Infinity, "step"));
    });
  }

  /** Whether a cell is alive: in History and Super if its state is odd, and otherwise if that is not 0. */
  get(x: number | bigint, y: number | bigint): boolean {
    return this.#call((session) => session.isAlive(toPoint(x, y)));
  }

  /** Gives a cell state 1 or 0. */
  set(x: number | bigint, y: number | bigint, alive = true): void {
    this.setState(x, y, alive ? 1 : 0);
  }

  state(x: number | bigint, y: number | bigint): number {
    return this.#call((session) => session.stateAt(toPoint(x, y)));
  }

  setState(x: number | bigint, y: number | bigint, state: number): void {
    this.#call((session) => complete(session.stroke([toPoint(x, y)], toState(state))));
  }

  /** The cells that are not in state 0, row by row, as they are now. */
  cells(area?: Area): Iterable<Cell> {
    return this.#call((session) => listed(complete(session.cellsIn(area && toRect(area)))));
  }

  /** Stamps anything that `load` takes on to the present cells. Only a `Blob` has to be waited for. */
  paste(source: string | Uint8Array, options?: PasteOptions): { warnings: readonly string[] };
  paste(source: Blob, options?: PasteOptions): Promise<{ warnings: readonly string[] }>;
  paste(source: string | Uint8Array | Blob, options?: PasteOptions): unknown {
    if (source instanceof Blob) {
      const refuse = (error: unknown): Promise<never> => Promise.reject(worded(error, say));
      return readSource(source).then((bytes) => this.paste(bytes, options), refuse);
    }
    return this.#call((session) => {
      const given = named(source, this.#resources.library) ?? source;
      const bytes = typeof given === "string" ? new TextEncoder().encode(given) : given;
      if (!(bytes instanceof Uint8Array)) throw errorOf(problem("invalid-source"), TypeError);
      const { at, transforms, mode, advance } = toPlacement(options);
      return { warnings: complete(session.place(bytes, at, transforms, mode, advance)).warnings.map(say) };
    });
  }

  /** Another universe with the same cells, rule, generation and options. Neither changes the other. */
  clone(): Universe {
    return this.#call((session) => {
      const copy = siblingOf(session, this.#settings);
      try {
        complete(copy.copyFrom(session));
      } catch (error) {
        copy.free();
        throw error;
      }
      return new Universe(copy, this.#resources, this.#settings, this.warnings);
    });
  }

  /** What the present cells are, or what becomes of them. They stay as they are. */
  identify(): Identity {
    return this.#call((session) => readReport(complete(session.report()), this.#resources.lexicon));
  }

  export(format: ExportFormat = "rle"): string {
    return this.#call((session) => textOf(complete(session.export(format, undefined, false))));
  }

  /** Gives the memory back now, rather than when the garbage collector gets to it. */
  free(): void {
    this.#session?.free();
    this.#session = null;
  }
}
