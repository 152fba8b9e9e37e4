/** What most embeds never need. Load it with `import()`, so that they do not download it. */

export { patternText } from "../library/index.ts";
export { encodeLink } from "../link/index.ts";
