import { GLIDER, openApp, paste } from "../support/app.ts";
import { Desk } from "../support/desk.ts";
import { continued, withGolly } from "../support/golly.ts";
import { expect } from "../support/harness.ts";

withGolly("an enthusiast aims a glider at a pattern from a forum, and tries again", async ({ visit }) => {
  const desk = new Desk(await openApp(visit));
  const { page } = desk;
  await paste(page, "    2o$2o20$\n    3o!\n");
  await desk.shows("0,0 2o$2o20$3o!");
  await desk.look(0n, 0n);

  await paste(page, GLIDER);
  await desk.keys(">");
  await desk.drag([8, -8]);
  await desk.keys("Escape", "F4");
  await desk.shows("0,-9 7bo$7bobo$7b2o7$2o$2o20$3o!");
  await desk.drag([4, -12], [12, -4]);
  await desk.keys("Control+Space", "Control+Space");
  await desk.shows("0,-9 7bo$6bo$6b3o7$2o$2o20$3o!");

  const collide = async () => {
    await desk.goTo("+60");
    await desk.reaches(60n);
    return desk.cells();
  };
  expect(await collide()).toBe("0,21 3o!");
  await desk.goTo("-60");
  await desk.reaches(0n);
  await desk.keys(...Array(5).fill("Alt+ArrowRight"));
  await desk.shows("0,-9 12bo$11bo$11b3o7$2o$2o20$3o!");
  await collide();
  expect(await desk.stat("population")).toBe(64n);

  await desk.keys("Control+k", "i");
  await expect.poll(() => page.locator(".census").innerText()).toContain("Blinker");
  await desk.keys("Escape", "Control+a", "Control+c");
  await expect.poll(() => desk.clipboard()).toMatch(/^x = /);
  const golly = continued(await desk.clipboard(), 101);
  await desk.goTo("+101");
  await desk.reaches(161n);
  expect((await desk.cells()).split(" ")[1]).toBe(golly);
});
