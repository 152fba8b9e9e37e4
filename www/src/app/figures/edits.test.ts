import { expect, test } from "vitest";
import { cellOf, shiftOf } from "../../story/figures/place.ts";
import { CELL } from "../../story/figures/read.ts";
import { asNotes, storedTags } from "../../story/tags.ts";
import { figureOf, halted, plus, replaced, startingAt, tracking, withPoints, written } from "./edits.ts";

const label = { kind: "label", x: "3", y: "-4", text: "nose" };

test("a label is stored as a plain one exactly while it has nothing special, and other tags stay as they are", () => {
  const others = [{ kind: "scene", text: "First" }, { kind: "future" }];
  const plain = replaced({ labels: [], ...asNotes(others) }, null, label);
  expect(plain).toEqual({ labels: [{ x: 3n, y: -4n, text: "nose" }], ...asNotes(others) });
  const red = { ...label, color: "red" };
  const coloured = replaced(plain, label, red);
  expect([coloured.labels, storedTags(coloured)]).toEqual([[], [...others, red]]);
  expect(replaced(coloured, red, label)).toEqual(plain);
  expect(replaced(coloured, red, null)).toEqual({ labels: [], ...asNotes(others) });
});

test("a figure stays where it is when it starts to move, when its first generation changes, and when it stops", () => {
  const now = 2n ** 80n + 1n;
  const cellAt = (tag, generation) => cellOf(plus(figureOf(tag).points[0], shiftOf(figureOf(tag), generation, null)));
  const here = cellAt(label, 0n);
  const moving = tracking(figureOf(label), { x: -2n, y: 0n }, 6n, now);
  expect(moving.track).toBe("-1/3,0");
  const later = startingAt(figureOf(moving), now - 5n);
  for (const tag of [moving, later, startingAt(figureOf(later), null)]) {
    expect(cellAt(tag, now)).toEqual(here);
    expect(cellAt(tag, now + 3000n)).toEqual({ ...here, x: here.x - 1000n });
  }
  expect(halted(figureOf(moving), now, null)).toEqual(label);
});

test("positions are written shortly, and a box may be dragged from any corner", () => {
  expect([0n, 10n * CELL, -CELL / 4n, CELL / 3n, -1n].map(written)).toEqual(["0", "10", "-0.25", "0.333", "0"]);
  const corners = [
    { x: 5n * CELL, y: 0n },
    { x: 2n * CELL, y: CELL },
  ];
  expect(withPoints({ kind: "box" }, corners)).toEqual({ kind: "box", x: "2", y: "0", width: "4", height: "2" });
});
