// Random keys, buttons, drags, wheels, pastes and form entries. The harness fails the test on any uncaught error.
// A short run is the default. For the full one, set MONKEY_ACTIONS=10000; MONKEY_SEED tries another sequence.

import { GLIDER, openApp, ready } from "./support/app.ts";
import { seeded } from "./support/embed.ts";
import { expect, test } from "./support/harness.ts";

const ACTIONS = Number(process.env.MONKEY_ACTIONS ?? 2000);
const ACTIONS_A_ROUND = 100;
const MEMORY_MIB = 64;

/** Runs in the page. Events are made there, because thousands of trips through the driver would take minutes. */
async function play(actions: number[][]) {
  const keys = [
    ..."bxy<>[]fkd1234567tgirqwc+-\\",
    ...["Enter", " ", " ", "Escape", "Escape", "Delete", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"],
    ...[
      "ctrl z",
      "ctrl z",
      "ctrl shift z",
      "ctrl a",
      "ctrl c",
      "ctrl x",
      "ctrl k",
      "ctrl  ",
      "shift  ",
      "shift Delete",
    ],
    ...[
      "shift M",
      "shift H",
      "shift S",
      "shift B",
      "shift Enter",
      "shift A",
      "shift ArrowRight",
      "alt ArrowUp",
      "alt shift ArrowLeft",
    ],
  ];
  const texts = [
    "bo$2bo$3o!",
    "x = 3, y = 3, rule = B36/S23:T40,30\n3o$o!",
    "#CXRLE Pos=99999999999999999999999,5\nx = 3, y = 1\n3o!",
    "x = 3, y = 2, rule = WireWorld\nABC$3C!",
    "<html>",
    "{}",
  ];
  const entries = [
    "0",
    "7",
    "50",
    "300",
    "-3",
    "2^40",
    "1e999",
    "",
    "<b>",
    "B2/S",
    "B017/S1",
    "B3/S23:K20*,20",
    "23/3",
    "345/2/4H",
  ];
  const pick = (items, roll) => items[roll % items.length];
  const options = { bubbles: true, composed: true, cancelable: true };
  const canvas =
    universe.shadowRoot.elementFromPoint(5, innerHeight / 2) ?? universe.shadowRoot.querySelector("canvas");

  for (const [index, [kind, a, b, c, d]] of actions.entries()) {
    const dialog = document.querySelector("dialog[open]");
    const all = (selector) =>
      [...(dialog ?? document).querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const at = (x, y) => ({ ...options, clientX: x % innerWidth, clientY: y % innerHeight });
    if (kind % 100 < (dialog ? 35 : 20)) {
      pick(all("button, summary, [type=checkbox], [type=radio], [role=option]"), a)?.click();
    } else if (kind % 100 < (dialog ? 70 : 25)) {
      const field = pick(all("input:not([type=checkbox], [type=radio], [type=file])"), a);
      if (field) field.value = field.type === "range" ? b % (Number(field.max) + 1) : pick(entries, b);
      for (const type of ["input", "change"]) field?.dispatchEvent(new Event(type, options));
      field?.form?.requestSubmit();
    } else if (dialog) {
      dialog.close();
    } else if (kind % 100 < 45) {
      const pointer = { pointerId: 1, pointerType: "mouse", isPrimary: true, buttons: 1 };
      canvas.dispatchEvent(new PointerEvent("pointerdown", { ...pointer, ...at(a, b) }));
      canvas.dispatchEvent(new PointerEvent("pointermove", { ...pointer, ...at(c, d) }));
      canvas.dispatchEvent(new PointerEvent("pointerup", { ...pointer, ...at(c, d), buttons: 0 }));
    } else if (kind % 100 < 49) {
      canvas.dispatchEvent(new WheelEvent("wheel", { ...at(a, b), deltaY: (c % 1200) - 600 }));
    } else if (kind % 100 < 52) {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pick(texts, a));
      universe.dispatchEvent(new ClipboardEvent("paste", { ...options, clipboardData }));
    } else {
      const [, ctrlKey, altKey, shiftKey, key] = /^(ctrl )?(alt )?(shift )?(.+)$/.exec(pick(keys, a));
      universe.dispatchEvent(new KeyboardEvent("keydown", { ...options, key, ctrlKey, altKey, shiftKey }));
      universe.dispatchEvent(new KeyboardEvent("keyup", { ...options, key }));
    }
    if (index % 5 === 0) await new Promise((resolve) => setTimeout(resolve));
  }
}

test("random actions leave a page that works, within its memory", { timeout: 900_000 }, async ({ visit }) => {
  const random = seeded(Number(process.env.MONKEY_SEED ?? 1));
  const page = await openApp(visit, GLIDER, {
    permissions: ["clipboard-read", "clipboard-write"],
    acceptDownloads: false,
  });
  const panics: string[] = [];
  page.on("console", (message) => message.text().includes("panicked") && panics.push(message.text()));
  page.on("filechooser", () => {});
  const life = page.locator("#universe");
  // The page's own settings would put the limit back, so it is set among them.
  await page.evaluate((mib) => localStorage.setItem("boundless.1.memory", `${mib}`), MEMORY_MIB);
  await page.reload();
  await ready(page);

  for (let round = 0; round < ACTIONS / ACTIONS_A_ROUND; round++) {
    const actions = Array.from({ length: ACTIONS_A_ROUND }, () => Array.from({ length: 5 }, () => random(1e6)));
    await page.evaluate(play, actions);
    // Hopeless jumps may still be waiting their turn, and each needs a pause of its own.
    const memory = await life.evaluate(async (element) => {
      const timer = setInterval(() => element.pause(), 50);
      return (await element.stats().finally(() => clearInterval(timer))).memoryBytes;
    });
    expect(memory, `round ${round}`).toBeLessThanOrEqual(MEMORY_MIB << 20);
    expect(panics, `round ${round}`).toEqual([]);
  }

  await page.evaluate(() => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  });
  await page.locator("dialog").first().waitFor({ state: "detached" });
  // Calls that are made together run together, so nothing that the monkey began can come between them.
  const [, , , last] = await life.evaluate(
    (element, text) => Promise.all([element.pause(), element.load(text), element.step(4), element.stats()]),
    GLIDER,
  );
  expect(last).toMatchObject({ generation: 4n, population: 5n, bounds: { x: 1n, y: 1n } });
});
