// The codes and the words of an element's errors.

import type { Page } from "playwright-core";
import { embed, GLIDER, population } from "../support/embed.ts";
import { expect, test } from "../support/harness.ts";

/** What a method rejects with. */
const refusal = (page: Page, method: string, argument: unknown) =>
  page.evaluate(
    ([method, argument]) => life[method](argument).catch(({ name, code, message }) => ({ name, code, message })),
    [method, argument],
  );

/** What the `error` event says after an attribute is set. */
const complaint = (page: Page, name: string, value: string) =>
  page.evaluate(
    ([name, value]) =>
      new Promise((resolve) => {
        life.addEventListener("error", ({ error, message }) => resolve({ code: error.code, message }));
        life.setAttribute(name, value);
      }),
    [name, value],
  );

test("every rejection has a code, and changes nothing", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", GLIDER);
  for (const [method, argument, name, code] of [
    ["load", "", "Error", "empty-file"],
    ["load", "x = 1, y = 1, rule = B9/S\no!", "Error", "invalid-rule"],
    ["load", "{}", "Error", "not-a-snapshot"],
    ["load", 7, "TypeError", "invalid-source"],
    ["step", -1, "RangeError", "negative-count"],
    ["goTo", 0.5, "TypeError", "not-a-whole-number"],
    ["goTo", 2n ** 1001n, "Error", "generation-limit"],
    ["export", "bogus", "Error", "unknown-format"],
  ]) {
    expect(await refusal(page, method, argument)).toMatchObject({ name, code });
  }
  const thrown = await page.evaluate(() => {
    try {
      life.view = { zoom: 0 };
    } catch ({ code, message }) {
      return { code, message };
    }
  });
  expect(thrown).toEqual({ code: "invalid-zoom", message: "The view's zoom must be a number above 0." });
  expect(await population(page)).toBe(5n);
});

test("an error event has a code, which for a pause is that of its cause", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, `rule="B12/S" engine="tile" max-memory="1" speed="max"`, "2o!");
  expect(await complaint(page, "autoplay", "")).toEqual({
    code: "memory-limit",
    message: "Paused: the pattern needs more than the memory limit of 1 MiB",
  });
  expect(await complaint(page, "src", "nothing.rle")).toMatchObject({ code: "missing-file" });
});

test("errors and warnings follow the element's language, and their codes do not", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, `lang="zh"`, GLIDER);
  const { warnings } = await page.evaluate(() => life.load("x = 1, y = 1\no!\nx = 1, y = 1\no!"));
  expect(warnings).toEqual(["第 3 行：从这里开始的其余细胞或第二个图案已被略去。"]);
  const message = "“B9/S”不是有效的规则：一个细胞最多有 8 个邻居。";
  expect(await complaint(page, "rule", "B9/S")).toEqual({ code: "invalid-rule", message });
  await page.getByRole("alert").getByText(message).waitFor();
  await page.evaluate(() => life.setAttribute("lang", "en"));
  await page.getByRole("alert").getByText("a cell has at most 8 neighbours").waitFor();
});

test("the words are fetched at the first error, and a code does not need them", async ({ visit, host, site }) => {
  const page = await embed({ visit, host, site }, "", GLIDER);
  const fetches = () => site.requests.filter((path) => path.includes("catalogue"));
  expect(fetches()).toEqual([]);
  expect(await refusal(page, "load", "")).toMatchObject({ message: "the file is empty" });
  expect(fetches()).toHaveLength(1);

  const offline = await embed({ visit, host, site }, "", GLIDER);
  await offline.route(/catalogue/, (route) => route.abort());
  expect(await refusal(offline, "load", "")).toMatchObject({
    code: "empty-file",
    message: "Something went wrong (empty-file), and the explanation could not be downloaded.",
  });
});
