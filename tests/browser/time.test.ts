import { expectToast, GLIDER } from "./support/app.ts";
import { Desk, EMPTY } from "./support/desk.ts";
import { expect, PHONE, test } from "./support/harness.ts";

test("a blinker turns after its clearing is undone", async ({ visit }) => {
  const desk = await Desk.open(visit, EMPTY);
  await desk.drag([-1, 0], [1, 0]);
  await desk.keys("Shift+N");
  await desk.shows("");
  await desk.keys("Control+z");
  await desk.shows("-1,0 3o!");
  await desk.keys("Space");
  await desk.shows("0,-1 o$o$o!");
});

test("a whole run is one undo step, and so is a load", async ({ visit }) => {
  const desk = await Desk.open(visit, GLIDER);
  await desk.keys("Enter");
  await expect.poll(() => desk.stat("generation")).toBeGreaterThan(3n);
  await desk.keys("Enter");
  await desk.page.evaluate(() => universe.pause());
  const reached = await desk.cells();
  await desk.page.evaluate(() => universe.load("3o!"));
  await desk.keys("Control+z");
  await desk.shows(reached);
  await desk.keys("Control+z");
  await desk.shows(`0,0 ${GLIDER}`);
  await desk.keys("Control+y");
  await desk.shows(reached);
});

test("go to takes powers and distances, both ways, and explains what it cannot do", async ({ visit }) => {
  const desk = await Desk.open(visit, GLIDER);
  await desk.goTo("2^40");
  await desk.shows(`274877906944,274877906944 ${GLIDER}`);
  await desk.keys("b");
  await desk.reaches(2n ** 40n - 1n);
  await desk.goTo("1e6");
  await desk.shows(`250000,250000 ${GLIDER}`);
  await desk.goTo("-999,996");
  await desk.shows(`1,1 ${GLIDER}`);
  await desk.keys("g");
  for (const [generation, message] of [
    ["soon", "not a generation"],
    ["-5", "starts at generation 0"],
  ]) {
    await desk.answer({ generation });
    await expect.poll(() => desk.page.textContent("dialog .problem")).toContain(message);
  }
});

test("Esc stops a hopeless jump on a whole generation, from which the past is intact", async ({ visit }) => {
  const desk = await Desk.open(visit);
  await desk.keys("Shift+S");
  await desk.submit({ width: "2000", height: "2000" });
  const population = await desk.stat("population");
  await desk.goTo("2^30");
  await desk.page.locator("progress").waitFor();
  await desk.keys("Escape");
  await desk.page.locator("progress").waitFor({ state: "detached" });
  expect(await desk.stat("generation")).toBeLessThan(2n ** 30n);
  await desk.goTo("0");
  await desk.reaches(0n);
  expect(await desk.stat("population")).toBe(population);
});

test("scrubbing follows the edits, and an edit in the past starts a new future", async ({ visit }) => {
  const desk = await Desk.open(visit, GLIDER);
  await desk.goTo("20");
  await desk.drag([-5, 0], [-4, 0], [-4, 1], [-5, 1]);
  await desk.goTo("40");
  await desk.keys("t");
  await expect.poll(() => desk.page.locator(".timeline .marks i").count()).toBe(1);
  const box = await desk.page.locator(".timeline input").boundingBox();
  const slide = async (share: number) => {
    await desk.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
    await desk.page.mouse.down();
    await desk.page.mouse.move(box.x + 9 + (box.width - 18) * share, box.y + box.height / 2, { steps: 5 });
    await desk.page.mouse.up();
  };
  await slide(0.1);
  await desk.shows(`1,1 ${GLIDER}`);
  await desk.keys("ArrowRight");
  await desk.reaches(5n);
  await slide(0.9);
  await desk.reaches(36n);
  expect(await desk.stat("population")).toBe(9n);
  await desk.keys("Control+z");
  await desk.reaches(5n);
  await desk.drag([-9, -9]);
  await expect.poll(() => desk.page.textContent(".timeline .end")).toBe("5");
  await desk.goTo("40");
  await desk.shows(`10,10 ${GLIDER}`);
});

test("Reset goes back to the last edit, and only from there to the start, which can be undone", async ({ visit }) => {
  const desk = await Desk.open(visit, GLIDER);
  await desk.goTo("20");
  await desk.keys("Control+a", "Delete", "Escape");
  // Selecting all takes up the Select tool once the worker has answered, so the pencil is chosen after that.
  await desk.shows("");
  await desk.keys("F2");
  await desk.drag([-1, 0], [1, 0]);
  await desk.keys("Enter");
  await expect.poll(() => desk.stat("generation")).toBeGreaterThan(22n);
  await desk.keys("r");
  await expectToast(desk.page, "at generation 20. Reset again goes to the start");
  expect([await desk.stat("generation"), await desk.cells()]).toEqual([20n, "-1,0 3o!"]);
  await desk.keys("r");
  await desk.shows(`0,0 ${GLIDER}`);
  await desk.page.locator(".toast").getByRole("button", { name: "Undo" }).click();
  await desk.shows("-1,0 3o!");
});

test("a held arrow key goes on along a timeline that has more generations than stops", async ({ visit }) => {
  const desk = await Desk.open(visit, GLIDER);
  await desk.goTo("2100");
  await desk.reaches(2100n);
  await desk.keys("t");
  const slider = desk.page.locator(".timeline input");
  await slider.press("Home");
  for (let stop = 1; stop <= 14; stop++) {
    await slider.press("ArrowRight");
    await expect.poll(() => slider.getAttribute("aria-valuetext")).toBe(String(Math.round(stop * 1.05)));
  }
  await desk.reaches(15n);
});

test("a replay runs to either end of the timeline, by touch", async ({ visit }) => {
  const desk = await Desk.open(visit, GLIDER, PHONE);
  await desk.page.evaluate(() => universe.step(12));
  await desk.button("timeline").tap();
  await desk.button("replay-backwards").tap();
  await desk.reaches(0n);
  await expect.poll(() => desk.button("replay-backwards").getAttribute("aria-pressed")).toBe("false");
  await desk.button("replay-forwards").tap();
  await desk.reaches(12n);
  await expect.poll(() => desk.button("replay-forwards").getAttribute("aria-pressed")).toBe("false");
  await desk.shows(`3,3 ${GLIDER}`);
});
