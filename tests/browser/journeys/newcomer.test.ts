import { button, expectStats, expectText, pixelOf, ready, stats, view } from "../support/app.ts";
import { fingers } from "../support/embed.ts";
import { expect, PHONE, test } from "../support/harness.ts";

test("a newcomer on a phone draws, pinches, plays, finds a gun and sends a link", async ({ visit }) => {
  const page = await ready(await visit("", { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] }));
  await expectText(page, ".welcome", "Conway's Game of Life");
  await button(page, "Dismiss the introduction").tap();
  await page.locator("[data-action=menu]").tap();
  await page.locator("[data-action=clear]").tap();
  await expectStats(page, { population: 0n });

  const hand = await fingers(page);
  const { zoom } = await view(page);
  await hand.down({ x: 160, y: 400 }, { x: 230, y: 400 });
  for (const spread of [20, 40, 70]) await hand.move({ x: 160 - spread, y: 400 }, { x: 230 + spread, y: 400 });
  await hand.up();
  await expect.poll(async () => (await view(page)).zoom).toBeGreaterThan(2 * zoom);

  const centre = await view(page);
  const at = async (offset) => {
    const [x, y] = await pixelOf(page, Number(centre.x) + offset, Number(centre.y));
    return { x, y };
  };
  const [from, to] = [await at(-1), await at(1)];
  await hand.down(from);
  await hand.move(to);
  await hand.up();
  await expectStats(page, { population: 3n, bounds: { width: 3n, height: 1n } });
  await page.locator(".bar [data-action=play]").tap();
  await expectStats(page, { population: 3n, bounds: { width: 1n, height: 3n } });

  await button(page, "Library").tap();
  await button(page, "Guns").tap();
  await page.getByRole("button", { name: /^Gosper glider gun/ }).tap();
  await expect.poll(async () => (await stats(page)).population).toBeGreaterThan(60n);

  await button(page, "Share").tap();
  await button(page, "Copy link").tap();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toContain("pattern=gosper-glider-gun");
  const friend = await ready(await visit(await copied(), PHONE));
  await expectText(friend, ".identity", "Gosper glider gun");
});
