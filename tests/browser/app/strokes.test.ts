// What the page does by itself must not break into a stroke.

import { expectToast } from "../support/app.ts";
import { Desk } from "../support/desk.ts";
import { frames } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";

const BLOCK = "#CXRLE Pos=0,0\n2o$2o!";

/** Presses at the first cell and lingers at each, without letting go. */
function dragSlowly(desk, ...cells) {
  return desk.hold(cells, async () => {
    for (let round = 0; round < 3; round += 1) await frames(desk.page).then(() => desk.stat("generation"));
  });
}

for (const [tool, key] of [
  ["pencil", "1"],
  ["line tool", "5"],
]) {
  test(`the ${tool} ends a replay, and what it draws is one undo step`, async ({ visit }) => {
    const desk = await Desk.open(visit, BLOCK);
    await desk.page.evaluate(() => universe.step(1_000_000));
    await desk.keys(key, "Shift+B");
    await expect.poll(() => desk.stat("generation")).toBeLessThan(1_000_000n);

    await dragSlowly(desk, [0, 4], [2, 4]);
    const generation = await desk.stat("generation");
    await desk.page.mouse.move(desk.at([5, 4]).x, desk.at([5, 4]).y);
    await desk.page.mouse.up();
    await desk.shows("0,0 2o$2o3$6o!");
    expect(await desk.stat("generation")).toBe(generation);
    await desk.keys("Control+z");
    await desk.shows("0,0 2o$2o!");
    expect(await desk.stat("generation")).toBe(generation);
  });
}

test("a run that the eraser empties is stopped only when the eraser is let go", async ({ visit }) => {
  const desk = await Desk.open(visit, BLOCK);
  await desk.keys("2");
  await desk.page.evaluate(() => universe.play());
  await dragSlowly(desk, [0, 0], [1, 0], [1, 1], [0, 1]);
  await desk.shows("");
  expect(await desk.button("play").getAttribute("aria-label")).toBe("Pause");
  await desk.page.mouse.up();
  await expectToast(desk.page, "Nothing is alive.");
  await expect.poll(() => desk.button("play").getAttribute("aria-label")).toBe("Play");
});
