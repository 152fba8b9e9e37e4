/** `boundless-life/engine`: the engine for scripts, in Node and in browsers, with no page and no worker. */

import init, { Session } from "#wasm/boundless.js";
import wasmUrl from "#wasm/boundless_bg.wasm?url";
import lateUrl from "#wasm/late.wasm?url";
import { en } from "../problems/en.ts";
import { errorOf, failure, problem } from "../problems/problem.ts";
import { speaker, worded } from "../problems/wording.ts";
import type { EngineChoice, ExportFormat, Rect } from "../published.ts";
import { toCount, toInteger } from "../sim/count.ts";
import { download, linkLate } from "../sim/late.ts";
import { complete, textOf } from "../sim/pending.ts";
import { readSource } from "../sim/source.ts";
import type { Point } from "../sim/types.ts";
import { unpack } from "../sim/unpack.ts";

export type { EngineChoice, ExportFormat, Rect };

export interface LoadOptions {
  /** Replaces the rule that the pattern names. */
  readonly rule?: string;
  /** `auto` by default. Results never depend on it. */
  readonly engine?: EngineChoice;
  /** In MiB; 1,024 by default. */
  readonly maxMemory?: number;
}

/** A script has no page to take a language from. */
const say = speaker("en", en);

let started: Promise<unknown> | null = null;

async function readModule(url: string): Promise<BufferSource> {
  if (url.startsWith("file:") && "process" in globalThis) {
    // Naming the module indirectly keeps bundlers for browsers from looking for it.
    const files = "node:fs/promises";
    return (await import(/* @vite-ignore */ files)).readFile(new URL(url));
  }
  return download(url);
}

function start(): Promise<unknown> {
  started ??= readModule(wasmUrl)
    .then(async (bytes) => init({ module_or_path: await unpack(await WebAssembly.compile(bytes)) }))
    // Methods cannot wait, so both parts are loaded now.
    .then(async (first) => linkLate(first, await readModule(lateUrl)))
    .catch((error) => {
      started = null;
      throw error;
    });
  return started;
}

function point(x: number | bigint, y: number | bigint): Point {
  return { x: toInteger(x, "x"), y: toInteger(y, "y") };
}

/** Cells, a rule and a generation. Its methods block until they are done, and throw an `Error` with a `code`. */
export class Universe {
  /** Whatever the reader dropped or doubted. */
  readonly warnings: readonly string[];
  #session: Session | null;

  private constructor(session: Session, warnings: readonly string[]) {
    this.#session = session;
    this.warnings = warnings;
  }

  /** Reads a pattern in any format, gzipped or not, or a snapshot. */
  static async load(source: string | Uint8Array | Blob, options: LoadOptions = {}): Promise<Universe> {
    let session: Session | undefined;
    try {
      const { rule, engine = "auto", maxMemory = 1024 } = options;
      if (!["auto", "tile", "hashlife"].includes(engine)) throw errorOf(problem("invalid-engine"), RangeError);
      if (!(maxMemory > 0)) throw errorOf(problem("invalid-max-memory"), RangeError);
      const [bytes] = await Promise.all([readSource(source), start()]);
      session = new Session();
      session.setEngine(engine);
      session.setMemoryLimit(maxMemory);
      return new Universe(session, complete(session.load(bytes, rule)).warnings.map(say));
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

  /** The smallest rectangle round the live cells; null when there are none. */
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

  get(x: number | bigint, y: number | bigint): boolean {
    return this.#call((session) => session.isAlive(point(x, y)));
  }

  set(x: number | bigint, y: number | bigint, alive = true): void {
    this.#call((session) => complete(session.stroke([point(x, y)], alive ? 1 : 0)));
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
