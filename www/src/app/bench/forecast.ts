/** What would happen with the part where it is. The answer goes as soon as the part or the cells change. */

import { nameObjects } from "../../library/names.ts";
import type { Outcome } from "../../sim/findings.ts";
import { editorOf } from "../editor/editor.ts";
import { learnNames } from "../explain/words.ts";
import type { App } from "../shell/app.ts";
import { Tied } from "../shell/tied.ts";
import { t } from "./bench-strings.ts";
import type { Hand } from "./hand.ts";
import { outcomeText } from "./outcome.ts";

/** How long the pointer must stay on a cell before anything is worked out for it. */
const QUIET_MS = 50;
/** Each question copies the universe to the second worker. */
const MOST_CELLS = 100_000n;

export function isTooLarge(app: App): boolean {
  return (app.status?.population ?? 0n) > MOST_CELLS;
}

export class Forecast {
  private readonly question: Tied<{ outcome?: Outcome | null }>;

  constructor(
    private readonly app: App,
    private readonly hand: Hand,
  ) {
    const { paste } = editorOf(app);
    this.question = new Tied(
      app.stage,
      ({ branch, generation }) => {
        const { held } = hand;
        return [held?.part.text, held?.part.corner.x, held?.part.corner.y, paste.shape, paste.mode, branch, generation];
      },
      (signal) => {
        const question: { outcome?: Outcome | null } = {};
        const ask = async (): Promise<Outcome | null> => {
          const { held } = hand;
          if (!held) return null;
          const order = { part: held.part, frame: held.frame, mode: paste.shape && paste.mode };
          const outcome = await app.stage.request("foresee", order, { signal });
          await Promise.all([nameObjects(outcome.identity.census?.rows), learnNames()]);
          return outcome;
        };
        const timer = setTimeout(async () => {
          question.outcome = await ask().catch(() => null);
          if (!signal.aborted) app.refresh();
        }, QUIET_MS);
        signal.addEventListener("abort", () => {
          clearTimeout(timer);
          if (question.outcome !== undefined) app.refresh();
        });
        return question;
      },
    );
    // The page is not drawn again for each move of a paste.
    paste.onMove = () => this.question.check();
  }

  /** The answer, or why there is none. */
  get text(): { readonly words: string; readonly isAnswer: boolean } {
    const { app, hand } = this;
    const { playing, jump } = app.stage.state;
    const excuse = playing || jump ? "whilePlaying" : isTooLarge(app) ? "tooLarge" : null;
    if (excuse || !hand.held) {
      this.question.drop();
      return { words: t(excuse ?? "looking"), isAnswer: false };
    }
    const { outcome } = this.question.value;
    if (!outcome) return { words: t(outcome === null ? "tooLarge" : "looking"), isAnswer: false };
    return { words: outcomeText(outcome, app.status?.generation ?? 0n), isAnswer: true };
  }

  /** Ends the work on an answer that nobody will see. */
  drop(): void {
    this.question.drop();
  }
}
