import axe from "axe-core";
import { describe } from "vitest";
import { announcements, drop, expectStats, expectToast, GLIDER, paste } from "./support/app.ts";
import { CLIPBOARD, Desk, EMPTY } from "./support/desk.ts";
import { expect, PHONE, test } from "./support/harness.ts";

describe("tools", () => {
  test("a stroke has no gaps and is one undo step, and redo stops at the present", async ({ visit }) => {
    const desk = await Desk.open(visit);
    await desk.drag([0, 0], [20, 0], [10, 0]);
    await desk.shows("0,0 21o!");
    await desk.keys("Control+z");
    await desk.shows("");
    await desk.drag([-3, -2]);
    await desk.drag([-1, -2]);
    await desk.keys("Control+z");
    await desk.shows("-3,-2 o!");
    await desk.keys("Control+Shift+z", "Control+Shift+z", "Control+Shift+z");
    await desk.shows("-3,-2 obo!");
  });

  test("line, rectangle, erase and pan", async ({ visit }) => {
    const desk = await Desk.open(visit);
    await desk.choose("More tools", "tool-rectangle");
    await desk.drag([0, 0], [9, 9], [3, 2]);
    await desk.shows("0,0 4o$o2bo$4o!");
    await desk.keys("2");
    await desk.drag([-1, 0], [5, 0]);
    await desk.shows("0,1 o2bo$4o!");
    await desk.keys("Control+z", "Control+z", "5");
    await desk.shows("");
    await desk.page.keyboard.down("Shift");
    await desk.drag([0, 0], [-9, 4], [3, 2]);
    await desk.page.keyboard.up("Shift");
    await desk.shows("0,0 o$bo$2bo$3bo!");
    await desk.keys("F5");
    await desk.drag([0, 0], [5, 0]);
    expect(await desk.page.evaluate(() => universe.view.x)).toBe(-5n);
    expect(await desk.stat("population")).toBe(4n);
  });

  test("a step in mid-drag takes the line with it, and the drag goes on among the new cells", async ({ visit }) => {
    const desk = await Desk.open(visit, "3o!");
    const { mouse } = desk.page;
    const moveTo = (x: number) => mouse.move(desk.at([x, 5]).x, desk.at([x, 5]).y);
    await desk.keys("5");
    await moveTo(5);
    await mouse.down();
    await moveTo(6);
    await desk.shows("0,0 3o5$5b2o!");
    await desk.keys("Space");
    await desk.reaches(1n);
    await moveTo(8);
    await mouse.up();
    await desk.shows("1,-1 o$o$o4$4b4o!");
  });

  test("a finger draws, a pinch does not, and a finger selects and moves", async ({ visit }) => {
    const desk = await Desk.open(visit, EMPTY, PHONE);
    await desk.touch([
      [-5, 0],
      [0, 0],
      [4, 0],
    ]);
    await desk.shows("-5,0 10o!");
    await desk.touch(
      [
        [-2, 3],
        [-4, 3],
        [-6, 3],
      ],
      [
        [2, 3],
        [4, 3],
        [6, 3],
      ],
    );
    expect(await desk.cells()).toBe("-5,0 10o!");
    await desk.look(0n, 0n);
    await desk.choose("Tools", "tool-select");
    await desk.touch([
      [0, -3],
      [3, 0],
      [6, 3],
    ]);
    await desk.touch([
      [3, 0],
      [3, 2],
      [3, 4],
    ]);
    await desk.shows("-5,0 5o4$5b5o!");
    await desk.button("undo").tap();
    await desk.shows("-5,0 10o!");
  });

  test("the cell cursor draws, selects and stamps with keys alone, and says what is under it", async ({ visit }) => {
    const desk = await Desk.open(visit, EMPTY, CLIPBOARD);
    // The new population is announced soon afterwards, in the same place.
    const heard = await announcements(desk.page);
    await desk.keys("k", "d", "ArrowDown", "Shift+ArrowRight");
    await desk.shows("0,0 o$2o!");
    await expect.poll(heard).toContain("1, 1: alive");
    await desk.keys("F4", "Shift+ArrowLeft", "Control+x");
    await desk.shows("0,0 o!");
    await expect.poll(() => desk.clipboard()).toContain("2o!");
    await desk.keys("Control+v");
    await desk.button("end-paste").waitFor();
    await desk.keys("ArrowUp", "d", "Escape");
    await desk.shows("-1,-1 2o$bo!");
  });

  test("a label is added, edited and undone, and markup in it stays text", async ({ visit }) => {
    const desk = await Desk.open(visit, GLIDER);
    const labels = () => desk.page.evaluate(async () => JSON.parse(await universe.export("snapshot")).labels);
    await desk.choose("More tools", "tool-label");
    await desk.drag([1, 0]);
    await desk.submit({ text: "<b>nose</b>" });
    await desk.page.getByText("<b>nose</b>").waitFor();
    await desk.drag([1, -1]);
    await desk.page.getByRole("button", { name: "Remove" }).click();
    await expect.poll(labels).toEqual([]);
    await desk.button("undo").click();
    await expect.poll(labels).toEqual([{ x: "1", y: "0", text: "<b>nose</b>" }]);
  });
});

describe("selections", () => {
  test("a selection is resized, moved over other cells, nudged, and follows an undo", async ({ visit }) => {
    const desk = await Desk.open(visit, "2o3bo!");
    await desk.keys("F4");
    await desk.drag([-2, -2], [0, 2]);
    await desk.drag([0.6, 0], [1.6, 0]);
    await desk.drag([0, 0], [5, 0], [7, 0]);
    await desk.shows("5,0 ob2o!");
    await desk.keys("Alt+ArrowDown");
    await desk.shows("5,0 o$2b2o!");
    await desk.keys("Control+z", "Control+z", "Delete");
    await desk.shows("5,0 o!");
  });

  test("flips, turns, shrinking, inverting and clearing outside", async ({ visit }) => {
    const desk = await Desk.open(visit, "3o$o$o5$9bo!");
    await desk.keys("F4");
    await desk.drag([-3, -2], [4, 4]);
    await desk.keys("Shift+Delete", "Shift+A", "x");
    await desk.shows("0,0 3o$2bo$2bo!");
    await desk.keys("y");
    await desk.shows("0,0 2bo$2bo$3o!");
    await desk.keys(">");
    await desk.shows("0,0 o$o$3o!");
    await desk.keys("<", "<");
    await desk.choose("More", "invert");
    await desk.shows("0,1 2o$2o!");
  });

  test("the inside and the outside advance apart, and a hopeless advance stops on Esc", async ({ visit }) => {
    const desk = await Desk.open(visit, "$3o7b3o!");
    await desk.keys("F4");
    await desk.drag([-1, 0], [3, 2]);
    await desk.keys("Control+Space");
    await desk.shows("1,0 o$o8b3o$o!");
    await desk.keys("Shift+Space");
    await desk.shows("1,0 o9bo$o9bo$o9bo!");
    expect(await desk.stat("generation")).toBe(0n);

    await desk.page.evaluate(() => universe.load("x = 2, y = 2, rule = B2/S\n2o$o!"));
    await desk.button("deselect").waitFor({ state: "detached" });
    await desk.selectAll();
    await desk.choose("More", "advance-by");
    await desk.submit({ count: "2^40" });
    await desk.page.getByRole("progressbar").waitFor();
    await desk.keys("Escape");
    await desk.shows("0,0 2o$o!");
  });

  test("a trillion cells, 2^70 from the origin, are filled, turned, drawn on and undone", async ({ visit }) => {
    const far = 2n ** 70n;
    const desk = await Desk.open(visit, `#CXRLE Pos=${far},${-far}\nx = 0, y = 0\no999999$999999bo!`);
    await desk.selectAll();
    await desk.keys("Shift+S");
    await desk.answer({ density: "50" });
    await expect.poll(() => desk.page.textContent("dialog .problem")).toMatch(/1000000 × 1000000.*limit/);
    await desk.submit({ density: "100" });
    await desk.keys(">", "Alt+ArrowLeft", "F2");
    await expect.poll(() => desk.stat("bounds")).toMatchObject({ x: far - 1n, y: -far });
    await desk.look(far, -far);
    await desk.drag([2, 2]);
    await expect.poll(() => desk.stat("population")).toBe(10n ** 12n - 1n);
    await desk.keys("Control+z", "Control+z", "Control+z");
    await expect.poll(() => desk.stat("population")).toBe(2n);
  });

  test("Backspace, a Mac's delete key, clears a selection, and steps back only without one", async ({ visit }) => {
    const desk = await Desk.open(visit, GLIDER);
    await desk.keys("Space", "Space", "Control+a", "Backspace");
    await desk.shows("");
    await desk.reaches(2n);
    await desk.keys("Escape", "Control+z", "Backspace");
    await desk.reaches(1n);
  });

  test("a selection carries what it was made round, and never what it has only passed over", async ({ visit }) => {
    const desk = await Desk.open(visit, "o4bo!", CLIPBOARD);
    await desk.keys("F4");
    await desk.drag([-2, -2], [2, 2]);
    await desk.drag([0, 0], [4, 0]);
    await desk.shows("4,0 2o!");
    await desk.keys("Alt+ArrowDown", "Control+z", "Control+x");
    await desk.shows("5,0 o!");
    await expect.poll(() => desk.clipboard()).toMatch(/\no!/);

    await desk.keys("Control+z", "Escape");
    await desk.shows("4,0 2o!");
    await desk.drag([2, -2], [6, 2]);
    await desk.drag([4, 0], [4, 5]);
    await desk.shows("4,5 2o!");
  });

  test("a selection keeps up with a drag that is over before the worker has answered", async ({ visit }) => {
    const desk = await Desk.open(visit, "o8bo!");
    await desk.keys("F4");
    await desk.drag([-2, -2], [2, 2]);
    await desk.page.evaluate(
      ([from, to]) => {
        const canvas = universe.shadowRoot.elementFromPoint(from.x, from.y);
        const mouse = { bubbles: true, composed: true, pointerId: 1, pointerType: "mouse", isPrimary: true };
        const send = (type, { x, y }, buttons) =>
          canvas.dispatchEvent(new PointerEvent(type, { ...mouse, clientX: x, clientY: y, buttons }));
        send("pointerdown", from, 1);
        send("pointermove", to, 1);
        send("pointerup", to, 0);
      },
      [desk.at([0, 0]), desk.at([4, 0])],
    );
    await desk.shows("4,0 o4bo!");
    await desk.keys("Delete");
    await desk.shows("9,0 o!");
  });

  test("a drag moves nothing in a work that began while the pointer was down", async ({ visit }) => {
    const desk = await Desk.open(visit, "3o$3o$3o!");
    await desk.selectAll();
    const { mouse } = desk.page;
    await mouse.move(desk.at([1, 1]).x, desk.at([1, 1]).y);
    await mouse.down();
    await desk.page.evaluate(() => universe.load("2o$2o!"));
    await mouse.move(desk.at([9, 9]).x, desk.at([9, 9]).y);
    await mouse.up();
    expect(await desk.cells()).toBe("0,0 2o$2o!");
  });

  test("cells that are nudged or stamped over a grid's edge are counted, and offered back", async ({ visit }) => {
    const desk = await Desk.open(visit, "#CXRLE Pos=2,0\nx = 3, y = 1, rule = B3/S23:P10,10\n3o!", CLIPBOARD);
    const takeBack = () => desk.page.locator(".toast.warning").getByRole("button", { name: "Undo" }).click();
    await desk.keys("Control+a", "Alt+ArrowRight");
    await expectToast(desk.page, "One cell fell outside the grid");
    await takeBack();
    await desk.shows("2,0 3o!");
    await paste(desk.page, "5o!");
    await desk.button("end-paste").waitFor();
    await desk.drag([4, 3]);
    await expectToast(desk.page, "2 cells fell outside the grid");
    await takeBack();
    await desk.shows("2,0 3o!");
  });

  test("a selection ends when another pattern is opened", async ({ visit }) => {
    const desk = await Desk.open(visit, GLIDER);
    await desk.selectAll();
    await drop(desk.page, "blinker.rle", "3o!");
    await desk.button("deselect").waitFor({ state: "detached" });
    await desk.keys("Delete");
    expect(await desk.cells()).toBe("0,0 3o!");
  });

  test("a soup takes one click, and its seed gives it again", async ({ visit }) => {
    const desk = await Desk.open(visit);
    await desk.button("new-soup").click();
    await expect.poll(() => desk.stat("population")).toBeGreaterThan(5000n);
    const soup = await desk.cells();
    expect(await desk.page.evaluate(() => universe.export("rle"))).toMatch(/#N Random soup\n#C .*37.5%, seed \d+/);
    await desk.keys("Control+z");
    await desk.shows("");
    await desk.keys("Shift+S");
    await desk.submit({});
    await desk.shows(soup);
  });
});

describe("the clipboard", () => {
  test("cutting everything far from the origin leaves nothing, and the glider as RLE", async ({ visit }) => {
    const desk = await Desk.open(visit, `#CXRLE Pos=-50,70\nx = 3, y = 3\n${GLIDER}`, CLIPBOARD);
    await desk.keys("Control+a", "Control+x");
    await desk.shows("");
    await expect.poll(() => desk.clipboard()).toBe(`x = 3, y = 3, rule = B3/S23\n${GLIDER}\n`);
  });

  test("a paste floats, turns, and stamps in each mode", async ({ visit }) => {
    const desk = await Desk.open(visit, "3o$3o$3o!", CLIPBOARD);
    await paste(desk.page, "3o$o$o!");
    await desk.keys(">");
    await desk.drag([5, 1]);
    await desk.shows("0,0 3ob3o$3o3bo$3o3bo!");
    await desk.keys("Shift+M");
    await desk.drag([1, 1]);
    await desk.shows("0,0 3ob3o$2bo3bo$2bo3bo!");
    await desk.keys("Shift+M", "x");
    await desk.drag([5, 1]);
    await desk.keys("Escape");
    await desk.shows("0,0 3o$2bobobo$2bobobo!");
    await desk.button("end-paste").waitFor({ state: "detached" });
  });

  test("text that names no rule keeps the one in force, and a pattern for another rule says so", async ({ visit }) => {
    const desk = await Desk.open(visit, "x = 0, y = 0, rule = B36/S23\n!", CLIPBOARD);
    await paste(desk.page, GLIDER);
    await expectStats(desk.page, { population: 5n, rule: "B36/S23" });
    await paste(desk.page, "x = 3, y = 1, rule = B36/S23:T20,20\n3o!");
    await desk.button("end-paste").waitFor();
    expect(await desk.page.locator(".toast").count()).toBe(0);
    await paste(desk.page, "x = 3, y = 1, rule = B3/S23\n3o!");
    await expectToast(desk.page, "for the rule B3/S23, and may behave differently in B36/S23");
    await desk.page.getByRole("button", { name: "Use its rule" }).click();
    await expectStats(desk.page, { population: 5n, rule: "B3/S23" });
  });

  test("a copy that is too large for the clipboard says so, and still pastes here", async ({ visit }) => {
    const desk = await Desk.open(visit, EMPTY, CLIPBOARD);
    await desk.keys("Shift+S");
    await desk.submit({ width: "3500", height: "3500" });
    const population = await desk.stat("population");
    await desk.keys("Control+a", "Control+x");
    await expectToast(desk.page, "too many for the clipboard");
    await expectStats(desk.page, { population: 0n });
    expect(await desk.clipboard()).toContain("pasted in this Boundless tab");
    await desk.keys("Control+v");
    await desk.button("end-paste").waitFor();
    await desk.keys("d");
    await expectStats(desk.page, { population });
  });

  test("the floating cells are drawn under the pointer", async ({ visit }) => {
    const desk = await Desk.open(visit, "o!", CLIPBOARD);
    await paste(desk.page, "3o$3o$3o!");
    await desk.button("end-paste").waitFor();
    const picture = (x: number) => desk.page.screenshot({ clip: { ...desk.at([x, 5]), width: 2, height: 2 } });
    const blank = await picture(-8);
    await desk.page.mouse.move(desk.at([8, 5]).x, desk.at([8, 5]).y);
    await expect.poll(() => picture(8)).not.toEqual(blank);
  });

  test("an error page pasted over a drawing gets a message, and a paste into a field stays there", async ({
    visit,
  }) => {
    const desk = await Desk.open(visit, GLIDER, CLIPBOARD);
    await paste(desk.page, "<!DOCTYPE html><html><body>404 Not Found</body></html>");
    await expect.poll(() => desk.page.textContent(".toast.error")).toContain("Could not paste");
    await desk.keys("g");
    await paste(desk.page, "3o!");
    await expect.poll(() => desk.page.inputValue("dialog input")).toBe("3o!");
    expect([await desk.cells(), await desk.button("end-paste").count()]).toEqual([`0,0 ${GLIDER}`, 0]);
  });

  test("where the clipboard is denied the text is shown, and a finger can still paste it", async ({ visit }) => {
    const deny = () => Object.defineProperty(navigator, "clipboard", { value: undefined });
    const desk = await Desk.open(visit, GLIDER, { ...PHONE, prepare: (page) => page.addInitScript(deny) });
    await desk.choose("Tools", "select-all");
    await desk.button("cut").tap();
    expect(await desk.page.inputValue("dialog textarea")).toContain(GLIDER);
    await desk.keys("Escape");
    await desk.choose("Tools", "paste");
    await desk.button("end-paste").waitFor();
    await desk.touch([
      [0, 0],
      [3, -3],
      [6, -6],
    ]);
    expect(await desk.cells()).toBe("");
    await desk.button("stamp").tap();
    await desk.shows(`5,-7 ${GLIDER}`);
  });
});

test("axe-core finds nothing in the editor's bars, menus and dialogs", async ({ visit }) => {
  const desk = await Desk.open(visit, GLIDER, { reducedMotion: "reduce" });
  await desk.page.evaluate(axe.source);
  const check = async (scope: string, shown: string) => {
    await desk.page.locator(shown).waitFor();
    const { violations } = await desk.page.evaluate((within) => window.axe.run(within), scope);
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  };
  await desk.keys("Space", "t", "k");
  await desk.selectAll();
  await desk.page.locator('summary[aria-label="More"]').click();
  await check(".bottom", ".flyout[open]");
  await desk.keys("Escape", "Shift+S");
  await check("dialog", "dialog");
  await desk.keys("Escape");
  await paste(desk.page, GLIDER);
  await check(".bottom", ".paste-mode");
});
