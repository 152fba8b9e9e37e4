/** Folds a long list of versions by the calendar, so that it stays short and every one can still be reached. */

interface Dated {
  readonly savedAt: number;
}

/** This many are shown without folding. */
const FEW = 12;
/** The lengths of a local time's text up to its year, month, day, hour, ten minutes and minute. */
const UNITS = ["2000", "2000-01", "2000-01-01", "2000-01-01T00", "2000-01-01T00:0", "2000-01-01T00:00"];

function localTime({ savedAt }: Dated): string {
  return new Date(savedAt - new Date(savedAt).getTimezoneOffset() * 60_000).toISOString();
}

/** Splits a list that is in order of time by the largest unit that divides it. Null if it is best shown whole. */
export function fold<Item extends Dated>(items: readonly Item[]): Item[][] | null {
  if (items.length <= FEW) return null;
  const times = items.map(localTime);
  const unit = UNITS.find(({ length }) => times[0]?.slice(0, length) !== times.at(-1)?.slice(0, length));
  if (!unit) return null;
  const groups: Item[][] = [];
  items.forEach((item, index) => {
    if (times[index]?.slice(0, unit.length) !== times[index - 1]?.slice(0, unit.length)) groups.push([]);
    groups.at(-1)?.push(item);
  });
  return groups;
}
