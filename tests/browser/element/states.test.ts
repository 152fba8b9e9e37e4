// Rules with states in the element: the switch for marks, rule files, the methods for cells, and the move to a larger worker.

import { readFileSync } from "node:fs";
import { ready } from "../support/app.ts";
import { embed, embedPage, GLIDER, GUN, generation, spot, stats } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";
import { CLOCK, COUNTER, COUNTERS, coloursAt, isQuickBuild, states } from "../support/states.ts";

const LINKS = JSON.parse(readFileSync("tests/browser/element/samples/links.json", "utf8"));
const MARKED = "x = 3, y = 1, rule = LifeHistory\nACE!";
const inspect = (frame) =>
  frame.evaluate(async () => {
    const life = document.querySelector("boundless-life");
    const cells = await life?.cells?.();
    return cells && `${(await life.stats()).rule} ${Array.from(cells, ({ state }) => state).join("")}`;
  });

test("marks are dropped, as they always were, unless the attribute keeps them", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", MARKED);
  expect((await stats(page)).rule).toBe("B3/S23");
  expect((await page.evaluate((text) => life.load(text), MARKED)).warnings).toEqual([expect.stringContaining("marks")]);
  await page.evaluate(() => life.setAttribute("pattern", "glider-trail"));
  expect((await stats(page)).rule).toBe("LifeHistory");
  await page.evaluate((text) => life.load(text), MARKED);
  expect((await stats(page)).rule).toBe("B3/S23");
  await page.evaluate(() => {
    life.removeAttribute("pattern");
    life.setAttribute("marks", "");
  });
  expect(await inspect(page)).toBe("LifeHistory 135");
  await page.evaluate(() => life.step());
  expect(await inspect(page)).toBe("LifeHistory 12341");
  expect((await stats(page)).population).toBe(3n);

  for (const address of [`embed.html?marks&text=${encodeURIComponent(MARKED)}`, ...LINKS.marked]) {
    await expect.poll(inspect.bind(null, await visit(address))).toBe("LifeHistory 135");
  }
});

test("scripts read, write and paste cells in any rule, in the order of their calls", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", "xq4_153");
  expect((await stats(page)).population).toBe(5n);
  const far = 2n ** 70n;
  const answers = await page.evaluate(
    ([file, far]) =>
      Promise.all([
        life.addRule(file),
        life.load("#CXRLE Pos=0,0\nx = 1, y = 1, rule = Counter\nA!"),
        life.setState(far, -1, 3),
        life.paste("x = 2, y = 1, rule = Counter\nAB!", { x: 5, y: 5, transform: "clockwise", advance: 1 }),
        life.step(),
        life.state(0, 0),
        life.get(far, -1),
        life.cells({ x: far, y: -5, width: 9, height: 9 }).then((cells) => [...cells]),
        life.set(far, -1, false),
        ...[4, 256, -1, 0.5].map((state) => life.setState(0, 0, state).catch(({ code }) => code)),
        life.paste("o!", { mode: "bogus" }).catch(({ code }) => code),
      ]),
    [COUNTER, far],
  );
  expect(answers[0]).toBe("Counter");
  expect(answers.slice(5, 8)).toEqual([2, true, [{ x: far, y: -1n, state: 1 }]]);
  expect(answers.slice(9)).toEqual([
    "no-such-state",
    "no-such-state",
    "negative-count",
    "not-a-whole-number",
    "unknown-value",
  ]);
  expect(await states(page)).toEqual(["0,0:2", "5,5:3", "5,6:1"]);
});

test("a missing rule comes from the folder of rules, under the documented policy, or else is named", async ({
  visit,
  host,
  site,
}) => {
  const { origin } = new URL(site.url);
  const policy = `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; worker-src blob:; connect-src ${origin} 'self'`;
  const [table, colours] = COUNTER.split(/(?=@COLORS)/);
  const files = {
    "/rules/Counter-2.rule": table.replace("Counter", "Counter-2"),
    "/rules/Counter-shared.rule": `@RULE Counter-shared\n${colours}`,
    "/rules/Broken.rule": "@RULE Broken\n@TABLE\nn_states:many",
  };
  const tag = `<boundless-life id="life" rules="rules" controls="none">${COUNTERS.replace("Counter", "Counter-2")}</boundless-life>`;
  const page = await embedPage({ visit, host, site }, tag, { files, headers: { "Content-Security-Policy": policy } });
  // The snapshot's request waits on the page for the load, which waits for the rule.
  expect(await page.evaluate(() => life.export("snapshot"))).toContain("@RULE Counter-2");
  expect(await inspect(page)).toBe("Counter-2 123");
  const { width, height } = await page.locator("boundless-life").boundingBox();
  await expect.poll(() => coloursAt(page, [{ x: width / 2 - 24, y: height / 2 }])).toEqual([[200, 0, 0]]);
  const refusal = (rule) =>
    page.evaluate(
      (rule) => life.load(`x = 1, y = 1, rule = ${rule}\nA!`).catch(({ code, message }) => `${code} ${message}`),
      rule,
    );
  expect(await refusal("Absent")).toMatch(/^unknown-rule .*Absent/);
  expect(await refusal("Broken")).toMatch(/^invalid-rule-file /);
  await page.route(/Cut\.rule/, (route) => route.abort());
  expect(await refusal("Cut")).toMatch(/^unreachable-file .*rules\/Cut\.rule/);
  expect(await inspect(page)).toBe("Counter-2 123");
});

test("the move to the larger worker keeps undo, redo, reset and the order of calls", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", GLIDER);
  const trace = await page.evaluate(async (clock) => {
    const trace = [];
    const note = () =>
      life.stats().then(({ rule, generation, population }) => trace.push(`${rule} ${generation} ${population}`));
    life.step(4);
    life.setState(50, 50, 1);
    life.load("3o!");
    life.undo();
    life.cells();
    for (const move of ["redo", "undo", "undo", "undo", "undo", "redo", "redo", "reset"])
      Promise.all([life[move](), note()]);
    life.load(clock);
    life.step(7);
    await note();
    return trace;
  }, CLOCK);
  expect(trace.map((each) => each.replace("B3/S23 ", ""))).toEqual([
    "0 3",
    "4 6",
    "4 5",
    "0 5",
    "0 0",
    "0 5",
    "4 5",
    "0 5",
    "WireWorld 7 13",
  ]);
  await expect.poll(() => page.workers().length).toBe(1);
});

test("play carries on through the move, and a pause during it still stops the steps before", async ({
  visit,
  host,
  site,
}) => {
  const playing = await embed({ visit, host, site }, `autoplay speed="60"`, GUN);
  await expect.poll(() => generation(playing)).toBeGreaterThan(0n);
  await playing.evaluate(() => life.paste("2o$2o!", { x: -50, y: -50 }));
  const moved = await generation(playing);
  await expect.poll(() => generation(playing)).toBeGreaterThan(moved);
  expect(await playing.evaluate(() => life.get(-50, -50))).toBe(true);

  const paused = await embed({ visit, host, site }, "", GLIDER);
  const reached = await paused.evaluate((clock) => {
    life.load(clock);
    return Promise.all([life.step(100), life.pause(), life.step(3)]);
  }, CLOCK);
  expect(reached).toEqual([0n, undefined, 3n]);
});

test("without the larger module only the call that needs it fails, and the next tries again (needs a full build)", async ({
  visit,
  host,
  site,
  skip,
}) => {
  const page = await embed({ visit, host, site }, "", GLIDER);
  skip(isQuickBuild(site));
  await page.route(/boundless_bg/, (route) => route.abort());
  const attempt = (clock) => Promise.all([life.load(clock).catch(({ code }) => code), life.step(4)]);
  expect(await page.evaluate(attempt, CLOCK)).toEqual(["engine-unreachable", 4n]);
  expect((await stats(page)).population).toBe(5n);
  await page.unrouteAll();
  expect(await page.evaluate(attempt, CLOCK)).toEqual([{ warnings: [] }, 4n]);
});

test("the pencil draws and erases state 1, and a new worker has the states and the added rules", async ({
  visit,
  host,
  site,
}) => {
  const before = () => {
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        this.addEventListener("message", ({ data }) => {
          window.checkpoint = data.findLast(({ type }) => type === "checkpoint")?.source ?? window.checkpoint;
        });
      }
    };
  };
  const page = await embed({ visit, host, site }, "editable", "", { before });
  await page.evaluate(
    async ([file, text]) => {
      await Promise.all([life.addRule(file), life.addRule(file.replace("Counter", "Spare")), life.load(text)]);
      life.view = { x: 0, y: 0, zoom: 20 };
    },
    [COUNTER, `#CXRLE Pos=0,0\n${COUNTERS}`],
  );
  for (const x of [0, 2, 4, 5]) await page.mouse.click(...Object.values(await spot(page, x, 0)));
  const drawn = ["1,0:2", "2,0:1", "4,0:1", "5,0:1"];
  expect(await states(page)).toEqual(drawn);
  await expect.poll(() => page.evaluate(() => window.checkpoint)).toMatch(/"population": ?"4"/);
  await expect.poll(() => page.workers().length).toBe(1);
  await page.workers()[0].evaluate(() => void setTimeout(() => self.noSuchFunction()));
  await page.getByRole("alert").getByText("restarted from its last checkpoint").waitFor();
  expect(await states(page)).toEqual(drawn);
  await page.evaluate(() => life.load("x = 1, y = 1, rule = Spare\nC!"));
  expect(await inspect(page)).toBe("Spare 3");
});

test("Open in Boundless carries the states and the rule's text, and such links stay readable", async ({
  visit,
  host,
  site,
}) => {
  const page = await embed({ visit, host, site }, `controls="minimal"`, `${COUNTERS}\n${COUNTER}`);
  const opening = page.context().waitForEvent("page");
  await page.getByRole("button", { name: "Open in Boundless" }).click();
  const app = await ready(await opening);
  await expect.poll(() => inspect(app)).toBe("Counter 123");
  await expect.poll(inspect.bind(null, await visit(LINKS.table))).toBe("Counter 123");
});

test("a long-range rule's engine has one of the two released names", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, 'pattern="bosco"', "");
  await page.evaluate(() => life.step(1));
  expect(await stats(page)).toMatchObject({ generation: 1n, engine: "tile" });
});
