import { gunzipSync, gzipSync } from "node:zlib";
import {
  BLINKER,
  button,
  downloaded,
  drop,
  expectStats,
  expectText,
  expectToast,
  fromMenu,
  GLIDER,
  load,
  openApp,
  paste,
  stats,
} from "../support/app.ts";
import { expect, test } from "../support/harness.ts";

test("a file opens by button, and a gzipped one by drop, whatever they are called", async ({ visit }) => {
  const page = await openApp(visit, BLINKER);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open a file…").click()]);
  await chooser.setFiles({ name: "glider.txt", mimeType: "text/plain", buffer: Buffer.from(GLIDER) });
  await expectStats(page, { population: 5n });
  await expect.poll(() => page.title()).toBe("glider.txt · Boundless");
  await page.keyboard.press("ControlOrMeta+Z");
  await expectStats(page, { population: 3n });
  await expect.poll(() => page.title()).toBe("Boundless");
  await drop(page, "block.bin", gzipSync("!Name: Block\nOO\nOO\n"));
  await expectStats(page, { population: 4n });
  await expect.poll(() => page.title()).toBe("Block · Boundless");
  await chooser.setFiles({ name: "linux.rle", mimeType: "image/rle", buffer: Buffer.from(GLIDER) });
  await expectStats(page, { population: 5n });
});

test("text pasted on the opening page opens as a pattern", async ({ visit }) => {
  const page = await openApp(visit);
  await paste(page, `    x = 3, y = 3, rule = B36/S23\n    ${GLIDER}`);
  await expectStats(page, { population: 5n, rule: "B36/S23" });
});

test("text that comes with a picture of itself, as from Word, opens as text", async ({ visit }) => {
  const page = await openApp(visit);
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    clipboardData.items.add(new File([Uint8Array.of(137, 80, 78, 71, 0, 0)], "image.png", { type: "image/png" }));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, GLIDER);
  await expectStats(page, { population: 5n });
});

test("an unreadable file gives its name and line, and changes nothing", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  const before = await stats(page);
  await drop(page, "broken.mc", "[M2] (golly 2.0)\n#R B3/S23\n4 7 0 0 0\n");
  await expectToast(page, /broken\.mc.*line 3/is);
  expect(await stats(page)).toMatchObject({ population: before.population, bounds: before.bounds });
});

test("an HTML error page pasted over a drawing gives a message, and the drawing stays", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await paste(
    page,
    "<!DOCTYPE html>\n<html><head><title>404 Not Found</title></head><body><h1>Not Found</h1></body></html>",
  );
  await page.locator(".toast.error").waitFor();
  await expectStats(page, { population: 5n });
});

test("what the reader dropped is shown as a warning", async ({ visit }) => {
  const page = await openApp(visit, BLINKER);
  await drop(page, "wide.rle", "x = 9, y = 1, rule = B3/S23:P5,5\n9o!\n");
  await page.locator(".toast.warning").waitFor();
  await expectStats(page, { population: 5n });
});

test("name, author and comments show as text, can be edited, and are exported", async ({ visit }) => {
  const page = await openApp(visit, `#N <img src=x onerror=alert(1)>\n#O Someone\n#C <b>one</b>\n#C two\n${GLIDER}`);
  await button(page, "<img src=x onerror=alert(1)>").click();
  expect(await page.getByLabel("Comments").inputValue()).toBe("<b>one</b>\ntwo");
  expect(await page.locator("#chrome img").count()).toBe(0);
  await page.getByRole("textbox", { name: "Name" }).fill("My glider");
  await page.getByLabel("Author").fill("Me");
  await page.getByLabel("Comments").fill("first\nsecond");
  await page.keyboard.press("Escape");
  await fromMenu(page, "Export");
  const { name, bytes } = await downloaded(page, () => button(page, "Download").click());
  expect(name).toBe("my-glider.rle");
  expect(bytes.toString()).toContain("#N My glider\n#O Me\n#C first\n#C second\n");
});

test("every format downloads, gzipped too, and opens again", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await page.keyboard.press("ControlOrMeta+S");
  await page.getByRole("switch", { name: /gzip/ }).check();
  const formats = {
    RLE: "rle",
    Macrocell: "mc",
    Snapshot: "json",
    Plaintext: "cells",
    "Life 1.05": "lif",
    "Life 1.06": "lif",
  };
  for (const [label, extension] of Object.entries(formats)) {
    await page.getByLabel("Format").selectOption({ label });
    const { name, bytes } = await downloaded(page, () => button(page, "Download").click());
    expect(name).toBe(`pattern.${extension}.gz`);
    await load(page, BLINKER);
    await load(page, gunzipSync(bytes).toString());
    await expectStats(page, { population: 5n, bounds: { width: 3n, height: 3n } });
  }
});

test("export copies to the clipboard", async ({ visit }) => {
  const page = await openApp(visit, GLIDER, { permissions: ["clipboard-read", "clipboard-write"] });
  await fromMenu(page, "Export");
  await button(page, "Copy as text").click();
  await expectToast(page, "Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(GLIDER);
});

test("where the clipboard is denied, the text is shown, selected", async ({ visit }) => {
  const page = await openApp(visit, GLIDER);
  await page.evaluate(() => {
    navigator.clipboard.write = navigator.clipboard.writeText = () =>
      Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await fromMenu(page, "Export");
  await button(page, "Copy as text").click();
  const text = page.getByRole("dialog").getByRole("textbox");
  expect(await text.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd))).toContain(GLIDER);
});

test("a file that is dropped during a hopeless jump opens", async ({ visit }) => {
  const page = await openApp(visit, "x = 4, y = 3, rule = B2/S\n2o$bo$3bo!");
  await page.locator("#universe").evaluate((life) => void life.step(10n ** 9n));
  await page.getByRole("progressbar").waitFor();
  await drop(page, "glider.rle", GLIDER);
  await expectStats(page, { population: 5n, generation: 0n });
});

test("an export that other programs would misread comes with a warning, in the page's language", async ({ visit }) => {
  const page = await openApp(visit, `x = 3, y = 3, rule = B36/S23\n${GLIDER}`, { locale: "zh-CN" });
  await fromMenu(page, "导出");
  await page.getByLabel("格式").selectOption("纯文本");
  await downloaded(page, () => button(page, "下载").click());
  await expectToast(page, "其他程序会忽略它");
});

test("a library pattern's name or an apgcode can be pasted, or typed as a command or a search", async ({ visit }) => {
  const page = await openApp(visit);
  await paste(page, " Gosper Glider Gun\n");
  await expectStats(page, { generation: 0n, population: 36n });
  await paste(page, "滑翔机");
  await page.locator("[data-action=open-paste]").click();
  await expectStats(page, { population: 5n });

  await page.keyboard.press("/");
  await page.getByRole("combobox").fill("pulsar");
  await page.getByRole("option", { name: "Open Pulsar" }).click();
  await expectStats(page, { population: 48n });
  await button(page, "Library").click();
  await page.getByRole("searchbox").fill("xs6_696");
  await expectText(page, ".panel", "Press Enter to open it");
  await page.keyboard.press("Enter");
  await expectStats(page, { population: 6n });
  await paste(page, "xs4_33");
  await page.locator("[data-action=open-paste]").click();
  await expectStats(page, { population: 4n });
});

test("Export points to macrocell for a pattern of millions of cells", async ({ visit }) => {
  const levels = Array.from({ length: 10 }, (_, at) => `${at + 4}${` ${at + 1}`.repeat(4)}`);
  const page = await openApp(visit, ["[M2]", "**$**$", ...levels, ""].join("\n"));
  await fromMenu(page, "Export");
  await expectText(page, ".panel", "macrocell is far smaller");
  await page.locator(".panel select").selectOption("Macrocell");
  await page.getByText("macrocell is far smaller").waitFor({ state: "detached" });
});
