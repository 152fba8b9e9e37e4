import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { decodeLink, encodeLink } from "./index.ts";

test("a link to a library pattern is short and readable", async () => {
  const view = { x: -(2n ** 70n), y: 3n, zoom: 1 / 3 };
  const fragment = await encodeLink({ pattern: "glider", generation: 40n, view, speed: "max", playing: true });
  expect(fragment).toBe("v=1&pattern=glider&generation=40&view=-1180591620717411303424,3,0.3333&speed=max&play=1");
  expect(await decodeLink(`#${fragment}`)).toMatchObject({
    source: expect.stringContaining("#N Glider"),
    generation: 40n,
    view: { ...view, zoom: 0.3333 },
    speed: "max",
    playing: true,
  });
});

test("any other link holds its text gzipped, in characters that survive a chat app", async () => {
  const snapshot = JSON.stringify({ name: "生命", cells: Array.from({ length: 20_000 }, (_, n) => (n * n) % 9973) });
  const fragment = await encodeLink({ snapshot, speed: 1e21, playing: false });
  expect(fragment).toMatch(/^v=1&data=[\w-]+&speed=1e21$/);
  const link = await decodeLink(fragment.replaceAll("&", "&amp;"));
  expect([gunzipSync(link.source).toString(), link.speed, link.playing]).toEqual([snapshot, 1e21, false]);
});

test("a link asks for marks only if it was told to", async () => {
  const fragment = await encodeLink({ pattern: "glider", marks: true, playing: false });
  expect(fragment).toBe("v=1&pattern=glider&marks=1");
  expect([(await decodeLink(fragment)).marks, (await decodeLink("pattern=glider")).marks]).toEqual([true, undefined]);
});

test.each([30n, "settled"])("a link keeps a loop of %s", async (length) => {
  const fragment = await encodeLink({ pattern: "glider", loop: { start: 120n, length }, playing: false });
  expect(fragment).toBe(`v=1&pattern=glider&loop=120,${length}`);
  expect((await decodeLink(fragment)).loop).toEqual({ start: 120n, length });
});

test.each([".", ")", ").", "],", "!", "%22", "%3E", "%E3%80%82", "）。", "**"])(
  "a link opens as it was written with %s after it",
  async (tail) => {
    for (const fragment of ["pattern=glider", "v=1&pattern=glider&speed=7.5", "v=1&data=H4sIAA-_&play=0"]) {
      expect(await decodeLink(`#${fragment}${tail}`)).toEqual(await decodeLink(`#${fragment}`));
    }
  },
);

test("other fragments are not links", async () => {
  for (const fragment of ["", "#", "#section-2"]) expect(await decodeLink(fragment)).toBeNull();
});

test.each([
  ["v=1", "damaged-link"],
  ["v=1&data=H4sI*", "damaged-link"],
  ["v=1&data=bm90IGd6aXA", "damaged-link"],
  ["v=1&pattern=glider&view=1,2", "damaged-link"],
  ["v=1&pattern=glider&loop=30", "damaged-link"],
  ["v=1&pattern=glider&loop=0,0", "damaged-link"],
  ["v=1&pattern=glider&speed=-1", "damaged-link"],
  [`v=1&pattern=glider&generation=${"9".repeat(400)}`, "damaged-link"],
  ["v=1&pattern=no-such-thing", "unknown-linked-pattern"],
  ["v=2&data=H4sIAAAA", "newer-link"],
])("a link that cannot be opened says why (%#)", async (fragment, code) => {
  await expect(decodeLink(fragment)).rejects.toMatchObject({ problem: { code } });
});

test("a link keeps follow mode and an area, and refuses an area without cells", async () => {
  const area = { x: -(2n ** 70n), y: 3n, width: 40n, height: 9n };
  const fragment = await encodeLink({ pattern: "glider", area, follow: true, playing: false });
  expect(await decodeLink(fragment)).toMatchObject({ area, follow: true });
  await expect(decodeLink("pattern=glider&area=0,0,0,5")).rejects.toMatchObject({ problem: { code: "damaged-link" } });
});
