/** Asks the page for the rule files that requests turn out to need. The request keeps its place in line meanwhile. */

import type { Session } from "#wasm/boundless.js";
import { errorOf, type Problem } from "../../problems/problem.ts";
import { aside, atOnce, explain, type Handler, type Job } from "./handler.ts";
import type { Outbox } from "./outbox.ts";

/** The page's answer: a file's text, null if there is none, or why it could not look. */
export interface Supply {
  readonly name: string;
  readonly found: string | Problem | null;
}

/** The name of the file whose absence is behind a problem, which may be the cause of another. */
function missingIn({ code, args = {} }: Problem): string | undefined {
  if (code === "unknown-rule") return typeof args.name === "string" ? args.name : undefined;
  return Object.values(args).flatMap((each) => (typeof each === "object" && missingIn(each)) || [])[0];
}

export class Seeker {
  readonly requests = {
    supplyRule: aside(
      atOnce((_session, { name, found }: Supply): void => {
        for (const hear of this.#waiting.get(name) ?? []) hear(found);
        this.#waiting.delete(name);
      }),
    ),
  };

  readonly #waiting = new Map<string, ((found: Supply["found"]) => void)[]>();

  constructor(private readonly outbox: Pick<Outbox, "tell">) {}

  /** The same handler, but it starts again once a rule that it lacked has been found. Until then it must change nothing. */
  around<Args, Result>(handler: Handler<Args, Result>): Handler<Args, Result> {
    const seek = (session: Session, name: string): Job<boolean> => this.#seek(session, name);
    return {
      ...handler,
      *start(session, args, host): Job<Result> {
        const sought = new Set<string>();
        for (;;) {
          try {
            return yield* handler.start(session, args, host);
          } catch (error) {
            const name = missingIn(explain(error));
            if (name === undefined || sought.has(name) || !(yield* seek(session, name))) throw error;
            sought.add(name);
          }
        }
      },
    };
  }

  *#seek(session: Session, name: string): Job<boolean> {
    const found = yield* this.#ask(name);
    if (found === null) return false;
    if (typeof found !== "string") throw errorOf(found);
    // As in Golly, the rules Foo-1 and Foo-2 may share the colours and icons of Foo-shared.
    const shared = name.replace(/-[^-]*$/, "-shared");
    if (shared !== name && !(/^@COLORS/m.test(found) && /^@ICONS/m.test(found))) {
      const look = yield* this.#ask(shared);
      // A host may answer with a page of its own for any file that it lacks.
      if (typeof look === "string" && /^\W*@RULE/m.test(look)) session.addRule(look, shared);
    }
    session.addRule(found, name);
    return true;
  }

  *#ask(name: string): Job<Supply["found"]> {
    const answer = new Promise((hear) => this.#waiting.set(name, [...(this.#waiting.get(name) ?? []), hear]));
    this.outbox.tell({ type: "wanted", name });
    return (yield answer) as Supply["found"];
  }
}
