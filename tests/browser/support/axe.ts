// What axe-core finds wrong with a part of the page.

import axe from "axe-core";
import type { Page } from "playwright-core";

/** `only` names the rules to check, or their tags. */
export async function violations(page: Page, scope: string, only?: string[]): Promise<string[]> {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const found = await page.evaluate(
    ([scope, runOnly]) => window.axe.run(scope, { resultTypes: ["violations"], runOnly }),
    [scope, only],
  );
  return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)}`));
}
