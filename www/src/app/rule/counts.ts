/** A rule of range 1 as the picker's toggles show it: which counts of neighbours give birth and survival. */

export type Half = "birth" | "survival";

export interface Counts {
  /** For each count from 0: null if it is off, "" if it is on, or else the letters of the arrangements that are on. */
  readonly birth: readonly (string | null)[];
  readonly survival: readonly (string | null)[];
  /** The rule's own states, not counting marks. */
  readonly states: number;
  /** Empty, `H` or `V`. */
  readonly neighbourhood: string;
  /** Empty, `History`, `Super` or `Investigator`. */
  readonly marks: string;
}

const NEIGHBOURS: Record<string, number> = { "": 8, H: 6, V: 4 };
const TWO_STATES =
  /^B(?<birth>[\da-z-]*)\/S(?<survival>[\da-z-]*)(?<neighbourhood>[HV]?)(?<marks>History|Super|Investigator|)$/;
const GENERATIONS = /^(?<survival>[\da-z-]*)\/(?<birth>[\da-z-]*)\/(?<states>\d+)(?<neighbourhood>[HV]?)$/;

/** Reads a canonical spelling without its grid. Null if counts cannot express the rule. */
export function countsOf(body: string): Counts | null {
  const spelled = body.replace(/^Life(?=History$|Super$|Investigator$)/, "B3/S23");
  const found = (TWO_STATES.exec(spelled) ?? GENERATIONS.exec(spelled))?.groups;
  if (!found) return null;
  const { birth = "", survival = "", states = "2", neighbourhood = "", marks = "" } = found;
  const read = (half: string): (string | null)[] =>
    Array.from(
      { length: (NEIGHBOURS[neighbourhood] ?? 8) + 1 },
      (_, count) => new RegExp(`${count}(\\D*)`).exec(half)?.[1] ?? null,
    );
  return { birth: read(birth), survival: read(survival), states: Number(states), neighbourhood, marks };
}

export function spell({ birth, survival, states, neighbourhood, marks }: Counts): string {
  const write = (half: Counts[Half]): string =>
    half.map((letters, count) => (letters === null ? "" : count + letters)).join("");
  return states === 2
    ? `B${write(birth)}/S${write(survival)}${neighbourhood}${marks}`
    : `${write(survival)}/${write(birth)}/${states}${neighbourhood}`;
}

/** A count that is only partly on becomes wholly so. */
export function toggled(counts: Counts, half: Half, count: number): Counts {
  return {
    ...counts,
    [half]: counts[half].map((letters, at) => (at !== count ? letters : letters === "" ? null : "")),
  };
}
