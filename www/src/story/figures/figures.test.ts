import { describe, expect, test } from "vitest";
import { seeded } from "../../../../tests/browser/support/embed.ts";
import { Camera } from "../../view/camera.ts";
import { HEXAGONS, SQUARES, TRIANGLES } from "../../view/lattice.ts";
import { pixelFrom } from "../../view/rich/oklch.ts";
import { pixelOf } from "../../view/theme.ts";
import { uncurled } from "../tags.ts";
import { Figures } from "./drawing.ts";
import { contrastRatio, inkFor } from "./inks.ts";
import { setText, TYPEFACE } from "./lettering.ts";

const FAR = 2n ** 70n;
const theme = { background: "#ffffff", text: "#000000", accent: "#008080" };
/** Every character is 7 pixels wide. */
const tools = { font: "", fillStyle: "", measureText: (text) => ({ width: 7 * [...text].length }) };
const cameraAt = (x = 0n, y = 0n, zoom = 10, lattice = SQUARES) =>
  Camera.at({ x, y, zoom }, { width: 390, height: 300, ratio: 1 }, lattice);
const layOut = (tags, generation = 0n, camera = cameraAt()) =>
  new Figures(tags, tools).layOut({ camera, generation, theme });
const line = (more) => ({ kind: "line", x: "0", y: "0", "to-x": "1", "to-y": "0", ...more });
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

describe("tags", () => {
  test("curled quotes are quotes, also round a value that HTML has split at its spaces", () => {
    const parsed = [
      ["x", "“24”"],
      ["y", "”-3″"],
      ["points", "“0,0"],
      ["3,4", ""],
      ["5,5”", ""],
      ["fill", ""],
      ["color", "‘red’/"],
    ];
    expect(uncurled(parsed.map(([name, value]) => ({ name, value })))).toEqual({
      x: "24",
      y: "-3",
      points: "0,0 3,4 5,5",
      fill: "",
      color: "red",
    });
  });

  test.each([
    ["x", line({ x: "left" })],
    ["to-y", line({ "to-y": undefined })],
    ["track", line({ track: "1/0,1" })],
    ["track", line({ track: "1/4" })],
    ["from", line({ from: "-1" })],
    ["min-zoom", line({ "min-zoom": "near" })],
    ["width", { kind: "box", x: "0", y: "0", width: "0", height: "2" }],
    ["points", { kind: "polygon", points: "0,0 1,1 2" }],
    ["text", { kind: "label", x: "0", y: "0", text: " " }],
  ])("a nonsense %s is named, and only its own figure is left out", (attribute, tag) => {
    const figures = new Figures([tag, line(), { kind: "scene" }], tools);
    expect(figures.faults).toEqual([{ tag, attribute }]);
    expect(figures.all).toHaveLength(1);
  });
});

describe("places", () => {
  test("a figure shows from its first generation to its last, and between its zooms", () => {
    const tag = line({ from: "5", until: "7", "min-zoom": "4", "max-zoom": "10" });
    const shown = (generation, zoom) => layOut([tag], generation, cameraAt(0n, 0n, zoom)).shapes.length;
    expect([4n, 5n, 7n, 8n].map((generation) => shown(generation, 8))).toEqual([0, 1, 1, 0]);
    expect([3, 4, 10, 11].map((zoom) => shown(6n, zoom))).toEqual([0, 1, 1, 0]);
    const figures = new Figures([tag], tools);
    expect([0n, 4n, 5n, 7n, 8n].map((generation) => figures.moment(generation, "shapes"))).toEqual([0, 0, 1, 1, 2]);
  });

  test.each([SQUARES, HEXAGONS, TRIANGLES])(
    "a moving figure is on its cell after 2^70 periods of $name cells",
    (lattice) => {
      const tag = line({ x: "3", y: "-2", "to-x": "4", "to-y": "-2", from: "10", track: "-1/3,0.5" });
      const cell = { x: 3n - 2n * FAR, y: 3n * FAR - 2n };
      const camera = cameraAt(cell.x + 4n, cell.y - 1n, 10, lattice);
      const [start] = layOut([tag], 10n + 6n * FAR, camera).shapes[0].points;
      expect(start.x).toBeCloseTo(camera.middleOf(cell).x);
      expect(start.y).toBeCloseTo(camera.middleOf(cell).y);
    },
  );

  test("a line whose ends are 2^70 cells away goes through the right cells", () => {
    const tag = line({ x: `${-FAR}`, y: `${3n - FAR}`, "to-x": `${FAR}`, "to-y": `${FAR + 3n}` });
    const { points } = layOut([tag]).shapes[0];
    expect(points.map(({ x, y }) => y - 150 - (x - 195))).toEqual([30, 30]);
    expect(points.map(({ y }) => y < 0 || y > 300)).toEqual([true, true]);
  });

  test("a box goes round its cells, and can still be seen from the furthest zoom", () => {
    const box = { kind: "box", x: "0", y: "0", width: "2", height: "1" };
    const corners = (zoom) =>
      layOut([box], 0n, cameraAt(0n, 0n, zoom)).shapes[0].points.map(({ x, y }) => [x, y].map(Math.round));
    expect(corners(10).flat()).toEqual([188, 143, 212, 143, 212, 157, 188, 157]);
    expect(corners(2 ** -1002)[2][0] - corners(2 ** -1002)[0][0]).toBe(8);
  });
});

describe("labels", () => {
  const crowd = (seed, count, spread, more = () => ({})) => {
    const random = seeded(seed);
    return Array.from({ length: count }, (_, index) => ({
      kind: "label",
      x: `${random(2 * spread) - spread}`,
      y: `${random(2 * spread) - spread}`,
      text: "word ".repeat(1 + random(index % 7 ? 2 : 14)),
      ...more(random),
    }));
  };

  test("in any crowd, still or moving, they are inside the frame and cover no other, nor a card", () => {
    const obstacles = [{ x: 250, y: 120, width: 50, height: 130 }];
    for (let seed = 0; seed < 24; seed += 1) {
      const extras = (random) => ({ track: `${random(3) - 1}/4,${random(3) - 1}/4`, size: random(3) ? "" : "2" });
      const figures = new Figures(crowd(seed, [3, 12, 60, 400][seed % 4], 12, extras), tools);
      for (let generation = 0n; generation < 12n; generation += 1n) {
        const labels = figures.labels({ camera: cameraAt(), generation, theme, insets: { bottom: 45 }, obstacles });
        expect(labels.filter((label) => overlap(label, obstacles[0]))).toEqual([]);
        expect(labels.length).toBeGreaterThan(0);
        expect(
          labels.filter(({ x, y, width, height }) => x < 0 || y < 0 || x + width > 390 || y + height > 255),
        ).toEqual([]);
        expect(labels.filter((a) => labels.some((b) => a !== b && overlap(a, b)))).toEqual([]);
      }
    }
  });

  test("eight on one cell all show, and those that had to move have a line to it", () => {
    const { labels } = layOut(
      Array.from({ length: 8 }, (_, index) => ({ kind: "label", x: "0", y: "0", text: `no. ${index}` })),
    );
    expect(labels.map(({ pointer }) => pointer.kind)).toEqual(["tail", "tail", ...Array(6).fill("leader")]);
    expect(labels.at(-1).pointer.to).toEqual({ x: 195, y: 150 });
  });

  test("a picture that shakes by a pixel makes no label come, go or jump", () => {
    for (let seed = 0; seed < 20; seed += 1) {
      const figures = new Figures(crowd(seed, 25, 13), tools);
      const at = (shake) => figures.labels({ camera: cameraAt().panned(shake % 2, shake % 2), generation: 0n, theme });
      const [first, ...later] = [0, 1, 2, 3, 4, 5, 6, 7].map(at).slice(4);
      for (const labels of later) {
        const steps = labels.map(({ figure, x, y }) => {
          const before = first.find((label) => label.figure === figure);
          return Math.max(Math.abs(x - before?.x), Math.abs(y - before?.y));
        });
        expect(labels).toHaveLength(first.length);
        expect(Math.max(...steps)).toBeLessThan(1.01);
      }
    }
  });

  test("one that has given way goes home when the other has passed", () => {
    const still = { kind: "label", x: "0", y: "0", text: "still" };
    const figures = new Figures([{ ...still, x: "-12", text: "passing", track: "1,0" }, still], tools);
    const isAbove = Array.from({ length: 25 }, (_, generation) => {
      const labels = figures.labels({ camera: cameraAt(), generation: BigInt(generation), theme });
      return labels.find(({ figure }) => figure.tag === still).y < 150 ? "^" : "v";
    });
    expect(isAbove.join("")).toMatch(/^\^+v+\^+$/);
  });

  test("a plate stands clear of the small object that it is on, but not of a large one", () => {
    const cells = (...rows) => {
      const data = Uint8Array.from({ length: 32 * 32 }, (_, at) => 255 * Number(rows.includes((at >> 5) - 16)));
      return {
        kind: "density",
        data,
        generation: 0n,
        revision: 0,
        viewport: { x: -16n, y: -16n, width: 32, height: 32, scale: 0 },
      };
    };
    const plate = (frame, track = "") => {
      const figures = new Figures([{ kind: "label", x: "0", y: "0", text: "it", track }], tools);
      const [{ y, height, pointer }] = figures.labels({ camera: cameraAt(), generation: 0n, theme, frame });
      return [150 - y - height, pointer.kind];
    };
    expect([cells(), cells(0, 1), cells(-2), cells(0, -1, -2, -4, -5)].map((frame) => plate(frame))).toEqual(
      Array(4).fill([12, "tail"]),
    );
    expect(plate(cells(0, -1, -2))).toEqual([32, "leader"]);
    expect(plate(cells(0, -1, -2), "1/4,1/4")).toEqual([39.5, "tail"]);
  });

  test("one at an arrow's tail keeps off the arrow", () => {
    const side = (y) =>
      layOut([line({ kind: "arrow", "to-y": y }), { kind: "label", x: "0", y: "0", text: "a" }]).labels[0].y < 150;
    expect(["9", "-9"].map(side)).toEqual([true, false]);
  });

  test("letters with a size grow with the zoom, stay readable, and go when they would be specks", () => {
    const tag = { kind: "label", x: "0", y: "0", text: "big", size: "2" };
    const sizes = [2, 3, 7, 64].map((zoom) => layOut([tag], 0n, cameraAt(0n, 0n, zoom)).labels[0]?.typeface.size);
    expect(sizes).toEqual([undefined, 11, 14, 15]);
  });

  test("text breaks between words, between Chinese characters, and inside a word that is too long", () => {
    const lines = (text) => setText(text, TYPEFACE, 7 * 6 + 17, tools).lines;
    expect(lines("an odd glider\ngun")).toEqual(["an odd", "glider", "gun"]);
    expect(lines("这是滑翔机枪。很好")).toEqual(["这是滑翔机", "枪。很好"]);
    expect(lines("a pentadecathlon")).toEqual(["a", "pentad", "ecathl", "on"]);
  });
});

test("any colour can be read on any background, and one that already can is left alone", () => {
  const random = seeded(1);
  const any = () => pixelFrom(random(256), random(256), random(256));
  for (let turn = 0; turn < 300; turn += 1) {
    const background = any();
    const ink = inkFor(any(), theme, background);
    expect(contrastRatio(pixelOf(ink.line), background)).toBeGreaterThanOrEqual(2.5);
    expect(contrastRatio(pixelOf(ink.letters), background)).toBeGreaterThanOrEqual(4.5);
    expect(contrastRatio(pixelOf(ink.onPlate), pixelOf(ink.plate))).toBeGreaterThanOrEqual(4.5);
  }
  expect(inkFor(pixelFrom(255, 99, 71), theme, pixelFrom(245, 243, 237)).line).toBe("rgb(255, 99, 71)");
});
