/** Counts of any size, written for people and read from what they type. */

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const MOST_DIGITS_IN_FULL = 10;
/** Just past the largest generation, so that a typed power cannot take long to work out. */
const MOST_BITS = 1100;
const grouped = new Intl.NumberFormat("en");

/** 1,234,567, however long. */
export function exactCount(value: bigint | number): string {
  return grouped.format(value);
}

/** 1,234,567 while that is readable, and 1.8×10¹¹ beyond. */
export function shortCount(value: bigint | number): string {
  const whole = typeof value === "bigint" ? value : BigInt(Math.round(value));
  const digits = (whole < 0n ? -whole : whole).toString();
  if (digits.length <= MOST_DIGITS_IN_FULL) return exactCount(whole);
  const lead = String(Math.round(Number(digits.slice(0, 3)) / 10));
  const exponent = [...String(digits.length + lead.length - 3)].map((digit) => SUPERSCRIPTS[Number(digit)]).join("");
  return `${whole < 0n ? "-" : ""}${lead[0]}.${lead[1]}×10${exponent}`;
}

/** Reads `1000000`, `1,000,000`, `1e6`, `2.5e6` or `2^40`. Anything else, and anything absurdly large, is undefined. */
export function parseCount(text: string): bigint | undefined {
  const plain = text
    .normalize("NFKC")
    .replace(/[\s,_]/g, "")
    .toLowerCase();
  const [, base, power] = /^(\d{1,20})\^(\d{1,4})$/.exec(plain) ?? [];
  if (base && power) {
    return Math.log2(Number(base)) * Number(power) > MOST_BITS ? undefined : BigInt(base) ** BigInt(power);
  }
  const [, whole, fraction = "", exponent = "0"] = /^(\d{1,340})(?:(?:\.(\d+))?e\+?(\d{1,3}))?$/.exec(plain) ?? [];
  const zeros = Number(exponent) - fraction.length;
  return whole && zeros >= 0 ? BigInt(whole + fraction + "0".repeat(zeros)) : undefined;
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
