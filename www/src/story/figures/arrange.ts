/**
 * Finds each label a place inside the frame where it covers no other.
 *
 * A label has a few **seats** round its point, of which the first is its home. It keeps the seat that it had in the last
 * picture for as long as it can, and takes another only where there is room to spare. So labels do not dither between
 * two places as the picture moves. One that finds no seat is left out.
 */

import { clamp, type ScreenPoint, type ScreenRect } from "../../view/camera.ts";

/** More could not be read anyway, and would slow every pan. */
export const MOST_SHOWN = 200;
/** Labels may hide this share of the frame. */
const MOST_COVERED = 0.4;
/** Among more labels than this, lines to distant seats would be a tangle. */
export const CROWD = 40;
/** CSS pixels between labels: to keep a seat, and to take one. */
const KEEPING_GAP = 1;
const TAKING_GAP = 4;
/** From a plate to what it points at. */
export const TAIL = 7;
/** The side of the squares by which boxes are found. */
const SQUARE = 64;

/** Which way a label lies from its point, and how many rows further out. */
type Seat = readonly [across: number, down: number, rows: number];

const NEAR_SEATS: readonly Seat[] = [
  [0, -1, 0],
  [0, 1, 0],
];
const FAR_SEATS = [0, 1, 2, 3].flatMap((rows): Seat[] => [
  [1, -1, rows],
  [-1, -1, rows],
  [1, 1, rows],
  [-1, 1, rows],
  [0, -1, rows + 1],
  [0, 1, rows + 1],
]);
const PLATE_SEATS = [...NEAR_SEATS, ...FAR_SEATS];
const BARE_SEATS: readonly Seat[] = [[0, 0, 0], ...PLATE_SEATS];

export interface Claim {
  readonly point: ScreenPoint;
  /** Whether its home is on its point, not above it. */
  readonly centred: boolean;
  /** Whether its seats are upside down, so that its home is below its point. */
  readonly hangs: boolean;
  /** How far what it points at reaches from its point, in CSS pixels. */
  readonly clearance: readonly [above: number, below: number];
  /** Called only when needed, since most of a crowd is never measured. */
  size(): { readonly width: number; readonly height: number };
  /** The seat that it had in the last picture, or null. `arrange` replaces it. */
  seat: number | null;
}

function overlap(a: ScreenRect, b: ScreenRect, gap: number): boolean {
  return (
    a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap && b.y < a.y + a.height + gap
  );
}

function covers({ x, y, width, height }: ScreenRect, point: ScreenPoint, gap = 0): boolean {
  return point.x > x - gap && point.x < x + width + gap && point.y > y - gap && point.y < y + height + gap;
}

/** The boxes that are taken, listed for each square of the frame that they touch, so that a crowd is quick to search. */
class Taken {
  readonly #squares: ScreenRect[][] = [];
  readonly #columns: number;

  constructor(room: ScreenRect) {
    this.#columns = Math.ceil((room.x + room.width) / SQUARE) + 1;
  }

  /** A box is listed with the widest gap round it. */
  #listsOf({ x, y, width, height }: ScreenRect): ScreenRect[][] {
    const square = (at: number): number => Math.max(0, Math.floor(at / SQUARE));
    const lists: ScreenRect[][] = [];
    for (let row = square(y - TAKING_GAP); row <= square(y + height + TAKING_GAP); row += 1) {
      for (let column = square(x - TAKING_GAP); column <= square(x + width + TAKING_GAP); column += 1) {
        this.#squares[row * this.#columns + column] ??= [];
        lists.push(this.#squares[row * this.#columns + column] ?? []);
      }
    }
    return lists;
  }

  add(box: ScreenRect): void {
    for (const list of this.#listsOf(box)) list.push(box);
  }

  remove(box: ScreenRect): void {
    for (const list of this.#listsOf(box)) list.splice(list.indexOf(box), 1);
  }

  /** Whether any but `own` is within `gap` of a box inside the frame. */
  touches(box: ScreenRect, gap: number, own?: ScreenRect): boolean {
    for (let row = Math.floor(box.y / SQUARE); row * SQUARE <= box.y + box.height; row += 1) {
      for (let column = Math.floor(box.x / SQUARE); column * SQUARE <= box.x + box.width; column += 1) {
        const list = this.#squares[row * this.#columns + column];
        if (list?.some((other) => other !== own && overlap(box, other, gap))) return true;
      }
    }
    return false;
  }
}

/** The boxes of the claims that got a seat, clear of the `obstacles`. The earlier a claim, the more it matters. */
export function arrange<Own extends Claim>(
  claims: readonly Own[],
  room: ScreenRect,
  obstacles: readonly ScreenRect[],
): Map<Own, ScreenRect> {
  const placed = new Map<Own, ScreenRect>();
  const taken = new Taken(room);
  for (const obstacle of obstacles) taken.add(obstacle);
  const crowded = claims.length > CROWD;
  let spare = MOST_COVERED * room.width * room.height;

  const boxAt = (claim: Own, [across, side, rows]: Seat): ScreenRect | null => {
    const down = claim.hangs ? -side : side;
    const { width, height } = claim.size();
    if (width > room.width || height > room.height) return null;
    const reach = claim.centred ? TAKING_GAP : claim.clearance[down < 0 ? 0 : 1] + TAIL;
    const x = claim.point.x - width / 2 + across * (width / 2 + 2 * TAIL);
    const y = claim.point.y - height / 2 + down * (height / 2 + reach + rows * (Math.min(height, 40) + TAKING_GAP + 1));
    return {
      x: clamp(x, room.x, room.x + room.width - width),
      y: clamp(y, room.y, room.y + room.height - height),
      width,
      height,
    };
  };

  const trySeat = (claim: Own, seat: number, gap: number): boolean => {
    const where = (claim.centred ? BARE_SEATS : PLATE_SEATS)[seat];
    const box = where && boxAt(claim, where);
    if (!box) return false;
    // The frame's edge may have pushed a plate on to what it points at.
    if (!claim.centred && covers(box, claim.point, gap + 1)) return false;
    const own = placed.get(claim);
    if (taken.touches(box, gap, own)) return false;
    const isMoving = seat > 0 && seat !== claim.seat && !crowded;
    if (isMoving && claims.some((other) => other !== claim && covers(box, other.point))) return false;
    if (own) taken.remove(own);
    else spare -= box.width * box.height;
    taken.add(box);
    placed.set(claim, box);
    claim.seat = seat;
    return true;
  };

  const isFull = (): boolean => placed.size >= MOST_SHOWN || (spare <= 0 && placed.size > 0);
  for (const claim of claims) {
    if (claim.seat !== null && (isFull() || !trySeat(claim, claim.seat, KEEPING_GAP))) claim.seat = null;
  }
  // Every home is offered before any other seat, so that no label is driven out by one that has moved.
  for (const claim of claims) {
    if (claim.seat === null ? !isFull() : claim.seat > 0) trySeat(claim, 0, TAKING_GAP);
  }
  for (const claim of claims) {
    const seats = crowded ? NEAR_SEATS.length + Number(claim.centred) : BARE_SEATS.length;
    for (let seat = 1; seat < seats && claim.seat === null && !isFull(); seat += 1) trySeat(claim, seat, TAKING_GAP);
  }
  return placed;
}
