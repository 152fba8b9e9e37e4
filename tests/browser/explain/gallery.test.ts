import { button, expectStats, expectText, GLIDER, openApp, pixelOf, stats } from "../support/app.ts";
import { expect, PHONE, test } from "../support/harness.ts";

const listed = (page) => page.locator("[data-pattern]").evaluateAll((rows) => rows.map((row) => row.dataset.pattern));

test("the gallery is searched by name, discoverer, period and category", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await button(page, "Library").click();
  await expect.poll(async () => (await listed(page)).length).toBeGreaterThanOrEqual(120);
  await expect.poll(() => page.locator(".specimen .picture:has([d^=M])").count()).toBe((await listed(page)).length);
  const glider = page.locator("[data-pattern=glider] .picture path").first();
  const cells = (await glider.getAttribute("d")).matchAll(/h(\d+)/g);
  expect([...cells].reduce((sum, [, length]) => sum + Number(length), 0)).toBe(5);

  const find = async (query, expected) => {
    await page.getByRole("searchbox").fill(query);
    await expect.poll(() => listed(page)).toEqual(expected);
  };
  await find("koks GALAXY", ["koks-galaxy"]);
  await find("rendell", ["turing-machine"]);
  await find("p15", ["pentadecathlon"]);
  await find("脉冲星", ["pulsar"]);
  await find("die hard", ["diehard"]);
  await find("rpentomino", ["r-pentomino", "r-pentomino-envelope"]);
  await find("zzz", []);
  await expectText(page, ".panel [role=status]", "No pattern matches");

  await page.getByRole("searchbox").fill("gosper");
  await button(page, "Puffers and rakes").click();
  await expect.poll(() => listed(page)).toEqual(["puffer-1", "puffer-train"]);
  await expectText(page, "[data-pattern=puffer-1]", "c/2 orthogonal · period 128 · Bill Gosper, 1971");

  // A category that was chosen earlier does not hide what is searched for next.
  await page.getByRole("searchbox").fill("glider");
  await expect.poll(async () => (await listed(page))[0]).toBe("glider");
});

test("Down and Up go between the search field and its results", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await page.keyboard.press("l");
  await page.getByRole("searchbox").fill("pulsar");
  await expect.poll(async () => (await listed(page))[0]).toBe("pulsar");
  for (const key of ["ArrowDown", "ArrowUp"]) await page.keyboard.press(key);
  expect(await page.locator(".finder input:focus").count()).toBe(1);
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expectStats(page, { population: 48n });
});

test("a big pattern is downloaded only when it is opened", async ({ visit }) => {
  const asked = [];
  const prepare = async (page) => page.on("request", (request) => asked.push(request.url()));
  const page = await openApp(visit, GLIDER, { prepare });
  await page.keyboard.press("l");
  const machine = page.locator("[data-pattern=turing-machine] .specimen");
  await machine.waitFor();
  expect(asked.join()).not.toContain("turing");
  await machine.click();
  await expectStats(page, { bounds: { width: 1714n, height: 1647n } });
  expect(asked.join()).toContain("turing");
  await expectText(page, ".identity", "Turing machine");
});

test("a pattern is stamped into the universe, as often as wanted", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await page.locator("#universe").evaluate((life) => Object.assign(life, { view: { x: 0n, y: 0n, zoom: 12 } }));
  await page.keyboard.press("l");
  await button(page, "Stamp Beehive into the universe").click();
  await page.locator(".panel").waitFor({ state: "detached" });
  for (const x of [-15, 15]) await page.mouse.click(...(await pixelOf(page, x, -10)));
  await expectStats(page, { population: 17n });
});

test("on a phone, in Chinese, opening a pattern shows it", async ({ visit }) => {
  const page = await openApp(visit, GLIDER, { ...PHONE, locale: "zh-CN" });
  await button(page, "图案库").tap();
  await button(page, "其他规则").tap();
  await page.getByRole("button", { name: /^HighLife 复制子/ }).tap();
  await expectStats(page, { rule: "B36/S23", population: 12n });
  expect(await page.locator(".panel").count()).toBe(0);
  expect((await stats(page)).generation).toBe(0n);
});
