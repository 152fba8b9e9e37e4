/** Writes and reads counts of any size. */

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/** Longer numbers are rounded. */
const EXACT_DIGITS = 10;
/** Well past the limit of 2^1000, so that the engine gives the refusal, but cheap to compute. */
const LARGEST_EXPONENT = 5000;

/** `1,103`, or `1.8×10¹¹` when that would be long. */
export function formatCount(count: bigint): string {
  if (count < 0n) return `−${formatCount(-count)}`;
  const digits = count.toString();
  if (digits.length <= EXACT_DIGITS) return count.toLocaleString("en-US");
  const lead = String(Math.round(Number(digits.slice(0, 3)) / 10));
  const exponent = String(digits.length - 3 + lead.length);
  return `${lead[0]}.${lead[1]}×10${Array.from(exponent, (digit) => SUPERSCRIPTS[Number(digit)]).join("")}`;
}

/** Reads `1000000`, `1,000,000`, `1e6`, `1.5e6` and `2^40`. Null unless it is a whole number, 0 or more. */
export function parseCount(text: string): bigint | null {
  const plain = text.trim().replace(/(?<=\d)[,_ ](?=\d{3}(?!\d))/g, "");
  const [, base, power] = /^(\d{1,30}) *\^ *(\d+)$/.exec(plain) ?? [];
  if (base && power) return Number(power) > LARGEST_EXPONENT ? null : BigInt(base) ** BigInt(power);
  const [, whole, fraction = "", exponent = "0"] = /^(\d+)(?:\.(\d+))?(?:e\+?(\d+))?$/i.exec(plain) ?? [];
  if (!whole || Number(exponent) > LARGEST_EXPONENT) return null;
  const scaled = BigInt(whole + fraction) * 10n ** BigInt(exponent);
  const divisor = 10n ** BigInt(fraction.length);
  return scaled % divisor === 0n ? scaled / divisor : null;
}
