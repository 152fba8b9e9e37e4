/** Counts of any size, written for people and read from what they type. */

import { formatCount, parseCount as parsePlainCount } from "../../element/format.ts";

const grouped = new Intl.NumberFormat("en");

/** 1,234,567, however long. */
export function exactCount(value: bigint | number): string {
  return grouped.format(value).replace("-", "−");
}

/** 1,234,567 while that is readable, and 1.8×10¹¹ beyond. */
export function shortCount(value: bigint | number): string {
  return formatCount(typeof value === "bigint" ? value : BigInt(Math.round(value)));
}

/** Reads `1000000`, `1,000,000`, `1e6`, `2.5e6` or `2^40`, also in the full-width digits of a Chinese keyboard. */
export function parseCount(text: string): bigint | undefined {
  return parsePlainCount(text.normalize("NFKC")) ?? undefined;
}

function withUnit(value: number, step: number, units: readonly string[]): string {
  const index = Math.max(0, Math.min(units.length - 1, Math.floor(Math.log(value) / Math.log(step))));
  const scaled = value / step ** index;
  return `${scaled >= 100 ? Math.round(scaled) : scaled.toPrecision(2 + Number(scaled >= 1))} ${units[index]}`;
}

export function formatBytes(bytes: number): string {
  return bytes < 1024 ? `${bytes} B` : withUnit(bytes / 1024, 1024, ["KiB", "MiB", "GiB"]);
}

export function formatSeconds(seconds: number): string {
  return seconds < 1e-12 ? "< 1 ps" : withUnit(seconds * 1e12, 1000, ["ps", "ns", "µs", "ms", "s"]);
}
