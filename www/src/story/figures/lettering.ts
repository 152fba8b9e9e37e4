/** Breaks a label's text into lines, and measures it. */

/** How labels are set. Lengths are CSS pixels. */
export interface Typeface {
  readonly family: string;
  readonly weight: string;
  readonly size: number;
  /** A line's height, as a multiple of the size. */
  readonly leading: number;
  /** A plate's room on each side of its text. */
  readonly padding: readonly [across: number, down: number];
}

export const TYPEFACE: Typeface = {
  family: "system-ui, sans-serif",
  weight: "600",
  size: 13,
  leading: 1.4,
  padding: [8, 2],
};

export interface Block {
  readonly typeface: Typeface;
  readonly lines: readonly string[];
  /** With the padding. */
  readonly width: number;
  readonly height: number;
}

export type Ruler = Pick<CanvasTextDrawingStyles, "font"> & { measureText(text: string): { width: number } };

/** In ems. A short text is kept narrow, and a long one gets wider so as not to become a tower. */
const NARROWEST = 16;
const WIDEST = 30;
/** An author's own lines are broken again only beyond this. */
const WIDEST_AS_WRITTEN = 44;

/** What a line may end after: a word with its spaces, or one Chinese or Japanese character with its punctuation. */
const PIECES = /[（「“]*[\u2e80-\u9fff\uff00-\uffef][，。、；：！？）」”]* *|[^ \u2e80-\u9fff\uff00-\uffef]+ *| +/gu;

export function fontOf({ weight, size, family }: Typeface): string {
  return `${weight} ${size}px ${family}`;
}

function wrap(paragraph: string, fits: (line: string) => boolean): string[] {
  if (fits(paragraph)) return [paragraph];
  const lines: string[] = [];
  let line = "";
  for (const piece of paragraph.match(PIECES) ?? []) {
    if (line && !fits((line + piece).trimEnd())) {
      lines.push(line.trimEnd());
      line = "";
    }
    for (const part of fits(piece.trimEnd()) ? [piece] : piece) {
      if (line && !fits((line + part).trimEnd())) {
        lines.push(line);
        line = "";
      }
      line += part;
    }
  }
  return [...lines, line];
}

/** Sets `text` in a block that is no wider than `room`. */
export function setText(text: string, typeface: Typeface, room: number, ruler: Ruler): Block {
  const { size, leading, padding } = typeface;
  ruler.font = fontOf(typeface);
  const widthOf = (line: string): number => ruler.measureText(line).width;
  const ems = text.includes("\n") ? WIDEST_AS_WRITTEN : Math.min(Math.max(NARROWEST, text.length / 6), WIDEST);
  // A pixel to spare keeps a browser from breaking a line that only just fits.
  const limit = Math.min(ems * size, Math.floor(room - 2 * padding[0]) - 1);
  const paragraphs = text.split("\n");
  const within = (width: number): string[] => paragraphs.flatMap((one) => wrap(one, (line) => widthOf(line) <= width));
  let lines = within(limit);
  // Lines of even length leave no word alone on the last, and hide fewer cells.
  const longestWord = Math.max(...(text.replaceAll("\n", " ").match(PIECES) ?? []).map(widthOf));
  for (let width = limit - size; lines.length > paragraphs.length && width > longestWord; width -= size) {
    const narrower = within(width);
    if (narrower.length > lines.length) break;
    lines = narrower;
  }
  return {
    typeface,
    lines,
    width: Math.ceil(Math.max(...lines.map(widthOf))) + 1 + 2 * padding[0],
    height: Math.ceil(lines.length * size * leading) + 2 * padding[1],
  };
}
