/** A part of the page that is downloaded when it is first wanted. */

import { html } from "lit";
import { failure, problem } from "../../problems/problem.ts";
import { sentence } from "./problems.ts";
import { t } from "./strings.ts";
import type { Content } from "./widgets.ts";

export class Later<Part> {
  /** Undefined until it has come. */
  part: Part | undefined;
  private loading: Promise<Part> | undefined;
  private failed = false;

  constructor(
    private readonly app: { refresh(): void },
    private readonly load: () => Promise<Part>,
  ) {}

  /** After a failure, this tries again. */
  get(): Promise<Part> {
    this.loading ??= this.load()
      .then(
        (part) => {
          this.part = part;
          return part;
        },
        () => {
          [this.loading, this.failed] = [undefined, true];
          throw failure("part-unreachable");
        },
      )
      .finally(() => this.app.refresh());
    return this.loading;
  }

  /** Draws the part, or else `standIn` while it is fetched. By default that shows the wait, or why it failed. */
  render(draw: (part: Part) => Content, standIn?: Content): Content {
    if (this.part !== undefined) return draw(this.part);
    if (this.failed)
      return standIn ?? html`<p class="problem" role="alert">${sentence(problem("part-unreachable"))}</p>`;
    this.get().catch(() => {});
    return standIn ?? html`<progress aria-label=${t("loading")}></progress>`;
  }
}
