import { expect, test } from "vitest";
import { HEXAGONS, SQUARES, TRIANGLES } from "../../view/lattice.ts";
import { post, type Work } from "./post.ts";

const SLAB = "x = 5, y = 3, rule = B3/S23\n5o$5o$5o!\n";
const screen = { width: 1280, height: 800 };

/** What stands between `[code]` and the RLE's header, without the marks round it. */
function heading(work: Partial<Work>): string[] {
  const usual = {
    rle: SLAB,
    comments: [],
    tags: [],
    view: { x: 0n, y: 0n, zoom: 8 },
    screen,
    lattice: SQUARES,
    isBounded: false,
  };
  const lines = post({ ...usual, ...work }).split("\n");
  return lines.slice(1, -4).map((line) => line.replace(/^#C (\[\[ )?| \]\]$/g, ""));
}

test("the camera is counted as LifeViewer counts it", () => {
  expect(heading({ view: { x: 4n, y: 2n, zoom: 0.25 } })).toEqual(["X 2.5 Y 1.5 ZOOM -4"]);
  expect(heading({ isBounded: true })).toEqual(["#CXRLE Pos=0,0", "X 0.5 Y 0.5 ZOOM 8"]);
  expect(heading({ lattice: HEXAGONS, view: { x: 6n, y: 3n, zoom: 8 } })).toEqual(["X 2.75 Y 2.5 ZOOM 8"]);
});

test("the forum's small viewer shows all the cells that the screen did", () => {
  const rle = "x = 48, y = 3, rule = B3/S23\n48o2$48o!\n";
  expect(heading({ rle, view: { x: 24n, y: 1n, zoom: 20 } })).toEqual(["X 0.5 Y 0.5 ZOOM 10"]);
  expect(heading({ rle, view: { x: 24n, y: 1n, zoom: 64 } })).toEqual(["X 0.5 Y 0.5 ZOOM 24"]);
});

test("a far pattern is brought to the origin with its view and its figures", () => {
  const far = 10n ** 30n;
  const tags = [{ kind: "box", x: `${far}`, y: "0", width: "2", height: "1" }];
  expect(heading({ rle: `#CXRLE Pos=${far},0\n${SLAB}`, view: { x: far, y: 0n, zoom: 8 }, tags })).toEqual([
    "X -1.5 Y -0.5 ZOOM 8",
    "POLYZOOMRANGE OFF POLYLINE -0.5 -0.5 1.5 -0.5 1.5 0.5 -0.5 0.5 -0.5 -0.5 8",
  ]);
});

test("triangles stay the same way up", () => {
  const rle = "#CXRLE Pos=1,0\nx = 3, y = 1, rule = R1,C0,S4-6,B4,NL\n3o!\n";
  const view = { x: 1n, y: 0n, zoom: 8 };
  expect(post({ rle, comments: [], tags: [], view, screen, lattice: TRIANGLES, isBounded: false })).toBe(
    "[code]\n#C [[ X 0.5 Y 1.5 ZOOM 8 ]]\nx = 3, y = 2, rule = R1,C0,S4-6,B4,NL\n$3o!\n[/code]\n",
  );
});

test("times count from the present, and figures that are over are left out", () => {
  const label = { kind: "label", x: "0", y: "0", track: "1/2,0" };
  const tags = [
    { ...label, text: "over", until: "9" },
    { ...label, text: "now" },
    { ...label, text: "later", from: "30" },
  ];
  expect(heading({ rle: `#CXRLE Pos=0,0 Gen=10\n${SLAB}`, tags }).slice(2)).toEqual([
    'LABELSIZE 14 FIXED LABELTRACK 1/2 0 LABELZOOMRANGE OFF LABEL 5 0 8 "now"',
    'LABELT 20 999999999 0 LABEL 0 0 8 "later"',
  ]);
});

test("no text can end the quotation or the block, and an earlier script is replaced", () => {
  const tags = [{ kind: "label", x: "0", y: "0", text: 'a "b" #N [/code]' }];
  const comments = ["[code]", 'Kept [[ ZOOM 2 "a ]] b"', "STARS ]] too", "[[ GRID ]]"];
  expect(heading({ tags, comments })).toEqual([
    "Kept",
    "too",
    "X -1.5 Y -0.5 ZOOM 8",
    'LABELSIZE 14 FIXED LABELZOOMRANGE OFF LABEL 0 0 8 "a “b” ##N [ /code]"',
  ]);
});
