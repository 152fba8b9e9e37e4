/** The runs of an RLE on one line, without its comments and header. */
export function runsOf(rle: string): string {
  return rle.replace(/^[#x].*|\n/gm, "");
}
