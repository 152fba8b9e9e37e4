// The files that a run opens.

import { soup } from "../support/embed.ts";
import { ruleFile } from "../support/rules.ts";
import { CLOCK } from "../support/states.ts";

/** It never settles, so a jump in it does not end. */
export const CHAOS = "B34/S34:T48,48";

export function soupFile(rule: string, seed: number): string {
  const runs = soup(8, seed).replaceAll(".", "b").replaceAll("O", "o").replaceAll("\n", "$");
  return `x = 8, y = 24, rule = ${rule}\n${rule === CHAOS ? runs.repeat(3) : runs}!`;
}

/** A pattern that carries its rule file. */
export const MOSS = `x = 5, y = 2, rule = Moss\n2A.BA$C2.2A!\n${ruleFile("Moss")}`;

/** One of each family that has more than two states. */
export const WITH_STATES = [
  CLOCK,
  MOSS,
  "x = 4, y = 3, rule = 345/2/4\n.2A$B2AC$.2A!",
  "x = 6, y = 3, rule = LifeHistory\n.A2.DF$2.A.B$3C!",
];

export const FILES = [
  ...WITH_STATES,
  soupFile("B3/S23", 1),
  soupFile("B2/S34H", 1),
  `#C [[ ZOOM 16 LABEL 1 -6 16 "From a script" ]]\n${soupFile("B3/S23", 2)}`,
];

/** A glider at the origin, on its way to a block. */
export const ON_COURSE = "#CXRLE Pos=0,0\nx = 11, y = 11, rule = B3/S23\nbo$2bo$3o7$9b2o$9b2o!";
