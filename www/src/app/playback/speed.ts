/** The speed slider's stops, and the speed field's text. */

import { FASTEST } from "../../sim/settings.ts";
import type { Speed } from "../../sim/types.ts";
import { parseCount } from "../shell/numbers.ts";

/** Close together where the eye can follow generations, and far apart where only HashLife keeps up. */
export const STOPS: readonly Speed[] = [
  1,
  2,
  4,
  8,
  15,
  30,
  60,
  120,
  250,
  500,
  1e3,
  4e3,
  16e3,
  1e5,
  1e6,
  1e7,
  1e9,
  1e12,
  "max",
];

function rate(speed: Speed): number {
  return speed === "max" ? Number.POSITIVE_INFINITY : speed;
}

/** The index of the first stop that is at least as fast. */
export function stopOf(speed: Speed): number {
  return STOPS.findIndex((stop) => rate(stop) >= rate(speed));
}

export function faster(speed: Speed): Speed {
  return STOPS.find((stop) => rate(stop) > rate(speed)) ?? "max";
}

export function slower(speed: Speed): Speed {
  return STOPS.findLast((stop) => rate(stop) < rate(speed)) ?? speed;
}

/** Short enough for the field, and readable by `parseSpeed`. */
export function speedText(speed: number): string {
  const exponential = speed.toExponential().replace("+", "");
  return speed >= 1e5 && exponential.length < BigInt(Math.round(speed)).toString().length ? exponential : String(speed);
}

export function parseSpeed(text: string): Speed | undefined {
  if (/^\s*(max|∞|最快)\s*$/i.test(text)) return "max";
  const speed = Number(parseCount(text) ?? text);
  return speed >= 1 && speed <= FASTEST ? speed : undefined;
}
