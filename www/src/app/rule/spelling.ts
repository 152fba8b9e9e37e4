/** The parts of a canonical rule that the picker's controls stand for. Only the engine decides what is valid. */

export const PRESETS = {
  Life: "B3/S23",
  HighLife: "B36/S23",
  "Day & Night": "B3678/S34678",
  Seeds: "B2/S",
  "Life without Death": "B3/S012345678",
  Maze: "B3/S12345",
  Replicator: "B1357/S1357",
  "2x2": "B36/S125",
  Coral: "B3/S45678",
  Diamoeba: "B35678/S5678",
  Anneal: "B4678/S35678",
  Morley: "B368/S245",
  tlife: "B3/S2-i34q",
} as const;

export type PresetName = keyof typeof PRESETS;

export const SHAPES = ["infinite", "P", "T", "K", "C", "S"] as const;

export interface RuleParts {
  readonly body: string;
  readonly shape: (typeof SHAPES)[number];
  readonly width: string;
  readonly height: string;
  /** The twist and shift that follow each side, as in `*+1`. */
  readonly marks: readonly [string, string];
}

export function splitRule(rule: string): RuleParts {
  const [body = "", grid = ""] = rule.split(":");
  const [, letter, width = "", across = "", height = width, down = ""] =
    /^(.)(\d+)([^,]*)(?:,(\d+)(.*))?$/.exec(grid) ?? [];
  return { body, shape: SHAPES.find((shape) => shape === letter) ?? "infinite", width, height, marks: [across, down] };
}

export function joinRule({ body, shape, width, height, marks }: RuleParts): string {
  if (shape === "infinite") return body;
  return shape === "S" ? `${body}:S${width}` : `${body}:${shape}${width}${marks[0]},${height}${marks[1]}`;
}
