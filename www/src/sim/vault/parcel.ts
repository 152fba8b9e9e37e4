/** Records that are outside the store, with their blocks: a save on its way, a backlog, or a work that was deleted. */

import { type Block, type Records, rootsOf, type Version } from "./records.ts";

export interface Parcel extends Records {
  readonly blocks: ReadonlyMap<string, Block>;
}

export const EMPTY: Parcel = { heads: [], versions: [], desk: null, blocks: new Map() };

export function isEmpty(records: Records): boolean {
  return rootsOf(records).length === 0;
}

/** The records, with just those of the blocks that they lead to. */
export function parcelOf({ heads, versions, desk }: Records, ...sources: Parcel["blocks"][]): Parcel {
  const blocks = new Map<string, Block>();
  const wanted = new Set(rootsOf({ heads, versions, desk }));
  for (const name of wanted) {
    const block = sources.find((source) => source.has(name))?.get(name);
    if (!block) continue;
    blocks.set(name, block);
    for (const ref of block.refs) wanted.add(ref);
  }
  return { heads, versions, desk, blocks };
}

/** Where both have a record for the same thing, the newer's stays. */
export function joined(older: Parcel, newer: Parcel): Parcel {
  const latest = <Record extends Version>(records: Record[], key: (record: Record) => string): Record[] => [
    ...new Map(records.map((record) => [key(record), record])).values(),
  ];
  const heads = latest([...older.heads, ...newer.heads], ({ work }) => work);
  const versions = latest([...older.versions, ...newer.versions], ({ work, edit }) => `${work} ${edit}`);
  return parcelOf({ heads, versions, desk: newer.desk ?? older.desk }, older.blocks, newer.blocks);
}

/** The part that belongs to one work, or with null to the desk, and all the rest. */
export function split(parcel: Parcel, work: string | null): [part: Parcel, rest: Parcel] {
  const side = (inside: boolean): Parcel => {
    const belongs = (record: Version): boolean => (record.work === work) === inside;
    const desk = (work === null) === inside ? parcel.desk : null;
    return parcelOf(
      { heads: parcel.heads.filter(belongs), versions: parcel.versions.filter(belongs), desk },
      parcel.blocks,
    );
  };
  return [side(true), side(false)];
}
