/**
 * The problems in English, which defines their codes. Those that begin in Rust come from the file that Rust reads, and
 * those that begin in TypeScript are here, under the same headings.
 */

import type { CoreEnglish } from "#wasm/boundless.js";
import core from "../../../src/model/problem/english.json";

/** What a script can meet as `error.code`. These are permanent, and docs/errors.md lists them. */
export const errors = {
  "negative-count": "{what} cannot be negative.",
  "invalid-source": "A pattern must be a string, a Uint8Array or a Blob.",
  "invalid-engine": "engine must be auto, tile, hashlife or gpu.",
  "invalid-max-memory": "maxMemory must be a number of MiB above 0.",
  "invalid-soup-name": "A soup's name is a text, such as one of a find's samples.",
  "invalid-threads": "threads must be a whole number above 0.",
  freed: "This universe has been freed.",
  "text-too-large": "The file is too large to hold as text.",
  "unreadable-file": "The file could not be read. It may be a folder, or have been moved or changed.",
  "missing-file": "Could not load {url}: the server answered {status}.",
  "unknown-pattern": 'The library has no pattern called "{name}".',
  "unknown-scene": 'There is no scene called "{name}".',
  "invalid-view": "A view must be an object with x, y and zoom, or with x, y, width and height.",
  "invalid-seconds": "The seconds must be a number, 0 or more.",
  "damaged-link": "This link is damaged, or was cut short on its way. Ask for it again.",
  "newer-link": "This link is from a newer Boundless. Reload the page to update.",
  "unknown-linked-pattern": "This link names a pattern that is not in the library.",
  "old-browser": "This browser is too old to run the pattern. It needs Chrome 103, Firefox 113, Safari 16.4 or later.",
  "wasm-blocked": "This page's content security policy blocks WebAssembly. Add 'wasm-unsafe-eval' to script-src.",
  "worker-blocked": "This page's content security policy blocks the engine's worker. Add blob: to worker-src.",
  "painter-unreachable":
    "The code that draws this rule could not be downloaded, so its cells are shown as plain squares.",
  crashed: "The engine stopped unexpectedly, and has restarted from its last checkpoint.",
  cancelled: "Cancelled.",
} as const;

/** What only the app meets. */
const innerErrors = {
  "study-crashed": "The analysis stopped unexpectedly. Your pattern is unharmed.",
  "missing-work": "This work is no longer in the browser.",
  "missing-block": "Part of this work is no longer in the browser's storage.",
  "storage-full":
    "The browser's storage is full, so your latest work is only in this tab. Delete an old work, or save to a file.",
  "storage-denied":
    "The browser does not allow storage, so your work is only in this tab. You can carry on, and save to a file.",
  "update-unsaved": "Your work could not be saved, so the update will wait until you next open Boundless.",
  "part-unreachable": "This part of Boundless could not be loaded. Check the connection, and reload the page.",
  "unreadable-folder": "The folder could not be read. Try “Open a folder…”, or drop its files instead.",
  "folder-too-large": "That folder has more than {most} files. Drop a smaller one, such as Golly's Rules or Patterns.",
  "library-unreachable": "The library could not be loaded. Check the connection, and reload the page.",
  "too-large-to-copy": "At {size}, this text is too large for the clipboard. Download it instead.",
  "unreadable-picture": "“{name}” could not be read as a picture. Try a PNG or a JPEG.",
  "stencil-too-large": "That would be too many cells. Choose a smaller size, or shorter lines.",
  "empty-stencil": "That makes no cells. Change the text or the settings.",
  "typed-count": "That is not a number of generations.",
  "typed-density": "The density must be a number from 0 to 100.",
  "typed-seed": "The seed must be a whole number below 2^64.",
  "typed-size": "The width and the height must be whole numbers above 0.",
  "figure-limit": '"{text}" is not a number that can be used here. Leave a field empty for no limit.',
  "figure-range": "The figure would never show, because {low} is more than {high}.",
  "label-too-long": "A label can have up to {count} characters.",
  "typed-generation": "That is not a generation. Use a whole number up to 2^1000.",
  "before-start": "The timeline starts at generation {start}. What came before is not known.",
  "typed-loop": "A loop needs a whole number of generations, 2 or more.",
  "no-part": "Select or paste from 1 to 20,000 live cells first.",
  "target-too-large": "Collisions are tried among at most 100,000 cells. Clear those that are no part of the target.",
  "shelf-full":
    "The browser would not store this part. Remove others from the shelf, or allow this site to store data.",
  "typed-frames": "Frames must be a whole number from 1 to {most}.",
  "typed-panels": "A strip has from 1 to {most} pictures.",
  "typed-seconds": "Seconds must be a whole number from 1 to {most}.",
  "typed-pace": "Generations a second must be a whole number above 0.",
  "no-video":
    "This browser cannot write {format} video at this size. Try the other kind of file, a lower resolution, a GIF, or a recent Chrome, Edge, Firefox or Safari on an https address.",
  "video-too-long": "A video can last up to {minutes} minutes. Shorten the story, or raise its speeds.",
  "typed-step": "Generations a frame must be a whole number above 0.",
} as const;

const warnings = {
  "invalid-attribute": 'The attribute {name}="{value}" is not valid, and was ignored.',
  "invalid-figure": 'A <life-{kind}> was left out, because its {name} is missing or not valid: "{value}".',
  "gpu-compiling": "Preparing the graphics card for this rule. The run will start in a moment.",
  "population-cap": "Paused: the population has passed the cap of {cap} cells.",
  "storage-cramped":
    "The browser's storage is nearly full. Your work is saved, but its undo history will not survive a reload.",
} as const;

/** Parts of other sentences, and what was being done when a `{cause}` came. */
const phrases = {
  "number-of-generations": "The number of generations",
  "target-generation": "The generation",
  "the-state": "The state",
  "area-side": "A side of the area",
  "gpu-cannot-block": "a script's methods block, and WebGPU answers only later",
  "cannot-unpack": "{cause}",
  paused: "Paused: {cause}",
  "cannot-open-file": "Could not open “{name}”. {cause}",
  "cannot-open": "Could not open the pattern. {cause}",
  "cannot-paste": "Could not paste. {cause}",
  "cannot-resume": "Could not reopen what you had open. Your drawings are under Saved work. {cause}",
  "cannot-save": "Your latest work could not be saved. What was saved before is safe. {cause}",
  "cannot-migrate": "“{name}” was saved by an earlier version and could not be read, so it was left as it is. {cause}",
} as const;

const own = { ...errors, ...innerErrors, ...warnings, ...phrases };

/** Each sentence as a literal type. JSON gives only `string`, so Rust declares its own. */
export type English = CoreEnglish & typeof own;

export const en: Record<keyof English, string> = {
  ...core.errors,
  ...core.innerErrors,
  ...core.warnings,
  ...core.phrases,
  ...own,
};
