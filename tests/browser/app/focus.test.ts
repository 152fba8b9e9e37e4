// The keyboard keeps its place as cards come and go.

import { button, expectText, GLIDER, openApp } from "../support/app.ts";
import { expect, test } from "../support/harness.ts";

const expectFocus = (page, name) =>
  expect.poll(() => page.evaluate(() => document.activeElement.id || document.activeElement.textContent)).toBe(name);

test("Show me is two Tabs away, and Enter alone gets through the lessons", async ({ visit }) => {
  const page = await openApp(visit);
  await button(page, "Show me").waitFor();
  for (let press = 0; press < 2; press++) await page.keyboard.press("Tab");
  for (const name of ["Show me", "Step", "Next", "Add it", "Step", "Next", "Step", "Next", "Play"]) {
    await expectFocus(page, name);
    await page.keyboard.press("Enter");
  }
  await expectText(page, ".welcome", "This is a glider");
});

test("the universe takes the focus from a card, a panel or a dialog that closes", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  for (const [key, card, closer] of [
    ["l", ".panel", "Close"],
    ["e", ".teaching", "Hide the explanations"],
    ["Shift+L", ".lock", "Release the camera"],
    ["?", "dialog", "Close"],
  ]) {
    await page.evaluate(() => document.activeElement.blur());
    await page.keyboard.press(key);
    await page.locator(card).getByRole("button", { name: closer, exact: true }).press("Enter");
    await page.locator(card).waitFor({ state: "detached" });
    await expectFocus(page, "universe");
  }
});
