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
const CROWD = 40;
/** CSS pixels between labels: to keep a seat, and to take one. */
const KEEPING_GAP = 1;
const TAKING_GAP = 4;
/** From a plate to what it points at. */
export const TAIL = 7;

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

function covers({ x, y, width, height }: ScreenRect, point: ScreenPoint): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

/**
 * The boxes of the claims that got a seat. The earlier a claim, the more it matters. `clearance` is how far a cell
 * reaches above and below its middle.
 */
export function arrange<Own extends Claim>(
  claims: readonly Own[],
  room: ScreenRect,
  clearance: number,
): Map<Own, ScreenRect> {
  const placed = new Map<Own, ScreenRect>();
  const taken: ScreenRect[] = [];
  const crowded = claims.length > CROWD;
  let spare = MOST_COVERED * room.width * room.height;

  const boxAt = (claim: Own, [across, down, rows]: Seat): ScreenRect | null => {
    const { width, height } = claim.size();
    if (width > room.width || height > room.height) return null;
    const reach = claim.centred ? TAKING_GAP : clearance + TAIL;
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
    if (!claim.centred && overlap(box, { ...claim.point, width: 0, height: 0 }, gap + 1)) return false;
    const own = placed.get(claim);
    for (const other of taken) if (other !== own && overlap(box, other, gap)) return false;
    const isMoving = seat > 0 && seat !== claim.seat && !crowded;
    if (isMoving && claims.some((other) => other !== claim && covers(box, other.point))) return false;
    if (!own) spare -= box.width * box.height;
    taken[own ? taken.indexOf(own) : taken.length] = box;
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
