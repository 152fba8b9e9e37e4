/** Colours as lightness, chroma and hue, in Björn Ottosson's Oklab space, where equal steps look equal. */

export interface Colour {
  /** From 0 for black to 1 for white. */
  readonly lightness: number;
  /** 0 for grey, and about 0.3 at most. */
  readonly chroma: number;
  /** In radians. */
  readonly hue: number;
}

type Triple = [number, number, number];

const linear = (byte: number): number => (byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
const encoded = (light: number): number =>
  light <= 0.0031308 ? 3294.6 * light : 269.025 * light ** (1 / 2.4) - 14.025;

/** An opaque `ImageData` pixel, as a little-endian word. */
export function pixelFrom(red: number, green: number, blue: number): number {
  return (0xff000000 | (blue << 16) | (green << 8) | red) >>> 0;
}

export function colourOf(pixel: number): Colour {
  const [r, g, b] = [0, 8, 16].map((shift) => linear((pixel >>> shift) & 255)) as Triple;
  const l = Math.cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
  const m = Math.cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
  const s = Math.cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
  const redness = 1.9779984951 * l - 2.428592205 * m + 0.4505937099 * s;
  const yellowness = 0.0259040371 * l + 0.7827717662 * m - 0.808675766 * s;
  return {
    lightness: 0.2104542553 * l + 0.793617785 * m - 0.0040720468 * s,
    chroma: Math.hypot(redness, yellowness),
    hue: Math.atan2(yellowness, redness),
  };
}

function lightOf({ lightness, chroma, hue }: Colour): Triple {
  const [redness, yellowness] = [chroma * Math.cos(hue), chroma * Math.sin(hue)];
  const l = (lightness + 0.3963377774 * redness + 0.2158037573 * yellowness) ** 3;
  const m = (lightness - 0.1055613458 * redness - 0.0638541728 * yellowness) ** 3;
  const s = (lightness - 0.0894841775 * redness - 1.291485548 * yellowness) ** 3;
  return [
    4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
    -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
    -0.0041960863 * l - 0.7034186147 * m + 1.707614701 * s,
  ];
}

/** A colour that no screen can show keeps its lightness and its hue, and loses chroma. */
export function toPixel(colour: Colour): number {
  let { chroma } = colour;
  let light = lightOf(colour);
  while (chroma > 0.005 && light.some((part) => part < -0.002 || part > 1.002)) {
    chroma *= 0.95;
    light = lightOf({ ...colour, chroma });
  }
  const [red = 0, green = 0, blue = 0] = Uint8ClampedArray.from(light, encoded);
  return pixelFrom(red, green, blue);
}

/** How different two colours look. Small cells are told apart by lightness more than by hue. */
export function contrast(a: Colour, b: Colour): number {
  const squared = a.chroma ** 2 + b.chroma ** 2 - 2 * a.chroma * b.chroma * Math.cos(a.hue - b.hue);
  return Math.abs(a.lightness - b.lightness) + 0.4 * Math.sqrt(Math.max(0, squared));
}
