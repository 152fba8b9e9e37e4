/** Whatever is more than one pattern: rule files, several files at once, a folder, and the contents of a zip or a post. */

import type { Source } from "../../sim/source.ts";
import type { Loaded } from "../../sim/types.ts";
import type { Opening } from "../../sim/worker/requests/core.ts";
import { type Arrival, rulebookOf } from "../rulebook/rulebook.ts";
import type { App, Sorter } from "../shell/app.ts";
import { Choices } from "./choices.ts";
import { type Found, isHidden, walk } from "./folders.ts";
import { t } from "./receiver-strings.ts";

const RULE = /\.rule(\.txt|\.gz)?$/i;
const OLD_RULE = /\.(table|tree)$/i;
/** A folder also holds scripts and notes, so there only these count as patterns. */
const PATTERN = /\.(rle|mc|cells|life?|l|mcl|zip|json)(\.gz)?$/i;

export class Receiver implements Sorter {
  private readonly choices: Choices;

  constructor(
    private readonly app: App,
    private readonly lastFolder: { value: string },
  ) {
    this.choices = new Choices(app);
  }

  /** Files that were chosen one by one. The first pattern among them opens, after the rules have been added. */
  async takeFiles(files: readonly File[]): Promise<void> {
    const found = files.map((file) => ({ file, path: file.name }));
    const patterns = found.filter(({ path }) => !RULE.test(path) && !OLD_RULE.test(path));
    const rules = await this.addRules(found);
    const [first] = patterns;
    if (patterns.length > 1) {
      this.choices.offerFiles(patterns);
      await this.choices.open();
    } else {
      await (first ? this.app.open(first.file, first.path) : rulebookOf(this.app).follow(rules));
    }
  }

  /** What was dropped, of which some is a folder. */
  async takeEntries(entries: readonly FileSystemEntry[]): Promise<void> {
    let isReading = true;
    // On a slow machine, some hundreds of files take seconds.
    this.app.toast(t("reading"), { sticky: true, holds: () => isReading });
    try {
      await this.takeFolder(await walk(entries));
    } finally {
      isReading = false;
    }
  }

  /** A folder's patterns are only offered, unless there is just one. */
  async takeFolder(files: readonly Found[]): Promise<void> {
    const order = new Intl.Collator("en", { numeric: true });
    const found = files
      .filter(({ path }) => !path.split("/").slice(1).some(isHidden))
      .sort((a, b) => order.compare(a.path, b.path));
    const patterns = found.filter(({ path }) => PATTERN.test(path));
    const [first] = patterns;
    if (!first && !found.some(({ path }) => RULE.test(path) || OLD_RULE.test(path))) {
      return this.app.toast(t("emptyFolder"), { level: "warning" });
    }
    const rules = await this.addRules(found);
    const wasAwaited = await rulebookOf(this.app).follow(rules);
    if (patterns.length > 1) {
      this.choices.offerFiles(patterns);
      this.lastFolder.value = found.find(({ path }) => path.includes("/"))?.path.split("/")[0] ?? "";
    } else if (first && !wasAwaited) await this.app.open(first.file, first.file.name);
  }

  async takeRules(source: Source, path = ""): Promise<void> {
    const book = rulebookOf(this.app);
    await book.follow(await book.add([{ source, path }]));
  }

  adopt(text: string): Promise<void> {
    return rulebookOf(this.app).adopt([text]);
  }

  async unpack(opening: Opening, loaded: Loaded | null): Promise<void> {
    const titles = loaded?.choices ?? (await this.app.stage.request("choices", opening.source).catch(() => []));
    if (titles.length > 1 && opening.choice === undefined) this.choices.offerParts(opening, titles, loaded !== null);
    if (loaded?.ruleFiles.length) await rulebookOf(this.app).adopt(loaded.ruleFiles);
  }

  /** As in Golly, a `.rule` file wins over an old file of the same name, so it is added later. */
  private addRules(found: readonly Found[]): Promise<Arrival> {
    const rules = [OLD_RULE, RULE].flatMap((kind) => found.filter(({ path }) => kind.test(path)));
    return rulebookOf(this.app).add(rules.map(({ file }) => ({ source: file, path: file.name })));
  }
}
