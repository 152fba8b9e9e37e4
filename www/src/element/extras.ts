/** What most embeds never need. Load it with `import()`, so that they do not download it. */

export { patternText } from "../library/index.ts";
export { completeReport } from "../sim/report.ts";
export { appLink } from "./app-link.ts";
